"""Looking back over a lost game, with the order known, for the last chance to win it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.scoundrel.rules import Game, Move
from companion.games.scoundrel.solver import REQUEST_BUDGET, Solver, Verdict


class Review(NamedTuple):
    verdict: Verdict  # of the deal
    turn: int = 0  # how many moves had been made at the last position shown to be winnable
    line: tuple[Move, ...] = ()  # the moves that win from there
    exact: bool = True  # False if the budget ran out before a later chance could be ruled out


def review(positions: Sequence[Game], budget: int = REQUEST_BUDGET) -> Review:
    """A lost position stays lost, so the last chance can be found by halving.

    No one search may spend more than half of what is left, so that a hard position does not
    keep the easier ones before it from being tried.
    """
    solver = Solver(positions[0].variant)
    found = Review(Verdict.UNWINNABLE)
    first, last, next_is_lost = 0, len(positions) - 1, True
    while first <= last:
        turn = (first + last) // 2
        solver.budget = allowed = budget // 2
        verdict, line = solver.solve(positions[turn])
        budget -= allowed - max(0, int(solver.budget))
        if verdict is Verdict.WINNABLE:
            found, first = Review(verdict, turn, line), turn + 1
        else:
            last, next_is_lost = turn - 1, verdict is Verdict.UNWINNABLE
    if found.verdict is Verdict.UNWINNABLE and not next_is_lost:
        return Review(Verdict.UNKNOWN, exact=False)
    return found._replace(exact=next_is_lost)
