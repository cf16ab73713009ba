"""The journal's lines that name someone, with or without brackets."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from companion.engine.campaign.adventures import key
from companion.engine.journal.kinds import Kind
from companion.models import JournalEntry
from companion.store import search
from companion.text.search import Query
from companion.text.words import loose

_NAMES, _MOST = 4, 300
_STORY = (Kind.THREAD, Kind.DEALT, Kind.BINDING, Kind.BOUND_CARD, Kind.SHOWN)


class Mentions(NamedTuple):
    """Oldest first, as a story is told."""

    story: list[JournalEntry]
    rest: list[JournalEntry]  # each blow of a fight, say


def of(campaign_id: int, names: list[str], linking: Iterable[JournalEntry]) -> Mentions:
    """`linking` are those that are known to link to it."""
    found = {entry.pk: entry for entry in linking}
    for name in filter(None, map(loose, names[:_NAMES])):
        ids = list(islice(search.journal(campaign_id, Query(name)), _MOST))
        whole = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        entries = JournalEntry.objects.filter(pk__in=ids).exclude(kind=Kind.PREP)
        found |= {e.pk: e for e in entries.select_related("session") if whole.search(loose(e.text))}
    mentions = Mentions([], [])
    for entry in (found[pk] for pk in sorted(found)):
        is_story = entry.topic not in ("", "turn", "condition") or entry.kind in _STORY
        if not _is_in_the_note(entry, names):
            (mentions.story if is_story else mentions.rest).append(entry)
    return mentions


def _is_in_the_note(entry: JournalEntry, names: list[str]) -> bool:
    """The deal that it was made from, or a line that was added to it."""
    if not entry.facts.get("added"):
        return entry.kind == Kind.DEALT and entry.facts.get("title") in names
    subject = re.split(r"[|#]", entry.text.partition("]]")[0].removeprefix("[["))
    return not set(map(key, subject)).isdisjoint(map(key, names))
