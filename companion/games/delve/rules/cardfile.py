"""Reads a card file, and refuses a bad one with the card and the field named."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion import STATIC
from companion.errors import Refused

from .cards import DUNGEON_KINDS, WORDING, Card, Do, Kind, Pay
from .game import BOSS_DEPTH, ROOMS, STARTING_CARDS

ART_FILE = STATIC / "delve" / "art.svg"

Faults = Iterator[tuple[str, str]]  # the field, and what is wrong with it

_HELD = {"copies", "movement", "strength", "gold", "sword", "played"}
_MET = {"copies", "gold", "trophy", "costs", "revealed", "removed"}
FIELDS = {
    Kind.STARTER: _HELD,
    Kind.TOOL: {"played"},
    Kind.ITEM: _HELD | {"costs"},
    Kind.MONSTER: _MET | {"boss"},
    Kind.OBSTACLE: _MET | {"impassable"},
    Kind.CURSE: {"copies", "gold"},
}
PAYS = {
    Kind.ITEM: (Pay.ENERGY, Pay.LOCK),
    Kind.MONSTER: (Pay.STRENGTH,),
    Kind.OBSTACLE: tuple(Pay),
}
LARGEST = 20


def read_cards(path: Path) -> dict[str, Card]:
    try:
        return _cards(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, Refused) as error:
        raise Refused(f"The card file {path.name} cannot be used. {error}") from error


def _cards(document: dict[str, Any]) -> dict[str, Card]:
    entries = document.get("card")
    if set(document) != {"card"} or not isinstance(entries, list):
        raise Refused("It must hold [[card]] tables and nothing else.")
    cards: dict[str, Card] = {}
    for number, entry in enumerate(entries, 1):
        card = _card(entry, number)
        if card.name in cards:
            raise Refused(f"Card “{card.name}”, field “name”: another card has that name.")
        cards[card.name] = card
    _check_set(list(cards.values()))
    return cards


def _card(entry: Any, number: int) -> Card:
    from pydantic import TypeAdapter, ValidationError  # too slow to import at start-up

    try:
        # Strict JSON takes "draw" for an enum, but neither "3" nor true for a number.
        card = TypeAdapter(Card).validate_json(json.dumps(entry, default=str), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        unknown = first["type"] == "unexpected_keyword_argument"
        field = ".".join(part for part in first["loc"] if isinstance(part, str)) or "card"
        fault = field, "there is no such field" if unknown else first["msg"]
    else:
        faults = [*_field_faults(card, entry), *_cost_faults(card), *_effect_faults(card)]
        if not faults:
            return card
        fault = faults[0]
    name = isinstance(entry, dict) and entry.get("name")
    raise Refused(f"Card {f'“{name}”' if name else number}, field “{fault[0]}”: {fault[1]}.")


def _field_faults(card: Card, entry: dict[str, Any]) -> Faults:
    if not 1 <= len(card.name) <= 30 or " ".join(card.name.split()) != card.name:
        yield "name", "it takes 1 to 30 characters, with single spaces between words"
    if card.art not in re.findall(r'<symbol id="([^"]+)"', ART_FILE.read_text(encoding="utf-8")):
        yield "art", f"{ART_FILE.name} has no picture called “{card.art}”"
    for field in sorted(entry.keys() - {"name", "kind", "art"} - FIELDS[card.kind]):
        yield field, f"{card.kind}s cannot have it"
    ranges = {"copies": (1, LARGEST), "movement": (0, LARGEST), "strength": (0, LARGEST)}
    ranges["gold"] = (-LARGEST, 0) if card.kind is Kind.CURSE else (0, LARGEST)
    for field, (least, most) in ranges.items():
        if not least <= getattr(card, field) <= most:
            yield field, f"it must be from {least} to {most}"
    if card.gold and "trophy" in FIELDS[card.kind] and not card.trophy:
        yield "gold", "nobody could score it without trophy = true"


def _cost_faults(card: Card) -> Faults:
    if card.kind in DUNGEON_KINDS and not card.costs:
        yield "costs", "a dungeon card needs a way to be removed"
    if card.kind is not Kind.OBSTACLE and len(card.costs) > 1:
        yield "costs", "only obstacles have more than one"
    for cost in card.costs:
        if cost.pay not in PAYS.get(card.kind, ()):
            yield "costs", f"{card.kind}s cannot cost {cost.pay}"
        yield from _amount_faults("costs", cost.amount, countable=cost.pay is not Pay.LOCK)


def _effect_faults(card: Card) -> Faults:
    if card.kind is Kind.TOOL and not card.played:
        yield "played", "a tool needs an effect"
    for field in ("played", "revealed", "removed"):
        for effect in getattr(card, field):
            if effect.do is Do.KEY and field != "played":
                yield field, "only a played card can be a Key"
            if effect.do is Do.ALERT and (field, card.kind) != ("revealed", Kind.MONSTER):
                yield field, "only a monster being revealed can be alert"
            yield from _amount_faults(field, effect.amount, countable=bool(WORDING[effect.do][1]))


def _amount_faults(field: str, amount: int, countable: bool) -> Faults:
    if not 1 <= amount <= (LARGEST if countable else 1):
        yield f"{field}.amount", f"it must be from 1 to {LARGEST}" if countable else "leave it out"


def _check_set(cards: list[Card]) -> None:
    starters = sum(card.copies for card in cards if card.kind is Kind.STARTER)
    if starters != STARTING_CARDS:
        raise Refused(f"The starters' “copies” must add up to {STARTING_CARDS}, not {starters}.")
    bosses = [card.name for card in cards for _ in range(card.copies) if card.boss]
    if len(bosses) != 1:
        raise Refused(f"Exactly one card must have “boss”; found {', '.join(bosses) or 'none'}.")
    curses = [card.name for card in cards if card.kind is Kind.CURSE]
    if len(curses) > 1:
        raise Refused(f"Only one card can be the curse; found {', '.join(curses)}.")
    for card in cards:
        if not curses and any(effect.do is Do.CURSE for effect in card.effects):
            raise Refused(f"Card “{card.name}” gives a curse, but no card has that “kind”.")
    dungeon = sum(card.copies for card in cards if card.kind in DUNGEON_KINDS)
    if dungeon < ROOMS + BOSS_DEPTH:
        raise Refused(f"The dungeon needs at least {ROOMS + BOSS_DEPTH} cards, not {dungeon}.")
