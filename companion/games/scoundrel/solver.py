"""With the order of the cards known: can this position be won, and how?

A depth-first search, a room at a time, that tries the thriftiest ways first, remembers the most
HP with which each position has failed, and drops positions that lose even on the kindest count.
"""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from companion.games.scoundrel.rooms import (
    POTION,
    WEAPON,
    Hero,
    Way,
    as_moves,
    kinds,
    room_of,
    ways,
)
from companion.games.scoundrel.rules import FLEE, ROOM, Game, Move, Variant

REQUEST_BUDGET = 12_000  # rooms searched while a player waits
# What being rid of a card of each kind is worth, in HP. It only orders the search.
_BURDEN = [worth * value for worth in (0.7, -1, -0.7) for value in range(WEAPON)]


class Verdict(Enum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "don't know"


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()


class Turn(NamedTuple):
    """A way through a room, which may be the one reached by fleeing."""

    promise: float
    flee: bool
    way: Way
    pile: bytes  # the next room and then the dungeon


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
        pile = room_of(game) + kinds(game.dungeon)
        try:
            turns = self.search(pile, Hero.at(game), game.drunk, not game.why_not(FLEE))
        except OutOfBudget:
            return Solution(Verdict.UNKNOWN)
        if turns is None:
            return Solution(Verdict.UNWINNABLE)
        return Solution(Verdict.WINNABLE, tuple(_line(game, turns)))

    def search(
        self, pile: bytes, hero: Hero, drunk: bool = False, may_flee: bool = True
    ) -> list[Turn] | None:
        """The turns that win from here. The pile is the room and then the dungeon."""
        if not pile:
            return []
        self.budget -= 1
        if self.budget < 0:
            raise OutOfBudget
        turns = list(self._turns(pile, hero, drunk, flee=False))
        if may_flee and len(pile) > ROOM:
            turns += self._turns(pile[ROOM:] + pile[:ROOM], hero, drunk=False, flee=True)
        for turn in sorted(turns, reverse=True):
            hp, weapon, limit = after = turn.way.hero
            position = turn.pile + bytes((weapon, limit))
            if hp <= self.failed.get(position, 0):
                continue
            if hp > _least_loss(bytes(sorted(turn.pile)), weapon, limit, self.variant):
                rest = self.search(turn.pile, after)
                if rest is not None:
                    return [turn, *rest]
                self.failed[position] = hp
        return None

    def _turns(self, pile: bytes, hero: Hero, drunk: bool, flee: bool) -> Iterator[Turn]:
        room, dungeon = pile[:ROOM], pile[ROOM:]
        cleared = sum(map(_BURDEN.__getitem__, room))
        for way in ways(room, hero, self.variant, drunk, final=not dungeon):
            hp, weapon, limit = way.hero
            promise = hp + weapon * (limit - 4) / 8 + cleared - _BURDEN[way.carried]
            yield Turn(promise, flee, way, way.refill(dungeon))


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


def _line(game: Game, turns: list[Turn]) -> Iterator[Move]:
    for turn in turns:
        if turn.flee:
            yield FLEE
            game = game.play(FLEE)
        moves = as_moves(game, turn.way)
        yield from moves
        game = game.replay(moves)[-1]


def solve(game: Game, budget: float = inf) -> Solution:
    return Solver(game.variant, budget).solve(game)
