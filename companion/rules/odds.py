"""Exact chances, as fractions."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, prod

from companion.cards import DECK, Card, Suit
from companion.rules.draws import Advantage, Outcome, outcome_of
from companion.rules.scars import UNFOLDING_TURNS

Helping = tuple[int, Sequence[Card]]  # how many cards a helper draws, and from which deck


def at_least(needed: int, good: int, drawn: int, deck: int) -> Fraction:
    hits = range(needed, drawn + 1)
    ways = sum(comb(good, hit) * comb(deck - good, drawn - hit) for hit in hits)
    return Fraction(ways, comb(deck, drawn))


def of_draw(
    count: int,
    target: Card,
    least: Outcome = Outcome.PARTIAL,
    advantage: Advantage = Advantage.EVEN,
    deck: Sequence[Card] = DECK,
) -> Fraction:
    """That `count` cards, the extra one for Upper or Lower Hand included, do at least so well."""
    good = sum(outcome_of(card, target) >= least for card in deck)
    return at_least(2 if advantage is Advantage.LOWER else 1, good, count, len(deck))


def of_meeting_a_scar(scars: int, count: int, deck: int = len(DECK)) -> Fraction:
    return at_least(1, scars, count, deck)


def of_four_suits(deck: Sequence[Card] = DECK) -> Fraction:
    ways = prod(sum(card.suit is suit for card in deck) for suit in Suit)
    return Fraction(ways, comb(len(deck), len(Suit)))


def of_medicine(helpers: Sequence[Helping], open_suits: Collection[Suit] = tuple(Suit)) -> Fraction:
    """That one of the suits still open is in every draw, by inclusion and exclusion."""
    chance = Fraction(0)
    for suits in _subsets(open_suits):
        if suits:
            chance -= (-1) ** len(suits) * prod(_of_holding(suits, *each) for each in helpers)
    return chance


def of_surviving(helpers: Sequence[Helping]) -> Fraction:
    """Over a whole Unfolding: an attempt after each turn but the last, then the turn-over."""
    attempt = of_medicine(helpers) if helpers else Fraction(0)
    return 1 - (1 - attempt) ** (UNFOLDING_TURNS - 1) * (1 - of_four_suits())


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    whole = round(chance * 100)
    if whole == 100 and chance < 1:
        return ">99%"
    return "<1%" if whole == 0 and chance else f"{whole}%"


def _of_holding(suits: Collection[Suit], count: int, deck: Sequence[Card]) -> Fraction:
    sizes = [sum(card.suit is suit for card in deck) for suit in Suit]
    ways = sum(
        (-1) ** len(missing) * comb(len(deck) - sum(sizes[suit] for suit in missing), count)
        for missing in _subsets(suits)
    )
    return Fraction(ways, comb(len(deck), count))


def _subsets(suits: Collection[Suit]) -> Iterable[tuple[Suit, ...]]:
    return (some for size in range(len(suits) + 1) for some in combinations(suits, size))
