"""All that a retired hero's player is shown: the hero's sheet and history, and not the table.

The text of a scar's events is the GM's, and can name a hidden enemy or its power. So the history
is what the journal told players at the time, and a scar's events give only their numbers.
"""

from datetime import datetime
from typing import NamedTuple

from companion.engine.journal.kinds import Kind
from companion.engine.state import scar_history
from companion.engine.state.scar_history import History
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.web.presenters.players import seen, sheet
from companion.web.presenters.players.seen import Seen
from companion.web.presenters.players.sheet import OwnSheet

_TOPICS = ("hero", "unfolding", "scar")
_EVERYDAY = (Kind.ATTENDANCE, Kind.REST, Kind.SCAR_TRIGGER)


class Milestone(NamedTuple):
    at: datetime
    session: int | None  # its number
    text: str
    topic: str


class Retired(NamedTuple):
    seen: Seen
    sheet: OwnSheet
    history: tuple[Milestone, ...]


def of(table: Table, hero: Character) -> Retired:
    own = sheet.of(table, hero)
    tolls = {each.card: _toll(each) for each in scar_history.histories(table, hero) if each.scar}
    return Retired(
        # Their link opens no pictures, and Jokers come back with the others' sessions.
        seen.of(table, hero, None)._replace(portrait="", jokers=range(0), joker_offered=False),
        own._replace(scars=tuple(scar._replace(toll=tolls[scar.card]) for scar in own.scars)),
        _history(hero),
    )


def _history(hero: Character) -> tuple[Milestone, ...]:
    entries = JournalEntry.objects.filter(hero=hero.pk, topic__in=_TOPICS).order_by("pk")
    told = entries.exclude(public="").exclude(kind__in=_EVERYDAY)
    return tuple(map(Milestone._make, told.values_list("at", "session__number", "public", "topic")))


def _toll(history: History) -> str:
    if not (times := len(history.triggers)):
        return ""
    often = "once" if times == 1 else f"{times} times"
    return f"It has triggered {often}" + (f": {history.cost}." if history.cost else ".")
