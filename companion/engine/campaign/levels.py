"""Levelling up, with what the GM says that the level brings, and correcting that later."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import skills
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, SavedPower
from companion.rules.amounts import NOTHING, Amounts, parse_amount, show_amount
from companion.rules.sheets import ATTRIBUTES, SKILLS
from companion.text.line import Line

Part = TypeVar("Part")


class Gain(NamedTuple):
    hp: Amounts = NOTHING
    numbers: tuple[str, ...] = ()  # attributes and skills, each raised by 1
    power: SavedPower | None = None
    new_power: str = ""  # the name of one that is yet to be written
    other: str = ""

    def __str__(self) -> str:
        hp = [f"+{show_amount(n)} {suit}" for suit, n in zip(Suit, self.hp, strict=True) if n]
        numbers = [f"+1 {name.title()}" for name in self.numbers]
        rest = [self.power.name if self.power else "", self.new_power, self.other]
        return ", ".join([*hp, *numbers, *filter(None, rest)])


def level_up(table: Table, hero: Character, gain: Gain) -> None:
    if hero.level >= limits.LEVEL:
        raise Refused(f"{hero} is at level {limits.LEVEL}, the highest.")
    hero.level += 1
    hero.gains = {**hero.gains, str(hero.level): str(gain)}
    text = "{who} reaches level {level}[: {gain}]."
    table.say(Kind.LEVEL, text, who=hero, level=hero.level, gain=str(gain).rstrip("."))
    _exchange(table, hero, Gain(), gain)


def correct(table: Table, hero: Character, level: int, gain: Gain) -> None:
    """The sheet changes by the difference, so whatever has happened to it since stays."""
    old = brought(table, hero, level)
    hero.gains = {**hero.gains, str(level): str(gain)}
    text = "{who}’s level {level} is corrected: it brings [{gain}|nothing]."
    table.say(Kind.LEVEL, text, who=hero, level=level, gain=str(gain).rstrip("."))
    _exchange(table, hero, old, gain)


def owed(hero: Character) -> int | None:
    """The first level that has brought nothing yet, for which their player may choose."""
    levels = (int(level) for level, gain in hero.gains.items() if not gain)
    return min((level for level in levels if level <= hero.level), default=None)


def take_proposed(table: Table, hero: Character, level: int) -> None:
    gain = _gain_in(table, hero, hero.proposed_gain, learnt=False)
    hero.gains = {**hero.gains, str(level): str(gain)}
    text = "{who}’s level {level} brings {gain}."
    table.say(Kind.LEVEL, text, who=hero, level=level, gain=str(gain).rstrip("."))
    _exchange(table, hero, Gain(), gain)


def take_back(table: Table, hero: Character, level: int) -> None:
    if level != hero.level:
        raise Refused(f"Only the latest level can be taken back, and {hero} is at {hero.level}.")
    old = brought(table, hero, level)
    hero.level -= 1
    hero.gains = {each: gain for each, gain in hero.gains.items() if each != str(level)}
    table.say(Kind.LEVEL, "{who}’s level {level} is taken back.", who=hero, level=level)
    _exchange(table, hero, old, Gain())


def brought(table: Table, hero: Character, level: int) -> Gain:
    return _gain_in(table, hero, hero.gains[str(level)], learnt=True)


def _gain_in(table: Table, hero: Character, text: str, learnt: bool) -> Gain:
    """A level's line, read back in the order in which it is printed. A roster can give any
    words, and a power can have gone since, so whatever does not fit is `other`."""
    line = Line(text)
    hp = tuple(_read_hp(line, suit) for suit in Suit)
    raised = (_read(line, {f"+1 {n.title()}": n for n in names}) for names in (ATTRIBUTES, SKILLS))
    numbers = tuple(filter(None, raised))
    own = {power.name: power.name for power in library.powers_of(table, hero)}
    every = table.fetch(SavedPower, entry_id=None)
    shelved = {power.name: power for power in every if (power.name in own) == learnt}
    power = _read(line, shelved)
    own.pop(power.name if power else "", None)
    return Gain(hp, numbers, power, _read(line, own if learnt else {}) or "", line.rest())


def _read(line: Line, parts: Mapping[str, Part]) -> Part | None:
    """The longest of these that the line goes on with, up to a comma."""
    for words in sorted(parts, key=len, reverse=True):
        if f"{line.text}, ".startswith(f"{words}, "):
            line.text = line.text[len(words) + 2 :]
            return parts[words]
    return None


def _read_hp(line: Line, suit: Suit) -> int:
    if found := re.match(rf"\+([0-9]*½?) {suit}", line.text):
        with suppress(Refused):
            return _read(line, {found[0]: parse_amount(found[1])}) or 0
    return 0


def _exchange(table: Table, hero: Character, old: Gain, new: Gain) -> None:
    _change_hp(table, hero, tuple(n - was for n, was in zip(new.hp, old.hp, strict=True)))
    for name in (*old.numbers, *new.numbers):
        if by := (name in new.numbers) - (name in old.numbers):
            _change_number(hero, name, by)
    if old.power != new.power:
        if old.power and (learnt := library.titled(table, hero, old.power.name)):
            library.delete_power(table, learnt)
        if new.power:
            library.copy_power(table, new.power, hero)
    if old.new_power != new.new_power:
        written = library.titled(table, hero, old.new_power)
        if new.new_power:  # One that is only renamed keeps its rule.
            library.save_power(table, hero, written, {"name": new.new_power})
        elif written:
            library.delete_power(table, written)


def _change_hp(table: Table, hero: Character, amounts: Amounts) -> None:
    if any(amounts) and hero.is_unfolding:
        raise Refused(f"{hero} is Unfolding, and cannot gain or lose HP until stabilized.")
    health = table.health(hero)
    for suit, hp, n in zip(Suit, health, amounts, strict=True):
        if n < 0 and hp.sheet + n <= 0:
            raise Refused(f"That would leave {hero} with no {suit} HP. Raise the maximum first.")
        if hp.sheet + n > limits.HP:
            raise Refused(f"A suit can have {show_amount(limits.HP)} HP at most.")
        health[suit] = hp.resized(hp.sheet + n)
    table.set_health(hero, health)


def _change_number(hero: Character, name: str, by: int) -> None:
    if hero.modifier(name) + by > limits.SHEET_NUMBER:
        raise Refused(f"{hero}’s {name.title()} is at {limits.SHEET_NUMBER}, the highest.")
    if name in SKILLS:
        for field, value in skills.as_fields(hero, {name: hero.other_bonus(name) + by}).items():
            setattr(hero, field, value)
    else:
        setattr(hero, name, max(getattr(hero, name) + by, 0))
