"""Copies of one enemy, which can be named, shown and moved as one."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from companion.engine.table import Table
from companion.models import Character, Power
from companion.rules.amounts import ONE
from companion.rules.powers.parser import parse_rule
from companion.text.words import listed

BOSS_HP = 16 * ONE  # or more, in all
MINION_HP = 8 * ONE  # or less
CROWD = 3  # copies, from which they are shown and named as one


@lru_cache(maxsize=1024)
def stem(name: str) -> str:
    """A copy's name without its number."""
    return re.sub(r" [0-9]+$", "", name)


def by_stem(
    characters: Iterable[Character], name: Callable[[Character], str] = str
) -> dict[str, list[Character]]:
    found: dict[str, list[Character]] = {}
    for who in characters:
        found.setdefault(name(who) if who.is_hero else stem(name(who)), []).append(who)
    return found


def standing_copies(table: Table, who: Character) -> list[Character]:
    """Themselves included."""
    alike = (each for each in table.others if each.kind == who.kind and each.in_play)
    return [each for each in alike if stem(each.name) == stem(who.name)]


def in_rows(table: Table, characters: Sequence[Character]) -> list[list[Character]]:
    """The rows of the GM screen, where only minions are gathered into crowds."""
    alike: dict[object, list[Character]] = {}
    for who in characters:
        small = not who.is_hero and _full_hp(table, who) <= MINION_HP
        alike.setdefault((who.kind, who.hidden, stem(who.name)) if small else who, []).append(who)
    return in_crowds(characters, alike.values())


def in_crowds(
    characters: Sequence[Character], alike: Iterable[list[Character]]
) -> list[list[Character]]:
    """One list for each row. A large enough set of `alike` shares the row of its first member."""
    crowds = {who: copies for copies in alike if len(copies) >= CROWD for who in copies}
    return [crowds.get(who, [who]) for who in characters if crowds.get(who, [who])[0] is who]


def called(characters: Sequence[Character]) -> str:
    """Such as “Tack and Scrap ×5”."""
    names: list[object] = []
    for name, copies in by_stem(characters).items():
        names += [f"{name} ×{len(copies)}"] if len(copies) >= CROWD else copies
    return listed(names)


def is_boss(table: Table, who: Character) -> bool:
    """An enemy with a phase, or with a great deal of HP and no copy."""
    if not who.is_enemy:
        return False
    rules = (p.rule for p in table.all(Power) if p.owner_id == who.id and p.rule)
    if any(parse_rule(rule).trigger == "when at half" for rule in rules):
        return True
    return who.name == stem(who.name) and _full_hp(table, who) >= BOSS_HP


def _full_hp(table: Table, who: Character) -> int:
    return sum(hp.sheet for hp in table.health(who))
