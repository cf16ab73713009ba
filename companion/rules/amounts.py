"""Amounts of HP. They are whole numbers of halves everywhere, and never floats."""

import re
from collections.abc import Iterable
from fractions import Fraction

from companion import limits
from companion.cards import Suit, find_suit, plain
from companion.errors import Refused

HALF, ONE = 1, 2
Amounts = tuple[int, ...]  # halves for each suit, in suit order
NOTHING: Amounts = (0, 0, 0, 0)

_DECIMAL = re.compile(r"[0-9]{1,6}([.,][0-9]{0,2})?|[.,][0-9]{1,2}")
_AND_A_HALF = re.compile(r"(?:([0-9]{1,6}) ?)?½|(?:([0-9]{1,6})[ -])?1[/⁄]2")
_BY_SUIT = re.compile(r"[\s,;]*([0-9.½][0-9.,½/⁄]*(?: 1/2| ½)?)\s*([^\s0-9,;.½]+)[\s,;]*")


def parse_amount(text: str) -> int:
    """Halves, from 1.5, 1,5, 1½, ½ or 1/2."""
    typed = text.strip()
    if match := _AND_A_HALF.fullmatch(typed):
        halves = Fraction(int(match[1] or match[2] or 0) * ONE + HALF)
    elif _DECIMAL.fullmatch(typed):
        halves = Fraction(typed.replace(",", ".")) * ONE
    else:
        raise Refused(f"“{text}” is not an amount. Type 0 or more, such as 2, 1.5 or ½.")
    if halves.denominator != 1:
        raise Refused(f"HP goes in steps of ½, and “{text}” does not.")
    if halves > limits.HP:
        raise Refused(f"“{text}” is more than the limit of {show_amount(limits.HP)}.")
    return int(halves)


def parse_amounts(text: str) -> Amounts:
    """From `1.5s 1h`. A suit that is named twice adds up."""
    totals, rest = list(NOTHING), plain(text)
    if not rest:
        raise Refused("Say how much, and in which suit: 1.5s 1h, for example.")
    while rest:
        match = _BY_SUIT.match(rest)
        suit = find_suit(match[2]) if match else None
        if match is None or suit is None:
            raise Refused(f"“{rest.split()[0]}” is not an amount with a suit, such as 1.5s or 2h.")
        totals[suit] = min(totals[suit] + parse_amount(match[1]), limits.HP)
        rest = rest[match.end() :]
    return tuple(totals)


def in_suit(suit: Suit, halves: int) -> Amounts:
    return tuple(halves if each is suit else 0 for each in Suit)


def show_amount(halves: int) -> str:
    whole, half = divmod(halves, ONE)
    return f"{whole or ''}½" if half else str(whole)


def show_amounts(amounts: Iterable[int]) -> str:
    """Spaced, so that 2 ♠ of damage does not read as the card 2♠."""
    parts = [f"{show_amount(n)} {suit}" for suit, n in zip(Suit, amounts, strict=True) if n]
    return ", ".join(parts) or "nothing"


def as_number(halves: int) -> int | float:
    """For JSON and spreadsheets."""
    return halves / ONE if halves % ONE else halves // ONE
