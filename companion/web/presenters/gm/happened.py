"""What the GM's last input set off, in order: a row for each draw, with its cards and damage."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.cards import Card
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.models import JournalEntry
from companion.rules.amounts import show_amounts

MOST_LINES = 200

# The screen shows these in other ways.
_UNSAID = (
    *(Kind.TURN, Kind.LINE_UP, Kind.ZONES, Kind.CORRECTION, Kind.LET_LAND),
    *(Kind.DEALT, Kind.BOUND_CARD),
)
# Their draws say the same, or the card beside a name does.
_ANNOUNCEMENTS = (Kind.ATTACK, Kind.CHECK, Kind.SAVE, Kind.TARGET_CARD)
_BIG_NEWS = (Kind.PHASE, Kind.NEW_FORM, Kind.DEFEAT, Kind.FLIGHT, Kind.CLOCK_FULL)


class Damage(NamedTuple):
    line: int  # of the journal, by which it is corrected
    amounts: str


class Row(NamedTuple):
    look: str  # draw, grave (a scar or an Unfolding), big, hurt or minor
    text: str
    tone: str = ""
    cards: tuple[Card, ...] = ()
    closest: Card | None = None
    thrown_out: Card | None = None
    against: Card | None = None
    outcome: str = ""  # where it is more or less than a plain success
    damage: Damage | None = None


class Happened(NamedTuple):
    rows: tuple[Row, ...]
    cut: bool  # its start is only in the journal


def of(entries: Sequence[JournalEntry]) -> Happened:
    rows: list[Row] = []
    led_to = reading.consequences(entries)
    told = set(led_to.values())
    for entry in entries:
        if entry not in told and not _goes_without_saying(entry):
            _add(rows, _row(entry)._replace(damage=_damage(led_to.get(entry, entry))))
    return Happened(tuple(rows), cut=len(entries) == MOST_LINES)


def _goes_without_saying(entry: JournalEntry) -> bool:
    plain = not (entry.override or entry.facts.get("extra"))
    return entry.kind in _UNSAID or (entry.kind in _ANNOUNCEMENTS and plain)


def _add(rows: list[Row], row: Row) -> None:
    """Minor news runs on in one row."""
    if rows and rows[-1].look == row.look == "minor":
        rows[-1] = Row("minor", f"{rows[-1].text} {row.text}")
    else:
        rows.append(row)


def _row(entry: JournalEntry) -> Row:
    if entry.kind in reading.DRAWS:
        drawn = entry.cards, entry.closest, entry.thrown_out, entry.against
        return Row("draw", entry.verdict, entry.tone, *drawn, reading.notable_outcome(entry))
    if reading.damage(entry):
        return Row("hurt", f"{entry.those('who')[0].name} takes")
    if entry.topic in ("scar", "unfolding"):
        return Row("grave", entry.text)
    return Row("big" if entry.kind in _BIG_NEWS else "minor", entry.text)


def _damage(entry: JournalEntry) -> Damage | None:
    if not (amounts := reading.damage(entry)):
        return None
    words = show_amounts(amounts) if any(amounts) else "no damage"
    return Damage(entry.pk, words + ", spilled" * bool(entry.facts.get("spilled")))
