"""With few cards unseen: try each way out against the orders they could lie in, with the solver.

The network knows which cards were fled, but hardly their order. Late in a game that order decides.
"""

from functools import cache, lru_cache
from itertools import permutations
from random import Random

from companion.games.scoundrel.coach.prospects import Rated
from companion.games.scoundrel.rooms import Position
from companion.games.scoundrel.rules import ROOM, Variant
from companion.games.scoundrel.solver import OutOfBudget, Solver

UNSEEN = 7  # with more, the search does no better than the network
SAMPLES = 48  # orders tried, when there are too many to try them all
TRUST = 5  # the network's estimate counts for as much as this many sampled orders
TRIAL_BUDGET = 100  # rooms searched for one order; if they show no win, it counts as lost
BUDGET = 3_000  # rooms searched for one hint


def best(position: Position, rated: list[Rated], variant: Variant) -> Rated:
    """The options come with the network's estimates, best first."""
    deals = list(map(position.reordered, _orders(position.hidden)))
    # With every order tried, the network only breaks ties.
    trust = TRUST if position.hidden > ROOM else 0.001
    found, budget = (-1.0, rated[0][1]), BUDGET
    for estimate, option in rated:
        lost, chance = 0, (len(deals) + trust * estimate) / (len(deals) + trust)
        for i in range(len(deals)):
            if chance <= found[0]:
                break
            if budget <= 0 and found[0] >= 0:
                return found
            won, rooms = _trial(deals[i].after(option), variant)
            budget -= rooms
            if not won:
                chance -= 1 / (len(deals) + trust)
                # The next option meets the hard orders first, and so is dropped sooner.
                deals[lost], deals[i], lost = deals[i], deals[lost], lost + 1
        if chance > found[0]:
            found = max(0, chance), option
    return found


@cache
def _orders(cards: int) -> list[tuple[int, ...]]:
    """Always the same ones. In a sample, each card comes to each place equally often."""
    if cards <= ROOM:
        return list(permutations(range(cards)))
    rng = Random(cards)
    shuffles = [sorted(range(cards), key=lambda _: rng.random()) for _ in range(SAMPLES // cards)]
    return [(*order[cut:], *order[:cut]) for order in shuffles for cut in range(cards)]


@lru_cache(maxsize=1_000)  # the hints within one room make the same trials
def _trial(position: Position, variant: Variant) -> tuple[bool, int]:
    """Whether a win was found, and how many rooms were searched."""
    solver = Solver(variant, TRIAL_BUDGET)
    try:
        won = solver.search(position.pile, position.hero, may_flee=position.may_flee) is not None
    except OutOfBudget:
        won = False
    return won, TRIAL_BUDGET - int(solver.budget)
