"""Reading, printing and saying the words, names and numbers that effects share."""

import difflib
import re
from collections.abc import Sequence

from companion import limits
from companion.cards import Suit
from companion.errors import Refused
from companion.rules.amounts import Amounts, as_number, parse_amounts, show_amounts
from companion.text.line import Line
from companion.text.words import listed, whole_number

_ALSO = {"attack": "attacks", "save": "saves", "check": "checks", "draw": "draws"}
_ALSO |= {"armour": "armor"}


def unexpected(typed: str, wanted: str, options: Sequence[str]) -> Refused:
    if not typed:
        return Refused(f"Expected {wanted}: {listed(options, 'or')}.")
    close = difflib.get_close_matches(typed.lower(), options, 2, 0.7)
    hint = f"{listed(close, 'or')}?" if close else f"It could be {listed(options, 'or')}."
    return Refused(f"“{typed}” is not {wanted}. {hint}")


def read_word(line: Line, wanted: str, options: Sequence[str]) -> str:
    word = line.peek()
    known = word if word in options else _ALSO.get(word, word)
    if known not in options:
        raise unexpected(word or line.text, wanted, options)
    line.word("")
    return known


def read_name(line: Line, wanted: str) -> str:
    name = line.phrase().strip()
    if not name:
        raise Refused(f"Expected the name of {wanted}.")
    if len(name) > limits.NAME or ('"' in name and "”" in name):
        raise Refused(f"“{name}” cannot be the name of {wanted}.")
    return name


def read_cards(text: str) -> int:
    return whole_number(text, "A change", -limits.CARDS_IN_A_DRAW, limits.CARDS_IN_A_DRAW)


def read_amounts(text: str) -> Amounts:
    amounts = parse_amounts(text)
    not_zero(sum(amounts))
    return amounts


def not_zero(amount: int) -> int:
    if not amount:
        raise Refused("“0” would change nothing. Give an amount of ½ or more.")
    return amount


def quoted(text: str) -> str:
    return f"“{text}”" if '"' in text else f'"{text}"'


def as_typed(name: str) -> str:
    """In quotes if any of it could be taken for a part of the rule."""
    plain = re.fullmatch(r"\w[\w’' .-]*(?<!\.)", name) and not re.search(
        r"(?i)^me\b|\bx ?[0-9]+$", name
    )
    return name if plain else quoted(name)


def typed_amounts(amounts: Amounts) -> str:
    by_suit = zip(Suit, amounts, strict=True)
    return " ".join(f"{as_number(n)}{suit.letter.lower()}" for suit, n in by_suit if n)


def said_amounts(amounts: Amounts) -> str:
    return listed(show_amounts(amounts).split(", "))


def spaced(*parts: object) -> str:
    return " ".join(filter(None, map(str, parts)))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
