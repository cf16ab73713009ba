"""A hero made from a few choices, starting from one of our own for each role."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from companion.engine.campaign import sheets
from companion.engine.powers import library
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import starters
from companion.models import Character
from companion.rules.amounts import parse_amounts
from companion.rules.sheets import ROLES, made_of

SHELVES = (*map(str.lower, ROLES), "maneuver", "weapon")  # of the library, that players may see


class Weapon(NamedTuple):
    attack_with: str
    reach: str
    power: str


class Offered(NamedTuple):
    name: str
    rule: str
    cost: str
    effect: str
    group: str


def ready() -> dict[str, dict[str, Any]]:
    """By role."""
    return dict(starters.fixture("heroes")["roles"])


def weapons() -> dict[str, Weapon]:
    return {name: Weapon(*it) for name, it in starters.fixture("heroes")["weapons"].items()}


def on_offer(table: Table) -> dict[str, Offered]:
    """The library's powers for heroes, or ours if it has none."""
    shelved = [vars(power) for power in library.powers_of(table, None)]
    found = {}
    for power in [p for p in shelved if p["group"] in SHELVES] or starters.our_powers():
        with suppress(Refused):  # it needs a condition that this campaign does not have
            if power["rule"]:
                library.checked(table, None, power["rule"])
            found[power["name"]] = Offered(*(power.get(name, "") for name in Offered._fields))
    return {name: power for name, power in found.items() if power.group in SHELVES}


def make(table: Table, choices: Mapping[str, Any], level: int = 1) -> Character:
    """The levels after the first have yet to bring anything."""
    start, weapon = ready()[choices["role"]], weapons()[choices["weapon"]]
    offered = on_offer(table)
    told = ("name", "player", "pronouns", "role", "finish", "knack", "weapon")
    values = {name: choices[name] for name in told} | start["numbers"]
    values |= made_of(choices["materials"], choices["finish"])
    values |= {
        "attack_with": weapon.attack_with,
        "reach": weapon.reach,
        "weapon_power": weapon.power if weapon.power in offered else "",
        "level": level,
        "gains": dict.fromkeys(map(str, range(2, level + 1)), ""),
    }
    hero = sheets.create_hero(table, values, parse_amounts(start["hp"]))
    before = len(table.said)
    for name in dict.fromkeys([*choices["powers"], weapon.power]):
        if power := offered.get(name):
            text = {field: getattr(power, field) for field in ("name", "rule", "cost", "effect")}
            library.save_power(table, hero, None, text)
    table.unsay(after=before)  # that each power is written down
    return hero
