"""A roster's columns: what each may be headed, and how its cells are read."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from companion import limits
from companion.cards import Card, find_suit, parse_card, plain
from companion.errors import Refused
from companion.rules import sheets
from companion.rules.amounts import parse_amount
from companion.rules.scars import Severity, parse_severity
from companion.rules.sheets import SUITS
from companion.text.words import fold, listed, tidy, whole_number

REQUIRED = ["name", *SUITS]
_ALIASES = {
    "character": "name",
    "character name": "name",
    "player name": "player",
    "type": "kind",
    "lvl": "level",
    "int": "intelligence",
    "atk": "attack",
    "armour": "armor",
}


def _line(text: str, most: int = limits.NAME) -> str:
    return _text(tidy(text), most)


def _text(text: str, most: int = limits.TEXT) -> str:
    if len(text) > most:
        raise Refused(f"This is {len(text):,} characters long, and the limit is {most:,}.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _one_of(options: Iterable[str], text: str) -> str:
    for option in options:
        if fold(option) == fold(text):
            return option
    raise Refused(f"This must be {listed(options, 'or')}, not “{text}”.")


def _scars(text: str) -> dict[Card, Severity]:
    scars: dict[Card, Severity] = {}
    for scar in filter(str.strip, re.split(r"[;,\n]", text)):
        words = re.findall(r"[^\s:=()]+", scar)
        if len(words) != 2:
            raise Refused(f"“{scar.strip()}” is not a scar. Write them as KS major; 4H minor.")
        card, severity = parse_card(words[0]), parse_severity(words[1])
        scars[card] = max(severity, scars.get(card, severity))
    return scars


_number = partial(whole_number, what="This", least=0, most=limits.SHEET_NUMBER)

# In the order of an export. A skill's cell is the whole number drawn, attribute included.
READERS: dict[str, Callable[[str], Any]] = {
    "name": _line,
    "kind": partial(_one_of, ["hero", "enemy"]),
    "player": _line,
    "pronouns": _line,
    "role": partial(_one_of, sheets.ROLES),
    "level": partial(whole_number, what="This", least=1, most=limits.LEVEL),
    **dict.fromkeys(SUITS, parse_amount),
    **dict.fromkeys(sheets.DRAWN, _number),
    "armor": parse_amount,
    "scars": _scars,
    "notes": _text,
}


def column_for(heading: str) -> str | None:
    """By its name, a usual short form, or three letters or more of the name."""
    name = " ".join(re.findall(r"[^\s_.:*()\-]+", plain(heading)))
    suit = find_suit(re.sub(r"\b(hp|max)\b", "", name))
    if suit is not None:
        return suit.word
    if name in READERS or name in _ALIASES:
        return _ALIASES.get(name, name)
    begun = [column for column in READERS if len(name) >= 3 and column.startswith(name)]
    return begun[0] if len(begun) == 1 else None
