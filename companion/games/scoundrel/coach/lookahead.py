"""Settling a close call: deal sample rooms after each way out, and let the network rate those."""

from functools import cache, lru_cache
from random import Random
from statistics import fmean

from companion.games.scoundrel.coach import network
from companion.games.scoundrel.coach.prospects import Rated, prospects
from companion.games.scoundrel.rooms import Position, Way
from companion.games.scoundrel.rules import ROOM, Variant

CLOSE = 0.02  # an option further behind the best is seldom the better one
RIVALS = 3
SAFE = 0.98  # above this chance, too little is at stake
SAMPLES = 36  # rooms dealt, at most
TRUST = 0.3  # the share of the network's first estimate in the second


def best(position: Position, rated: list[Rated], variant: Variant) -> Way | None:
    """The options come with the network's estimates, best first."""
    top, favourite = rated[0]
    # Twin monsters make twin options, with one estimate.
    rivals = list({chance: way for chance, way in rated if chance > top - CLOSE}.items())[:RIVALS]
    if len(rivals) == 1 or top > SAFE:
        return favourite
    deals = list(map(position.reordered, _orders(position.hidden)))

    def second_thought(rival: Rated) -> float:
        chance, way = rival
        ahead = fmean(_chance(deal.after(way), variant) for deal in deals)
        return TRUST * chance + (1 - TRUST) * ahead

    return max(rivals, key=second_thought)[1]


@cache
def _orders(cards: int) -> list[list[int]]:
    """Always the same ones. A shuffle is cut into rooms, so that cards come up about equally."""
    rng, rooms = Random(cards), cards // ROOM
    shuffles = [sorted(range(cards), key=lambda _: rng.random()) for _ in range(SAMPLES // rooms)]
    cuts = range(0, rooms * ROOM, ROOM)
    return [order[cut:] + order[:cut] for order in shuffles for cut in cuts]


@lru_cache(maxsize=500)  # the hints within one room deal the same samples
def _chance(position: Position, variant: Variant) -> float:
    outlook = set(prospects(position, position.options(variant)))
    return max(map(network.shipped().chance, outlook), default=0)
