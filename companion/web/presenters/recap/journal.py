"""The journal's page: its filters, and the parts of a move folded under its first line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.store import journal
from companion.text.words import natural

RECENT = 10_000  # lines in which to look for those who have left, so that age costs nothing
_COMING_AND_GOING = (Kind.NEW_HERO, Kind.ARRIVAL, Kind.NEW_FORM, Kind.DEFEAT, Kind.DEPARTURE)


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
    lines = own.filter(kind__in=_COMING_AND_GOING, pk__gt=too_old).values_list("people", flat=True)
    here = {who.pk for who in table.characters}
    gone = {who.stem for people in lines for who in people if who.character not in here}
    return sorted(gone, key=natural)


def about(entries: QuerySet[JournalEntry], campaign_id: int, who: Character | str) -> set[int]:
    """The ids of those that a character took part in, or with a name any copy of it. A note has
    no ids, so it is found by the name in its text."""
    if isinstance(who, Character):
        name, ids = who.name, journal.with_person(campaign_id, "character", who.pk)
    else:
        name, ids = who, _by_name(campaign_id, who)
    whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    notes = entries.filter(topic="note", text__contains=name).values_list("pk", "text")
    return {*ids, *(pk for pk, text in notes if whole.search(text))}


def _by_name(campaign_id: int, name: str) -> list[int]:
    """A name that only one has had stands for that one, also before they were renamed."""
    ids = journal.with_person(campaign_id, "stem", name)
    lines = JournalEntry.objects.filter(pk__in=ids[-RECENT:]).values_list("people", flat=True)
    bearers = {who.character for people in lines for who in people if who.stem == name}
    only = bearers.pop() if len(bearers) == 1 else None
    return ids + journal.with_person(campaign_id, "character", only) if only else ids
