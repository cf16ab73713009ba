"""The moments of a clock that fills, and of a challenge that is decided."""

from companion.engine.journal import reading
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.text.words import counted
from companion.web.presenters.players.moments.moment import Moment

_MOST_IN_A_RING = 12


def is_full(table: Table, entry: JournalEntry) -> Moment:
    return _ring(entry, "bold", reading.number(entry, "size"))._replace(over="The clock is full")


def challenge(table: Table, entry: JournalEntry) -> Moment:
    won = entry.facts.get("won")
    successes, failures = reading.number(entry, "filled"), reading.number(entry, "failures")
    ring = _ring(entry, "good", successes) if won else _ring(entry, "bad", failures)
    return ring._replace(
        over=f"The challenge is {'won' if won else 'lost'}",
        text=f"{counted(successes, 'success', 'successes')} and {counted(failures, 'failure')}.",
    )


def _ring(entry: JournalEntry, mood: str, cards: int) -> Moment:
    name = str(entry.facts.get("clock", ""))
    size = min(cards, _MOST_IN_A_RING) if cards > 2 else _MOST_IN_A_RING  # Two make no ring.
    return Moment("ring", mood, 4, name, laid=size)
