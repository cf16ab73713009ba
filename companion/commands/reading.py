"""Parts of a line that several commands have."""

from typing import Any

from companion.engine import conditions
from companion.engine.pool import Hand
from companion.engine.steps.drawing import read_terms
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Condition, ConditionKind
from companion.text.line import Line


def one(table: Table, line: Line) -> Character:
    return line.name(table.characters)


def group(table: Table, line: Line, able: bool = False) -> list[Character]:
    """Names joined by commas, `heroes` or `enemies`. With `able` those two skip the Unfolding."""
    found = _some(table, line, able)
    while line.mark(","):
        found += _some(table, line, able)
    return list(dict.fromkeys(found))


def names(table: Table, line: Line) -> list[Character]:
    """All the rest, with or without commas between them."""
    found = group(table, line)
    while line:
        found += group(table, line)
    return list(dict.fromkeys(found))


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
    while line:
        if line.mark("joker"):
            if not line.mark(":"):
                raise Refused("Say whose Joker it is, as in joker:NAME.")
            jokers.append(one(table, line))
            line.mark(",")
        else:
            cards.append(line.card())
    return Hand(cards, jokers)


def _some(table: Table, line: Line, able: bool) -> list[Character]:
    if exact := line.whole_name(table.characters):
        return [exact]
    if line.take("heroes"):
        side = [hero for hero in table.party if not (able and hero.is_unfolding)]
    elif line.take("enemies"):
        side = [each for each in table.others if each.is_enemy and each.in_play]
    else:
        return [one(table, line)]
    if not side:
        raise Refused("There is nobody on that side for this.")
    return side
