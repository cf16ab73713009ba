"""Moments: the big events, each as the whole display shows it. They are made from what players
were told, and from those whom players can see."""

from collections.abc import Callable, Sequence

from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.web.presenters.players.moments import clocks, fights, heroes
from companion.web.presenters.players.moments.heroes import medicine_under_way
from companion.web.presenters.players.moments.moment import Moment

__all__ = ["Moment", "medicine_under_way", "of"]

_MAKERS: dict[str, Callable[[Table, JournalEntry], Moment]] = {
    Kind.LINE_UP: fights.begins,
    Kind.FIGHT_END: fights.is_won,
    Kind.UNFOLDING: heroes.unfolding,
    Kind.DEEPENING: heroes.unfolding,
    Kind.MEDICINE: heroes.medicine,
    Kind.STABILIZED: heroes.stabilized,
    Kind.FOUR_CARDS: heroes.four_cards,
    Kind.UNFOLDED: heroes.unfolded,
    Kind.REMEMBERED: heroes.remembered,
    Kind.SCAR_TRIGGER: heroes.scar,
    Kind.CLOCK_FULL: clocks.is_full,
    Kind.CHALLENGE_END: clocks.challenge,
}


def of(table: Table, entry: JournalEntry, action: Sequence[JournalEntry] = ()) -> Moment | None:
    """`action` has the lines that were said with it."""
    if not reading.is_moment(entry):
        return None
    if entry.kind in (Kind.PHASE, Kind.NEW_FORM):
        return fights.boss(table, entry, action)
    return _MAKERS[entry.kind](table, entry)
