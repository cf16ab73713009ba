"""A roster's columns: what each may be headed, and how its cells are read."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from companion import limits
from companion.cards import DECK, Card, find_suit, parse_card, plain
from companion.errors import Refused
from companion.rules import sheets
from companion.rules.amounts import parse_amount, parse_amounts
from companion.rules.costs import parse_cost
from companion.rules.powers.parser import parse_rule
from companion.rules.scars import Severity, parse_severity
from companion.rules.sheets import SUITS
from companion.text import markdown
from companion.text.words import fold, listed, loose, tidy, whole_number

Cells = dict[str, Any]  # by column; an empty cell is left out

REQUIRED = ["name", *SUITS]
HEROES_ONLY = (
    *("player", "pronouns", "role", "scars", "materials", "finish", "knack", "weapon"),
    *("weapon power", "gear", "things", "gm notes", "status", "gains", "fatal loss"),
)
_NOT_FIELDS = ("kind", "scars", "status", "things", "gains", "fatal loss", *sheets.SKILLS)
POWER_PARTS = ("name", "cost", "rule", "effect")
_NOTHING = ("-", "–", "—", "none", "n/a")
_MODIFIERS = (*sheets.ATTRIBUTES, *sheets.SKILLS)
_ALIASES = {
    "character": "name",
    "character name": "name",
    "player name": "player",
    "type": "kind",
    "lvl": "level",
    "int": "intelligence",
    "atk": "attack",
    "att": "attack",
    "armour": "armor",
    "fin": "finesse",
    "weapon modifier": "attack with",
    "things carried": "things",
    "items": "things",
    "weapon reach": "reach",
    "gm’s notes": "gm notes",
    "gm's notes": "gm notes",
}


def _line(text: str, most: int = limits.NAME) -> str:
    return _text(tidy(text), most)


def _text(text: str, most: int = limits.TEXT) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if len(text) > most:
        raise Refused(f"This is {len(text):,} characters long, and the limit is {most:,}.")
    markdown.require_few_cells(text)
    return text


def _one_of(options: Iterable[str], text: str) -> str:
    for option in options:
        if fold(option) == fold(text):
            return option
    raise Refused(f"This must be {listed(options, 'or')}, not “{text}”.")


def _role(text: str) -> str:
    """By its name, its suit, or both."""
    for role, suit in sheets.ROLES.items():
        words = set(re.findall(r"[♠♦♣♥]|[^\s♠♦♣♥():,/-]+", plain(text)))
        if words and all(word == role.lower() or find_suit(word) is suit for word in words):
            return role
    return _one_of(sheets.ROLES, text)


def _finish(text: str) -> str:
    """“Matte (Athletics)” too."""
    named = [f for f, skill in sheets.FINISHES.items() if fold(text) == fold(f"{f} ({skill})")]
    return named[0] if named else _one_of(sheets.FINISHES, text)


def _materials(text: str) -> str:
    _line(sheets.without_skills(text)[0], limits.LINE)
    return tidy(text)


def _attack(text: str) -> int | str:
    return fold(text) if fold(text) in _MODIFIERS else _number(text)


def _scars(text: str) -> dict[Card, Severity]:
    scars: dict[Card, Severity] = {}
    for scar in filter(str.strip, re.split(r"[;,\n]", text)):
        words = re.findall(r"[^\s:=()\-–—]+", scar)
        if len(words) != 2:
            raise Refused(f"“{scar.strip()}” is not a scar. Write them as KS major; 4H minor.")
        card, severity = parse_card(words[0]), parse_severity(words[1])
        scars[card] = max(severity, scars.get(card, severity))
    return scars


def _gains(text: str) -> dict[str, str]:
    gains = {}
    for line in filter(str.strip, text.splitlines()):
        level, _, gain = line.partition(":")
        level = fold(level).removeprefix("level")
        number = whole_number(level, "The level before each line’s colon", 2, limits.LEVEL)
        gains[str(number)] = _line(gain, limits.GAIN)
    return gains


def _things(text: str) -> dict[str, int]:
    things, spellings = dict[str, int](), dict[str, str]()
    for line in filter(str.strip, text.splitlines()):
        several = re.fullmatch(r"(.+) [x×] ?([0-9]+)", tidy(line))
        name, count = several.groups() if several else (line, "1")
        name = spellings.setdefault(loose(name), _line(name))
        things[name] = things.get(name, 0) + whole_number(count, "A count", 1, limits.ITEM_COUNT)
        if len(things) > limits.ITEMS:
            raise Refused(f"There is room for {limits.ITEMS} things on a sheet at most.")
    return things


def _cost(text: str) -> str:
    cost = parse_cost(_line(text, limits.LINE))
    return str(cost) if cost.size else ""


def _rule(text: str) -> str:
    return str(parse_rule(text))


def power_column(number: int, part: str) -> str:
    return f"power {number} {part}".removesuffix(" name")


_number = partial(whole_number, what="This", least=0, most=limits.SHEET_NUMBER)
_long_line = partial(_line, most=limits.LINE)

# In the order of an export. A skill's cell is the whole number drawn, attribute included.
READERS: dict[str, Callable[[str], Any]] = {
    "name": _line,
    "kind": partial(_one_of, ["hero", "enemy"]),
    "player": _line,
    "pronouns": _line,
    "role": _role,
    "level": partial(whole_number, what="This", least=1, most=limits.LEVEL),
    **dict.fromkeys(SUITS, parse_amount),
    **dict.fromkeys(sheets.DRAWN, _number),
    "attack": _attack,
    "armor": parse_amount,
    "scars": _scars,
    "notes": _text,
    "materials": _materials,
    "finish": _finish,
    "knack": _long_line,
    "weapon": _long_line,
    "attack with": partial(_one_of, _MODIFIERS),
    "reach": partial(_one_of, sheets.REACHES),
    "weapon power": _line,
    "speed": partial(whole_number, what="This", least=0, most=limits.ZONES),
    "temper": partial(_one_of, sheets.TEMPERS),
    "gear": _text,
    "things": _things,
    "gm notes": _text,
    "status": partial(_one_of, ["active", "retired", "unfolded"]),
    "gains": _gains,
    "fatal loss": parse_amounts,
}
# These are exported only where someone has something in them.
STORIES = {f"story {card.code}": card for card in DECK}
OPTIONAL: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(STORIES, _text),
    **{
        power_column(number, part): reader
        for number in range(1, limits.POWERS + 1)
        for part, reader in zip(POWER_PARTS, (_line, _cost, _rule, _text), strict=True)
    },
}


def read_cell(column: str, text: str) -> Any:
    """The empty string for a cell that says nothing."""
    reader = READERS.get(column) or OPTIONAL[column]
    free_text = reader in (_line, _long_line, _text, _materials)
    return "" if not free_text and says_nothing(text) else reader(text)


def says_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def plain_values(cells: Cells) -> dict[str, Any]:
    """The cells that are each one field of a sheet, by column."""
    skipped = (*_NOT_FIELDS, *(HEROES_ONLY if cells["kind"] == "enemy" else ()))
    return {c: cells[c] for c in READERS if c in cells and c not in skipped}


def powers_in(cells: Cells) -> dict[int, dict[str, str]]:
    """By their columns' number, each with the parts that are filled in. Dashes are no power."""
    powers: dict[int, dict[str, str]] = {}
    for column, value in cells.items():
        if column.startswith("power "):
            _, number, *part = column.split()
            powers.setdefault(int(number), {})[part[0] if part else "name"] = value
    return {n: p for n, p in sorted(powers.items()) if not all(map(says_nothing, p.values()))}


def column_for(heading: str) -> str | None:
    """By its name, a usual short form, or three letters or more of the name."""
    name = " ".join(re.findall(r"[^\s_.:*()\-]+", plain(heading[: limits.LINE])))
    suit = find_suit(re.sub(r"\b(hp|max)\b", "", name))
    if suit is not None:
        return suit.word
    if power := re.fullmatch(r"power ?([0-9]{1,2})? ?(name|cost|rule|effect)?", name):
        name = power_column(int(power[1] or 1), power[2] or "name")
    elif story := re.fullmatch(r"story ?(\w+[♠♦♣♥]?)", name):
        name = next((c for c, card in STORIES.items() if story[1].upper() in _spellings(card)), "")
    for spelt in (name, *(c for c in READERS if c.replace(" ", "") == name)):
        if spelt in READERS or spelt in OPTIONAL or spelt in _ALIASES:
            return _ALIASES.get(spelt, spelt)
    begun = [c for c in READERS if len(name) >= 3 and c.startswith(name) and " " not in c]
    return begun[0] if len(begun) == 1 else None


def _spellings(card: Card) -> tuple[str, str]:
    return card.code, str(card)
