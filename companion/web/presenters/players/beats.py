"""Beats: what happened, told on the display a second at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.cards import Card, Suit
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.web.presenters.parts import Gauge
from companion.web.presenters.players import seen

_IN_WORDS = (
    *(Kind.POWER, Kind.PHASE, Kind.NEW_FORM, Kind.ARRIVAL, Kind.REVEAL, Kind.DEFEAT, Kind.FLIGHT),
    *(Kind.CONDITION, Kind.CURE, Kind.FAILED_SAVE, Kind.CALL_IT, Kind.OVERFLOW),
)


class Beat(NamedTuple):
    text: str
    tone: str = ""
    cards: tuple[Card, ...] = ()
    closest: Card | None = None
    against: Card | None = None
    outcome: str = ""
    amounts: tuple[tuple[Suit, int], ...] = ()  # of damage or of healing
    heals: bool = False
    lands_on: str = ""  # a name, as the display has it
    gauges: tuple[Gauge, ...] = ()  # theirs, once it has landed


def of(table: Table, entries: Sequence[JournalEntry]) -> dict[JournalEntry, Beat]:
    """From what players were told in one action. A draw and its damage are one beat."""
    led_to = {
        d: hurt for d, hurt in reading.consequences(entries).items() if d.kind in reading.DRAWS
    }
    beats = {}
    for entry in entries:
        if entry.kind in reading.DRAWS:
            beats[entry] = _landing(table, _draw(entry), led_to.get(entry))
        elif entry.kind == Kind.HEALING or (reading.damage(entry) and entry not in led_to.values()):
            verb = "heals" if entry.kind == Kind.HEALING else "takes"
            beats[entry] = _landing(table, Beat(f"{reading.public_name(entry)} {verb}"), entry)
        elif entry.kind in _IN_WORDS:
            beats[entry] = Beat(entry.public, cards=entry.cards)
    return beats


def _draw(entry: JournalEntry) -> Beat:
    """A hidden enemy's Target Card is kept back, with the card that came closest to it."""
    beat = Beat(entry.public_verdict or entry.public, entry.tone, entry.cards)
    beat = beat._replace(outcome=reading.notable_outcome(entry))
    return beat if entry.secret else beat._replace(closest=entry.closest, against=entry.against)


def _landing(table: Table, beat: Beat, entry: JournalEntry | None) -> Beat:
    amounts = entry and reading.by_suit(entry, "amounts")
    if not (entry and amounts):
        return beat
    return beat._replace(
        amounts=tuple((suit, n) for suit, n in zip(Suit, amounts, strict=True) if n),
        heals=entry.kind == Kind.HEALING,
        lands_on=reading.public_name(entry),
        gauges=_gauges(table, entry),
    )


def _gauges(table: Table, entry: JournalEntry) -> tuple[Gauge, ...]:
    who, left = seen.in_sight(table, reading.id_of(entry, "who")), reading.by_suit(entry, "left")
    now = seen.of(table, who, None).gauges if who and left else ()
    return tuple(
        Gauge(g.suit, g.hp._replace(current=n)) for g, n in zip(now, left or (), strict=False)
    )
