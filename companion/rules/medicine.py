"""Stabilization: a suit that is in every helper's draw, with Power Cards to fill the gaps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from companion.cards import Card, Suit

Helper = TypeVar("Helper")


def shared_suits(draws: Iterable[Sequence[Card]]) -> list[Suit]:
    held = [{card.suit for card in draw} for draw in draws]
    return [suit for suit in Suit if all(suit in suits for suits in held)]


def rescues(
    draws: Mapping[Helper, Sequence[Card]], face_up: Sequence[Card]
) -> list[dict[Helper, Card]]:
    """For each suit that Power Cards could supply, whose draws they replace. Cheapest first."""
    found = []
    for suit in Suit:
        lacking = [helper for helper, draw in draws.items() if suit not in shared_suits([draw])]
        cards = [card for card in face_up if card.suit is suit]
        if 0 < len(lacking) <= len(cards):
            found.append(dict(zip(lacking, cards, strict=False)))
    return sorted(found, key=len)


def four_suits(cards: Iterable[Card]) -> bool:
    return len({card.suit for card in cards}) == len(Suit)
