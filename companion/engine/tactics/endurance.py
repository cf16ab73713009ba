"""How long a character can be expected to stay up, and what a blow takes off that.

Wear is what makes this more than a sum of HP: one empty suit is a slow death, and further blows
to that suit are wasted.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, sqrt
from random import Random

from companion.cards import DECK, Card, Suit
from companion.rules import attacks, draws, health
from companion.rules.amounts import Amounts
from companion.rules.health import HP
from companion.rules.house import HouseRules

Health = tuple[HP, ...]

_HANDS = 3  # each in all four suits, to stand for every hit
_WASTE = 1.5  # blows fall unevenly, so emptying every suit takes longer than the sum says


@lru_cache(maxsize=4096)
def endurance(suits: Health, hero: bool) -> float:
    """The root of the rounds left while losing ½ in each suit a round. Being a root, it makes
    the last HP count for most, so that a foe who is nearly down gets finished."""
    if health.downfall(suits, hero):
        return 0
    held = [hp for hp in suits if hp.sheet]
    left = [hp.current for hp in held]
    by_blows = _WASTE * (max(left) * len(held) + sum(left)) / (2 * len(Suit))
    by_wear = min(hp.current + hp.maximum for hp in held)
    return sqrt(1 / hypot(1 / by_blows, 1 / by_wear))


@lru_cache(maxsize=16_384)
def lost(suits: Health, hero: bool, blows: tuple[Amounts, ...], spill: bool) -> float:
    """To one of these blows, on average."""
    whole = hero or all(hp.sheet for hp in suits)
    landed: Sequence[Amounts] = blows if whole else [health.landing(suits, blow) for blow in blows]
    if spill and not hero:
        landed = [health.spilled(suits, blow) for blow in landed]
    after = sum(endurance(tuple(map(HP.hurt, suits, blow)), hero) for blow in landed)
    return endurance(suits, hero) - after / len(blows)


def gained(suits: Health, hero: bool, amounts: Amounts) -> float:
    return endurance(tuple(map(HP.healed, suits, amounts)), hero) - endurance(suits, hero)


@lru_cache(maxsize=1024)
def typical_hits(kept: int, armor: int, house: HouseRules, extra: Amounts) -> tuple[Amounts, ...]:
    house = house._replace(criticals=False)  # they would count for every one of these draws
    return tuple(attacks.damage(draw, armor, house, extra) for draw in _typical_draws(kept))


@lru_cache
def _typical_draws(kept: int) -> list[draws.Draw]:
    """Each is against its own first card, so it is a hit."""
    rng = Random(kept)
    hands = [rng.sample(DECK, kept) for _ in range(_HANDS)]
    turned = (
        tuple(Card(card.rank, Suit((card.suit + turn) % len(Suit))) for card in hand)
        for hand in hands
        for turn in Suit
    )
    return [draws.Draw(hand, hand[0]) for hand in turned]
