"""Who goes first."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from companion.cards import Card

Fighter = TypeVar("Fighter")


def height(card: Card | None) -> tuple[int, int]:
    """Ace is high, equal ranks go by suit, and no card at all is lowest."""
    return (card.rank, -card.suit) if card else (0, 0)


def line_up(
    heroes: Sequence[Fighter], enemies: Sequence[Fighter], card: Callable[[Fighter], Card | None]
) -> list[Fighter]:
    """The side with the highest card first, the heroes on a tie; each side from high to low."""
    sides = [
        sorted(side, key=lambda fighter: height(card(fighter)), reverse=True)
        for side in (heroes, enemies)
        if side
    ]
    sides.sort(key=lambda side: height(card(side[0])), reverse=True)
    return [fighter for side in sides for fighter in side]
