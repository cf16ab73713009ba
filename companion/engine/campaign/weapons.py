"""A weapon's power comes from the library with the weapon, and leaves with it."""

from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import Character, SavedPower
from companion.text.words import fold


def give_up_power(table: Table, who: Character, name: str) -> None:
    """`name` is the power that the weapon had. One that is the hero's own, or that a level
    brought, stays."""
    power, source = library.titled(table, who, name), library.titled(table, None, name)
    came_with_it = isinstance(source, SavedPower) and source.group == "weapon"
    learnt = any(name in gain.split(", ") for gain in who.gains.values())
    if power and came_with_it and not learnt and fold(name) != fold(who.weapon_power):
        library.delete_power(table, power)
