"""A playing card, its notation, and a deck."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from companion.errors import Refused


class Suit(IntEnum):
    """In the order of their rank, which is also the order they are shown in."""

    SPADES = 0
    DIAMONDS = 1
    CLUBS = 2
    HEARTS = 3

    @property
    def letter(self) -> str:
        return "SDCH"[self]

    @property
    def symbol(self) -> str:
        return "♠♦♣♥"[self]

    @property
    def word(self) -> str:
        return ("spades", "diamonds", "clubs", "hearts")[self]

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    def __str__(self) -> str:
        return self.symbol


JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
RANK_LABELS = {rank: str(rank) for rank in RANKS} | {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
RANK_WORDS = RANK_LABELS | {JACK: "Jack", QUEEN: "Queen", KING: "King", ACE: "Ace"}


class Card(NamedTuple):
    rank: int
    suit: Suit

    @property
    def label(self) -> str:
        return RANK_LABELS[self.rank]

    @property
    def code(self) -> str:
        """The stored and exported form, such as 10C."""
        return self.label + self.suit.letter

    @property
    def spoken(self) -> str:
        return f"{RANK_WORDS[self.rank]} of {self.suit.word}"

    @property
    def face(self) -> bool:
        return JACK <= self.rank <= KING

    def __str__(self) -> str:
        return self.label + self.suit.symbol


DECK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
BY_CODE = {card.code: card for card in DECK}

_SUITS = {
    spelling: suit
    for suit in Suit
    for spelling in (suit.letter.lower(), suit.symbol, "♤♢♧♡"[suit], suit.word, suit.word[:-1])
}
_RANKS = {label.lower(): rank for rank, label in RANK_LABELS.items()} | {"t": 10}
_CARD = re.compile(r"(10|[2-9tjqka])\s*([sdch♠♦♣♥♤♢♧♡])")


def plain(text: str) -> str:
    """Lower case, without the invisible marks that phones put after a suit."""
    return text.lower().replace("\ufe0f", "").replace("\ufe0e", "").strip()


def find_suit(text: str) -> Suit | None:
    return _SUITS.get(plain(text))


def parse_suit(text: str) -> Suit:
    suit = find_suit(text)
    if suit is None:
        raise Refused(f"“{text}” is not a suit. Type s, d, c or h.")
    return suit


def find_card(text: str) -> Card | None:
    match = _CARD.fullmatch(plain(text))
    return Card(_RANKS[match[1]], _SUITS[match[2]]) if match else None


def parse_card(text: str) -> Card:
    card = find_card(text)
    if card is None:
        raise Refused(f"“{text}” is not a card. Type a rank and a suit, such as 7h, 10s or qd.")
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    """Cards separated by spaces, commas or semicolons, or run together as in 7hqd."""
    spaced = _CARD.sub(r"\1\2 ", plain(text))
    return tuple(parse_card(word) for word in re.split(r"[\s,;]+", spaced) if word)


def show(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
