"""Things that heroes carry."""

import re

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Item, SavedPower
from companion.text.words import loose

_AMOUNT = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}) (.+)")


def carried(table: Table, who: Character) -> list[Item]:
    return table.fetch(Item, hero_id=who.pk) if who.is_hero else []


def usable(table: Table, who: Character) -> list[SavedPower]:
    """The library's powers that something they carry is named for."""
    names = {loose(item.name) for item in carried(table, who)}
    library = table.fetch(SavedPower, entry_id=None) if names else []
    return [power for power in library if loose(power.name) in names]


def give(table: Table, hero: Character, name: str, count: int = 1) -> None:
    require_hero(hero)
    name = validation.free_name(name, [])
    item = _held(table, hero, name)
    if item is None:
        validation.require_room(len(carried(table, hero)) + 1, limits.ITEMS, "things on a sheet")
        item = table.add(Item, hero=hero, name=_spelling(table, name), count=0)
    item.count += count
    validation.require_room(item.count, limits.ITEM_COUNT, "of one thing")
    _say(table, Kind.ITEM_GAIN, "{who} gets", item, count)


def take(table: Table, item: Item, count: int = 1) -> None:
    if count > item.count:
        raise Refused(f"{item.hero} has only {item.count} of {item}, not {count}.")
    _say(table, Kind.ITEM_LOSS, "{who} parts with", item, count)
    _reduce(table, item, count)


def measured(name: str) -> tuple[int, str]:
    """“10 gold” is ten of gold, and a name with no number before it is one of itself."""
    found = _AMOUNT.fullmatch(name)
    return (int(found[1].replace(",", "")), found[2]) if found else (1, name)


def take_amount(table: Table, hero: Character, stuff: str, amount: int) -> None:
    """From all their lots of it, such as “10 gold” and “5 gold”. What is left becomes one lot."""
    lots = [item for item in carried(table, hero) if loose(measured(item.name)[1]) == loose(stuff)]
    held = sum(measured(item.name)[0] * item.count for item in lots)
    if amount > held:
        raise Refused(f"{hero} has only {held} of {stuff}, not {amount}.")
    left, counted = held - amount, _held(table, hero, stuff)
    kept = counted or lots[0]
    if counted:
        validation.require_room(left, limits.ITEM_COUNT, "of one thing")
        kept.count = left
    else:
        kept.name, kept.count = validation.free_name(f"{left:,} {measured(kept.name)[1]}", []), 1
    for item in lots:
        if item is not kept or not left:
            table.drop(item)
    text = "{who} parts with {count} {stuff}, and has [{left}|none] left."
    table.say(Kind.ITEM_LOSS, text, who=hero, count=amount, stuff=stuff, left=left or None)


def use_up(table: Table, who: Character, name: str) -> None:
    item = _held(table, who, name)
    if item is None:
        raise Refused(f"{who} carries no {name}.")
    _reduce(table, item, 1)
    text = "{who} has [{left}|no] {item} left."
    table.say(Kind.ITEM_LOSS, text, who=who, item=item, left=item.count or None)


def require_hero(who: Character) -> None:
    if not who.is_hero:
        raise Refused(f"Only heroes carry things, and {who} is not one.")


def _held(table: Table, who: Character, name: str) -> Item | None:
    return next((item for item in carried(table, who) if loose(item.name) == loose(name)), None)


def _spelling(table: Table, name: str) -> str:
    """The library's, if it has a power of that name."""
    library = table.fetch(SavedPower, entry_id=None)
    return next((power.name for power in library if loose(power.name) == loose(name)), name)


def _reduce(table: Table, item: Item, count: int) -> None:
    item.count -= count
    if not item.count:
        table.drop(item)


def _say(table: Table, kind: Kind, start: str, item: Item, count: int) -> None:
    several = count if count > 1 else None
    table.say(kind, start + " {item}[ ×{count}].", who=item.hero, item=item, count=several)
