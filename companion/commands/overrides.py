"""The GM's last word."""

import re

from companion.cards import find_suit, parse_suit
from companion.commands import reading
from companion.commands.registry import command
from companion.engine.campaign import sessions
from companion.engine.fight import hits, target_cards
from companion.engine.journal.kinds import Kind
from companion.engine.state import conditions, overrides, unfolding
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.amounts import parse_amount, parse_amounts
from companion.text.line import Line


@command("afflict NAMES CONDITION [by NAME] [vs CARD]", "Gives a condition with no save")
def afflict(table: Table, line: Line) -> None:
    group, kind = reading.group(table, line), reading.condition_kind(table, line)
    source, terms = reading.source_and_terms(table, line)
    for who in group:
        conditions.afflict(table, who, kind, source, terms.get("against"), override=True)


@command("cure NAME CONDITION", "Removes a condition", plays=False)
def cure(table: Table, line: Line) -> None:
    conditions.cure(table, reading.condition(table, line), override=True)


@command("correct 1.5s 1h", "Corrects the last damage that anyone took", span="[0-9½.].*")
def correct(table: Table, line: Line) -> None:
    """A button names its line of the journal by id."""
    if found := re.fullmatch(r"@([0-9]{1,15})", line.peek()):
        line.word("")
        damage = next(iter(table.fetch(JournalEntry, id=int(found[1]))), None)
    else:
        last = table.last_said(kind=Kind.DAMAGE.value)
        damage = last and table.get(JournalEntry, last.pk)  # so that a change to it is saved
    hits.correct(table, damage, parse_amounts(line.rest()))


@command("stabilize NAME SUIT", "Ends an Unfolding")
def stabilize(table: Table, line: Line) -> None:
    hero = reading.one(table, line)
    unfolding.stabilize(table, hero, parse_suit(line.word("a suit")), override=True)


@command("revive NAME", "Brings back the Unfolded or the defeated")
def revive(table: Table, line: Line) -> None:
    overrides.revive(table, reading.one(table, line))


@command("defeat NAMES", "Defeats an enemy, or Unfolds a hero for good")
def defeat(table: Table, line: Line) -> None:
    for who in reading.names(table, line):
        overrides.strike_down(table, who)


@command(
    "target NAME|scene [CARD]",
    "Corrects a Target Card, or asks for another for the scene",
    plays=False,
)
def target(table: Table, line: Line) -> None:
    exact = line.whole_name(table.characters)
    holder = exact or (table.scene if line.take("scene") else reading.one(table, line))
    if holder is table.scene and not line:
        target_cards.renew_for_scene(table)
    else:
        target_cards.correct(table, holder, line.card())


@command("set NAMES FIELD [max|sheet] VALUE", "Corrects a number; also: set round 3", plays=False)
def set_number(table: Table, line: Line) -> None:
    if line.text.count(" ") == 1 and line.take("round"):
        overrides.set_round(table, line.rest())
        return
    group, field = reading.group(table, line), line.word("a field, such as spades or armor")
    if find_suit(field) is None:
        field = overrides.field_named(field)
    if field == "jokers":  # They are a session's own, and its start would reset them.
        sessions.ensure_open(table)
    typed = line.rest()
    for who in group:
        _set(table, who, field, Line(typed))


def _set(table: Table, who: Character, field: str, line: Line) -> None:
    if (suit := find_suit(field)) is None:
        overrides.set_number(table, who, field, line.rest())
        return
    part = (
        "maximum" if line.take("max", "maximum") else "sheet" if line.take("sheet") else "current"
    )
    overrides.set_hp(table, who, suit, part, parse_amount(line.rest()))
