"""Parts of a line that several commands have."""

from typing import Any

from companion.engine.state import conditions
from companion.engine.state.lookup import group, names, one
from companion.engine.state.pool import Hand
from companion.engine.steps.drawing import read_terms
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Condition, ConditionKind
from companion.text.line import Line

__all__ = ["group", "names", "one"]


def condition_kind(table: Table, line: Line) -> ConditionKind:
    if not line:
        raise Refused(f"Say which condition: {', '.join(map(str, table.all(ConditionKind)))}.")
    return line.name(table.all(ConditionKind), "No condition called")


def condition(table: Table, line: Line) -> Condition:
    return conditions.held(table, one(table, line), condition_kind(table, line))


def terms(line: Line) -> dict[str, Any]:
    """`vs CARD` and whatever changes a draw, in any order."""
    facts = read_terms(line)
    if line.take("vs", "vs.", "against"):
        facts["against"] = line.card()
    return facts | read_terms(line)


def source_and_terms(table: Table, line: Line) -> tuple[Character | None, dict[str, Any]]:
    before = terms(line)
    source = one(table, line) if line.take("by", "from") else None
    return source, before | terms(line)


def hand(table: Table, line: Line) -> Hand:
    cards, jokers = [], []
    while line and line.peek() not in ("on", "force"):
        if line.mark("joker"):
            if not line.mark(":"):
                raise Refused("Say whose Joker it is, as in joker:NAME.")
            jokers.append(one(table, line))
            line.mark(",")
        else:
            cards.append(line.card())
    return Hand(cards, jokers)
