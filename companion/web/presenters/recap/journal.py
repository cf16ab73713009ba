"""The journal's page: its filters, and the parts of a move folded under its first line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet

from companion.engine.table import Table
from companion.models import JournalEntry
from companion.text.words import natural
from companion.web.presenters.recap import comings

RECENT = 10_000  # lines in which to look for those who have left, so that age costs nothing
_GONE = re.compile(r"(.+) (?:leaves the table|joins the party)\.")


class Fold(NamedTuple):
    entry: JournalEntry
    parts: list[JournalEntry]  # oldest first

    @property
    def ids(self) -> list[int]:
        return [part.pk for part in self.parts]

    @property
    def matters(self) -> bool:
        """A scar or an Unfolding is not to be folded out of sight."""
        return any(part.topic in ("scar", "unfolding") for part in self.parts)


def folded(rows: Sequence[JournalEntry]) -> list[Fold]:
    """`rows` is one page, newest first. A move that began before it gets its first line too."""
    known = {row.pk: row for row in rows}
    earlier = {row.heading_id for row in rows if row.heading_id and row.heading_id not in known}
    known |= JournalEntry.objects.select_related("session").in_bulk(earlier)
    folds: dict[int, Fold] = {}
    for pk, row in sorted(known.items()):
        if row.heading_id in folds:
            folds[pk] = folds[row.heading_id]
            folds[pk].parts.append(row)
        else:
            folds[pk] = Fold(row, [])
    return [fold for pk, fold in reversed(folds.items()) if fold.entry.pk == pk]


def departed(table: Table) -> list[str]:
    """Those who are no longer on the table, each kind of enemy once."""
    own = JournalEntry.objects.filter(campaign=table.campaign.pk)
    too_old = own.order_by("-pk").values_list("pk", flat=True)[RECENT:].first() or 0
    lines = own.filter(
        Q(topic="fight")
        | Q(topic="hero", hero=None, text__endswith=" joins the party.")
        | Q(topic="", text__endswith=" leaves the table."),
        pk__gt=too_old,
    )
    names: set[str] = set()
    for text in lines.values_list("text", flat=True).distinct():
        gone = _GONE.fullmatch(text)
        names.update([gone[1]] if gone else comings.arrived(text) + comings.defeated(text))
    here = {who.name for who in table.characters}
    return sorted(set(map(comings.kind, names - here)), key=natural)


def naming(entries: QuerySet[JournalEntry], name: str, copies: bool) -> set[int]:
    """Enemies come and go, so entries keep no reference to them. Sentry 1 is not Sentry 12."""
    whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w{'' if copies else '| [0-9]'})")
    lines = entries.filter(text__contains=name).values_list("pk", "text")
    return {pk for pk, text in lines if whole.search(text)}
