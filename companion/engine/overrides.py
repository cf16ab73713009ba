"""The GM's last word on any number."""

from companion import limits
from companion.cards import Suit
from companion.engine import health, scars, targets, turns, unfolding
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules import sheets
from companion.rules.amounts import ONE, parse_amount, show_amount
from companion.rules.health import HP
from companion.rules.scars import UNFOLDING_TURNS
from companion.text.words import whole_number

_RANGES = dict.fromkeys(sheets.DRAWN, (0, limits.SHEET_NUMBER)) | {
    "level": (1, limits.LEVEL),
    "jokers": (0, limits.JOKERS),
    "unfolding": (0, UNFOLDING_TURNS - 1),
    "tricks": (0, 1),
}
NUMBERS = [*_RANGES, "armor"]


def set_number(table: Table, who: Character, field: str, typed: str) -> None:
    if field == "armor":
        who.armor = parse_amount(typed)
        _say(table, who, f"armor is set to {show_amount(who.armor)}")
        return
    value = whole_number(typed, field.title(), *_RANGES[field])
    if field in ("jokers", "tricks") and not who.is_hero:
        raise Refused(f"Only heroes have {field}, and {who} is not one.")
    if field == "unfolding":
        if not who.is_unfolding:
            raise Refused(f"{who} is not Unfolding.")
        who.unfolding_turn = value
    elif field == "tricks":
        who.trick_used = not value
    elif field in sheets.SKILLS:
        who.bonuses = {**who.bonuses, field: value - who.modifier(sheets.SKILLS[field])}
    else:
        setattr(who, field, value)
    _say(table, who, f"{field.title()} is set to {value}")


def set_hp(table: Table, who: Character, suit: Suit, part: str, halves: int) -> None:
    """`part` is one of HP's fields. The other two give way as far as they must."""
    old = table.health(who)[suit]
    at = HP._fields.index(part)
    new = HP._make(
        [*(min(n, halves) for n in old[:at]), halves, *(max(n, halves) for n in old[at + 1 :])]
    )
    if part == "current" and halves > old.maximum:
        raise Refused(f"{who}’s {suit} maximum is {show_amount(old.maximum)}. Raise that first.")
    health.change_suit(table, who, suit, new)
    _say(table, who, f"{suit} is set to {show_amount(new.current)} of {show_amount(new.maximum)}")
    health.check_fall(table, who, "The GM’s ruling")


def set_round(table: Table, typed: str) -> None:
    if not table.scene.round:
        raise Refused("There are no rounds until a fight starts.")
    table.scene.round = whole_number(typed, "The round", 1, limits.ROUND)
    table.say(f"The round is set to {table.scene.round}.", override=True)


def strike_down(table: Table, who: Character) -> None:
    if who.is_down:
        raise Refused(f"{who} is already {who.status}.")
    if who.is_hero:
        unfolding.lose_for_good(table, who, override=True)
    else:
        health.defeat(table, who, override=True)


def revive(table: Table, who: Character) -> None:
    """Back on their feet, with at least 1 HP in each of their suits."""
    if not who.is_down:
        hint = " Stabilize them instead." if who.is_unfolding else ""
        raise Refused(f"{who} is neither Unfolded nor defeated.{hint}")
    suits = table.health(who)
    if who.is_hero or not any(hp.sheet for hp in suits):
        table.set_health(who, (hp.steadied(healed=True) for hp in suits))
    else:
        table.set_health(
            who, (HP(max(hp.current, min(hp.sheet, ONE)), hp.sheet, hp.sheet) for hp in suits)
        )
    who.status = Character.ACTIVE
    table.say(f"{who} is revived.", who, topic="unfolding" if who.is_hero else "", override=True)
    if who.is_hero:
        scars.record(table, who, who.target, "revived", f"{who} is revived by the GM.")
    turns.join(table, who)
    if who in table.order and table.scene.round and not who.target:
        targets.provide(table, who)


def _say(table: Table, who: Character, what: str) -> None:
    table.say(f"{who}’s {what}.", who, override=True, secret=not who.is_hero)
