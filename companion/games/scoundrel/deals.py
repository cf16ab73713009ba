"""Where the 44 cards come from: a number, a date, or someone's typing."""

import re
import secrets
from collections import Counter
from datetime import date
from hashlib import sha256

from companion.cards import Card, parse_cards, show
from companion.errors import Refused
from companion.games.scoundrel.rules import CARDS, Game, Variant
from companion.games.scoundrel.solver import Verdict, solve

Deal = tuple[Card, ...]

LAST_NUMBER = 999_999_999
LAST_RANDOM = 999_999  # short enough to say across a table, and never a date
_VERDICT = re.compile(r"\b(un)?winnable\b", re.IGNORECASE)


def numbered(number: int) -> Deal:
    """People share these numbers, so this order must never change."""
    return tuple(
        sorted(CARDS, key=lambda c: sha256(f"scoundrel {number} {c.code}".encode()).digest())
    )


def number_of_the_day(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def random_number() -> int:
    return 1 + secrets.randbelow(LAST_RANDOM)


def winnable_number(variant: Variant) -> int:
    """A deal that the solver wins at once. Nearly all are, so this takes a try or two."""
    while True:
        number = random_number()
        if solve(Game.deal(numbered(number), variant), budget=2_000).verdict is Verdict.WINNABLE:
            return number


def parse(text: str) -> Deal:
    """A whole deal, top card first. Quotes and a verdict beside it are passed over."""
    cards = parse_cards(_VERDICT.sub(" ", text).replace('"', " "))
    faults = {
        "Not used in Scoundrel": [card for card in dict.fromkeys(cards) if card not in CARDS],
        "More than once": [card for card, count in Counter(cards).items() if count > 1],
        "Missing": [card for card in CARDS if card not in cards],
    }
    if found := [f"{fault}: {show(which)}." for fault, which in faults.items() if which]:
        raise Refused(" ".join([f"A deal is 44 different cards; this has {len(cards)}.", *found]))
    return cards


def codes(deal: Deal) -> str:
    return " ".join(card.code for card in deal)
