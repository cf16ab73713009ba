"""Levelling up, with what the GM says that the level brings."""

from typing import NamedTuple

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import skills
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, SavedPower
from companion.rules.amounts import NOTHING, Amounts, show_amount
from companion.rules.sheets import SKILLS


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
    _add_hp(table, hero, gain.hp)
    for name in gain.numbers:
        _add_one(hero, name)
    if gain.power:
        library.copy_power(table, gain.power, hero)
    if gain.new_power:
        library.save_power(table, hero, None, {"name": gain.new_power})


def _add_hp(table: Table, hero: Character, amounts: Amounts) -> None:
    if any(amounts) and hero.is_unfolding:
        raise Refused(f"{hero} is Unfolding, and cannot gain HP until stabilized.")
    grown = [hp.resized(hp.sheet + n) for hp, n in zip(table.health(hero), amounts, strict=True)]
    if any(hp.sheet > limits.HP for hp in grown):
        raise Refused(f"A suit can have {show_amount(limits.HP)} HP at most.")
    table.set_health(hero, grown)


def _add_one(hero: Character, name: str) -> None:
    if hero.modifier(name) >= limits.SHEET_NUMBER:
        raise Refused(f"{hero}’s {name.title()} is at {limits.SHEET_NUMBER}, the highest.")
    if name in SKILLS:
        for field, value in skills.as_fields(hero, {name: hero.other_bonus(name) + 1}).items():
            setattr(hero, field, value)
    else:
        setattr(hero, name, getattr(hero, name) + 1)
