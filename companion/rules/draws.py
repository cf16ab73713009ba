"""Drawing cards against a Target Card."""

from collections.abc import Sequence
from enum import Enum, IntEnum
from functools import cache
from typing import NamedTuple

from companion.cards import DECK, RANKS, Card
from companion.errors import Refused
from companion.rules.house import HouseRules
from companion.text.words import counted


class Outcome(IntEnum):
    FAILURE = 0
    PARTIAL = 1
    FULL = 2
    CRITICAL = 3
    PERFECT = 4

    def __str__(self) -> str:
        return f"{self.name.title()} Success" if self else "Failure"


class Advantage(Enum):
    EVEN = ""
    UPPER = "Upper Hand"
    LOWER = "Lower Hand"

    @classmethod
    def of(cls, upper: bool, lower: bool) -> "Advantage":
        if upper == lower:
            return cls.EVEN
        return cls.UPPER if upper else cls.LOWER


@cache
def distance(rank: int, other: int) -> int:
    """The Draw Range: ranks stand in a circle, with the Ace between King and 2."""
    apart = abs(rank - other)
    return min(apart, len(RANKS) - apart)


def outcome_of(card: Card, target: Card) -> Outcome:
    apart = distance(card.rank, target.rank)
    if apart == 0:
        return Outcome.PERFECT if card == target else Outcome.CRITICAL
    if apart <= 2:
        return Outcome.FULL
    return Outcome.PARTIAL if apart == 3 else Outcome.FAILURE


def least_to_resist(house: HouseRules) -> Outcome:
    return Outcome.PARTIAL if house.partial_resists else Outcome.FULL


def succeeding_ranks(target: Card, least: Outcome) -> list[int]:
    """In the order of the circle, with the target's own rank in the middle."""
    reach = 3 if least is Outcome.PARTIAL else 2
    return [RANKS[(target.rank - 2 + step) % len(RANKS)] for step in range(-reach, reach + 1)]


def cards_to_draw(modifier: int, advantage: Advantage) -> int:
    return max(1, modifier) + (advantage is not Advantage.EVEN)


@cache
def action_deck(own_target: Card | None) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card != own_target)


def check_drawn(cards: Sequence[Card], count: int, own_target: Card | None) -> None:
    """Refuse real cards that cannot have come out of an Action Deck."""
    for card in cards:
        if cards.count(card) > 1:
            raise Refused(f"{card} is there twice, and a deck has only one.")
        if card == own_target:
            raise Refused(f"{card} is their own Target Card: it is on the table, not in the deck.")
    if len(cards) != count:
        raise Refused(f"This draw takes {counted(count, 'card')}, not {len(cards)}.")


class Draw(NamedTuple):
    kept: tuple[Card, ...]
    target: Card
    thrown_out: Card | None = None

    def remoteness(self, card: Card) -> tuple[int, bool]:
        return distance(card.rank, self.target.rank), card != self.target

    @property
    def closest(self) -> Card:
        return min(self.kept, key=self.remoteness)

    @property
    def range(self) -> int:
        return distance(self.closest.rank, self.target.rank)

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.closest, self.target)

    def with_trick(self, own_target: Card) -> "Draw":
        """The hero's Target Card in place of the furthest. A card thrown out stays out."""
        kept = list(self.kept)
        kept[kept.index(max(kept, key=self.remoteness))] = own_target
        return self._replace(kept=tuple(kept))


def resolve(cards: Sequence[Card], target: Card, advantage: Advantage = Advantage.EVEN) -> Draw:
    draw = Draw(tuple(cards), target)
    if advantage is not Advantage.LOWER:
        return draw
    return Draw(tuple(card for card in cards if card != draw.closest), target, draw.closest)
