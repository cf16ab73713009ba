"""With the order of the cards known: can this position be won, and how?

A cyclic best-first search: it goes down the dungeon again and again, and at each depth opens the
most promising room not yet tried. Unlike a depth-first search, it never sinks its time under one
bad early move. It remembers the most HP with which each position has been tried, and drops
positions that lose even on the kindest count.
"""

from enum import Enum
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from companion.games.scoundrel.rooms import (
    POTION,
    WEAPON,
    Hero,
    Position,
    Way,
    as_moves,
    ways,
)
from companion.games.scoundrel.rules import FLEE, ROOM, Game, Move, Variant

REQUEST_BUDGET = 12_000  # rooms searched while a player waits
# What a card of each kind will cost, in tenths of an HP. It only orders the search.
_BURDEN = [worth * value for worth in (5, -10, -7) for value in range(WEAPON)]


class Verdict(Enum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "don't know"


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()


# A way through a room, which may be the one reached by fleeing: how bad it looks, the way, the
# pile that it starts from, whether it flees first, and the turn before. A plain tuple, for speed.
Turn = tuple[int, Way, bytes, bool, "Turn | None"]


class OutOfBudget(Exception):
    pass


class Solver:
    """The budget counts rooms searched, not seconds, so that an answer is the same everywhere.

    One solver can be asked about many positions; they share its budget and its memory.
    """

    def __init__(self, variant: Variant, budget: float = inf) -> None:
        self.variant = variant
        self.budget = budget
        self.failed: dict[bytes, int] = {}

    def solve(self, game: Game) -> Solution:
        if game.over:
            return Solution(Verdict.WINNABLE if game.won else Verdict.UNWINNABLE)
        pile, hero, _, may_flee = Position.at(game)
        try:
            last = self.search(pile, hero, game.drunk, may_flee)
        except OutOfBudget:
            return Solution(Verdict.UNKNOWN)
        if last is None:
            return Solution(Verdict.UNWINNABLE)
        return Solution(Verdict.WINNABLE, tuple(_line(game, last)))

    def search(
        self, pile: bytes, hero: Hero, drunk: bool = False, may_flee: bool = True
    ) -> Turn | None:
        """The last turn of a win from here. The pile is the room and then the dungeon."""
        heaps: list[list[Turn]] = [[] for _ in range(len(pile) // (ROOM - 1) + 2)]  # by depth
        tried: dict[bytes, int] = {}
        self._open(heaps[0], pile, hero, None, drunk, may_flee)
        while any(heaps):
            for heap, below in pairwise(heaps):
                while heap:
                    _, way, before, _, _ = turn = heappop(heap)
                    if not (pile := way.refill(before[ROOM:])):
                        return turn
                    if self._worth_trying(pile, way.hero, tried):
                        self._open(below, pile, way.hero, turn)
                        break
        self.failed |= tried
        return None

    def _worth_trying(self, pile: bytes, hero: Hero, tried: dict[bytes, int]) -> bool:
        hp, weapon, limit = hero
        position = pile + bytes((weapon, limit))
        if hp <= tried.get(position, 0) or hp <= self.failed.get(position, 0):
            return False
        tried[position] = hp
        return hp > _least_loss(bytes(sorted(pile)), weapon, limit, self.variant)

    def _open(
        self,
        heap: list[Turn],
        pile: bytes,
        hero: Hero,
        earlier: Turn | None,
        drunk: bool = False,
        may_flee: bool = True,
    ) -> None:
        """Add the turns that start in this room."""
        if self.budget < 1:
            raise OutOfBudget
        self.budget -= 1
        final = len(pile) <= ROOM
        for flee in (False, True) if may_flee and not final else (False,):
            if flee:
                pile = pile[ROOM:] + pile[:ROOM]
            ahead = sum(map(_BURDEN.__getitem__, pile[ROOM:]))
            for way in ways(pile[:ROOM], hero, self.variant, drunk, final):
                hp, weapon, limit = way.hero
                outlook = ahead + _BURDEN[way.carried] - 10 * hp - weapon * max(0, limit - 2)
                heappush(heap, (outlook, way, pile, flee, earlier))


@lru_cache(maxsize=4_000)
def _least_loss(pile: bytes, weapon: int, limit: int, variant: Variant) -> int:
    """The HP lost if every potion heals in full and each monster meets the best weapon it could.

    The pile is sorted.
    """
    second, best = [0, 0, *(card - WEAPON for card in pile if WEAPON < card < POTION)][-2:]
    with_held = sorted((weapon, second, best))[1:]
    loss = previous = 0
    for card in pile:
        if card < WEAPON:
            spare, first = with_held if card <= limit else (second, best)
            # A standard weapon cannot slay both monsters of one value.
            twin = card == previous and variant is Variant.STANDARD
            loss += max(0, card - (spare if twin else first))
        elif card > POTION:
            loss -= card - POTION
        previous = card
    return loss


def _line(game: Game, last: Turn) -> list[Move]:
    turns = [last]
    while earlier := turns[-1][-1]:
        turns.append(earlier)
    line = []
    for _, way, _, flee, _ in reversed(turns):
        if flee:
            line.append(FLEE)
            game = game.play(FLEE)
        moves = as_moves(game, way)
        line += moves
        game = game.replay(moves)[-1]
    return line


def solve(game: Game, budget: float = inf) -> Solution:
    return Solver(game.variant, budget).solve(game)
