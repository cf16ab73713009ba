"""What something costs in Power Cards, as typed: `♠♠`, `2 red 1 black`, `pair`."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from companion import limits
from companion.cards import Suit, find_suit, plain
from companion.errors import Refused
from companion.text.words import counted, listed

HAND_SIZES = {"straight": 3, "flush": 3, "triple": 3, "pair": 2}
# The narrowest first, which lets a search for a payment fail early.
_KINDS = [*HAND_SIZES, *(suit.symbol for suit in Suit), "red", "black", "any"]
_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(["one", "two", "three", "four", "five", "six", "seven"], 1)
}
_FILLERS = {"card", "cards", "and", "plus", "of", "x", "power", "free", "none", "nothing"}


class Need(NamedTuple):
    """So many cards of a suit, of a colour or of any kind; or one poker hand."""

    kind: str
    size: int

    def __str__(self) -> str:
        if self.kind in HAND_SIZES:
            return "three of a kind" if self.kind == "triple" else f"a {self.kind}"
        if self.kind == "any":
            return f"any {counted(self.size, 'card')}"
        if self.kind in ("red", "black"):
            return f"{self.size} {self.kind}"
        return self.kind * self.size


class Cost(NamedTuple):
    needs: tuple[Need, ...]

    @property
    def size(self) -> int:
        return sum(need.size for need in self.needs)

    def __str__(self) -> str:
        return listed(self.needs) or "free"


@lru_cache(maxsize=256)
def parse_cost(text: str) -> Cost:
    counts = _count_kinds(text)
    if sum(HAND_SIZES.get(kind, 1) * n for kind, n in counts.items()) > limits.CARDS_IN_A_COST:
        raise Refused(f"A cost can be {limits.CARDS_IN_A_COST} cards at most.")
    needs = []
    for kind in _KINDS:
        if kind in HAND_SIZES:
            needs += [Need(kind, HAND_SIZES[kind])] * counts[kind]
        elif counts[kind]:
            needs.append(Need(kind, counts[kind]))
    return Cost(tuple(needs))


def _count_kinds(text: str) -> Counter[str]:
    """A number counts the kind after it, and on its own means any cards."""
    counts: Counter[str] = Counter()
    number = None
    for word in _words(text):
        if word in _NUMBERS or (word.isascii() and word.isdigit()):
            counts["any"] += number or 0
            number = _NUMBERS.get(word) or int(word)
        else:
            for kind in _kinds(word):
                counts[kind] += 1 if number is None else number
                number = None
    counts["any"] += number or 0
    return counts


def _words(text: str) -> list[str]:
    typed = re.sub(r"(three|3) of a kind", "triple", plain(text))
    typed = re.sub(r"\b(two|2) of a kind", "pair", typed)
    typed = re.sub(rf"\bany\s+(?=[0-9]|({'|'.join(_NUMBERS)})\b)", "", typed)
    words = re.findall(r"[0-9]{1,3}|[^\W\d]+|[^\s,;+&×.]", typed)
    return [word for word in words if word not in _FILLERS]


def _kinds(word: str) -> list[str]:
    for kind in (word, word.removesuffix("s"), word.removesuffix("es")):
        if kind in _KINDS:
            return [kind]
    suits = [find_suit(word)] if find_suit(word) is not None else list(map(find_suit, word))
    if None in suits:
        raise Refused(f"“{word}” is not part of a cost. Try ♠♠, 2 red 1 black, any 2 or pair.")
    return [str(suit) for suit in suits]
