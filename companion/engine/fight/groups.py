"""Copies of one enemy, which can be named, shown and moved as one."""

import re
from collections.abc import Iterable, Sequence

from companion.engine.journal.phrases import CROWD
from companion.engine.table import Table
from companion.models import Character, Power
from companion.rules.amounts import ONE
from companion.rules.powers.parser import parse_rule

BOSS_HP = 16 * ONE  # or more, in all
MINION_HP = 8 * ONE  # or less


def unnumbered(name: str) -> str:
    """For reading what the GM types. What someone is a copy of is their `stem`."""
    return re.sub(r" [0-9]+$", "", name)


def standing_copies(table: Table, who: Character) -> list[Character]:
    """Themselves included."""
    alike = (each for each in table.others if each.kind == who.kind and each.in_play)
    return [each for each in alike if each.stem == who.stem]


def in_rows(table: Table, characters: Sequence[Character]) -> list[list[Character]]:
    """The rows of the GM screen, where only minions are gathered into crowds."""
    alike: dict[object, list[Character]] = {}
    for who in characters:
        small = not who.is_hero and _full_hp(table, who) <= MINION_HP
        alike.setdefault((who.kind, who.hidden, who.stem) if small else who, []).append(who)
    return in_crowds(characters, alike.values())


def in_crowds(
    characters: Sequence[Character], alike: Iterable[list[Character]]
) -> list[list[Character]]:
    """One list for each row. A large enough set of `alike` shares the row of its first member."""
    crowds = {who: copies for copies in alike if len(copies) >= CROWD for who in copies}
    return [crowds.get(who, [who]) for who in characters if crowds.get(who, [who])[0] is who]


def is_boss(table: Table, who: Character) -> bool:
    """An enemy with a phase, or with a great deal of HP and no copy."""
    if not who.is_enemy:
        return False
    rules = (p.rule for p in table.all(Power) if p.owner_id == who.id and p.rule)
    if any(parse_rule(rule).trigger == "when at half" for rule in rules):
        return True
    return not who.copy_of and _full_hp(table, who) >= BOSS_HP


def stands_alone(table: Table, who: Character) -> bool:
    """An enemy who is no minion and has no copy, so that its phase is a moment."""
    return who.is_enemy and not who.copy_of and _full_hp(table, who) > MINION_HP


def _full_hp(table: Table, who: Character) -> int:
    return sum(hp.sheet for hp in table.health(who))
