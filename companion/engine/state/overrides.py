"""The GM's last word on any number."""

from collections.abc import Sequence

from companion import limits
from companion.cards import Suit
from companion.engine.fight import target_cards, turn_order
from companion.engine.journal.kinds import Kind
from companion.engine.powers import phases
from companion.engine.state import health, scars, unfolding
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Sheet
from companion.rules import sheets
from companion.rules.amounts import ONE, parse_amount, show_amount
from companion.rules.health import HP
from companion.rules.scars import UNFOLDING_TURNS
from companion.text.line import match, match_older_first
from companion.text.words import listed, whole_number

_RANGES = dict.fromkeys(sheets.DRAWN, (0, limits.SHEET_NUMBER)) | {
    "level": (1, limits.LEVEL),
    "jokers": (0, limits.JOKERS),
    "unfolding": (0, UNFOLDING_TURNS - 1),
    "tricks": (0, 1),
}
NUMBERS = [*_RANGES, "armor"]
_LATER = ["speed", "reach", "temper", "morale"]  # a prefix of one of the others keeps its meaning
_RANGES["speed"] = (0, limits.ZONES)
_WORDS = {
    "reach": sheets.REACHES,
    "temper": (*sheets.TEMPERS, "none"),
    "morale": (*sheets.MORALES,),
}


def field_named(typed: str) -> str:
    fields = {each: each for each in (*NUMBERS, *sheets.SUITS, *_LATER)}
    return match_older_first(typed, fields, _LATER, "No number called")


def set_on_sheet(sheet: Sheet, field: str, typed: str) -> object:
    """A field that a character and a bestiary entry both have. Returns the value, to be shown."""
    if field == "armor":
        sheet.armor = parse_amount(typed)
        return show_amount(sheet.armor)
    if field in _WORDS:
        word = _word(typed, _WORDS[field], field)
        setattr(sheet, field, word.replace("none", ""))
        return word
    if field == "attack" and typed.isalpha():
        sheet.attack_with = _word(typed, (*sheets.ATTRIBUTES, *sheets.SKILLS), "attribute or skill")
        return sheet.attack_with.title()
    value = whole_number(typed, field.title(), *_RANGES[field])
    if field in sheets.SKILLS:
        sheet.bonuses = {**sheet.bonuses, field: value - sheet.modifier(sheets.SKILLS[field])}
    else:
        setattr(sheet, field, value)
    if field == "attack":
        sheet.attack_with = ""
    return value


def _word(typed: str, words: Sequence[str], what: str) -> str:
    options = f"The {what} is {listed(words, 'or')}."
    if not typed:
        raise Refused(options)
    try:
        return match(typed, {word: word for word in words}, f"No {what} called")
    except Refused as refusal:
        raise Refused(f"{refusal} {options}") from None


def set_number(table: Table, who: Character, field: str, typed: str) -> None:
    if field == "morale" and who.is_hero:
        raise Refused(f"Only enemies and allies have morale, and {who} is a hero.")
    if field not in ("jokers", "unfolding", "tricks"):
        called = field if field == "armor" else field.title()
        _say(table, who, f"{called} is set to {set_on_sheet(who, field, typed)}")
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
    else:
        who.jokers = value
    _say(table, who, f"{field.title()} is set to {value}")


def set_hp(table: Table, who: Character, suit: Suit, part: str, halves: int) -> None:
    """`part` is one of HP's fields. The other two give way as far as they must."""
    before = table.health(who)
    old = before[suit]
    at = HP._fields.index(part)
    new = HP._make(
        [*(min(n, halves) for n in old[:at]), halves, *(max(n, halves) for n in old[at + 1 :])]
    )
    if part == "current" and halves > old.maximum:
        raise Refused(f"{who}’s {suit} maximum is {show_amount(old.maximum)}. Raise that first.")
    health.change_suit(table, who, suit, new)
    _say(table, who, f"{suit} is set to {show_amount(new.current)} of {show_amount(new.maximum)}")
    if who.status == Character.ACTIVE:
        phases.after_a_loss(table, who, before)
    health.check_fall(table, who, "The GM’s ruling")


def set_round(table: Table, typed: str) -> None:
    if not table.scene.round:
        raise Refused("There are no rounds until a fight starts.")
    table.scene.round = whole_number(typed, "The round", 1, limits.ROUND)
    table.say(Kind.TURNS, "The round is set to {round}.", round=table.scene.round, override=True)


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
    stand_up(table, who)


def stand_up(table: Table, who: Character, in_place: bool = False) -> None:
    who.status, who.fled = Character.ACTIVE, False
    kind = Kind.REVIVAL if who.is_hero else Kind.RECOVERY
    table.say(kind, "{who} is revived.", who=who, override=True)
    if who.is_hero:
        scars.record(table, who, who.target, "revived", f"{who} is revived by the GM.")
    if not in_place:
        turn_order.join(table, who)
    if who in table.order and table.scene.round and not who.target:
        target_cards.provide(table, who)


def _say(table: Table, who: Character, what: str) -> None:
    table.say(Kind.NUMBER_SET, "{who}’s {what}.", who=who, what=what, override=True)
