"""Choosing a move: by exact search once the order is known, and by the network until then."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.games.scoundrel.coach import network, prospects
from companion.games.scoundrel.rooms import Hero, as_moves, kinds, room_of, ways
from companion.games.scoundrel.rules import FLEE, Game, Move, View
from companion.games.scoundrel.solver import Verdict, solve

BUDGET = 100  # rooms that the solver may search for one hint


class Advice(NamedTuple):
    plan: tuple[Move, ...]  # the move to make, and those meant to follow it
    verdict: Verdict = Verdict.UNKNOWN  # as far as the player could know

    @property
    def move(self) -> Move:
        return self.plan[0]


def advise(view: View) -> Advice:
    game = view.imagine()
    if game.final_room:
        plan, end = max(_endings(game), key=lambda ending: (ending[1].won, ending[1].score))
        return Advice(plan, Verdict.WINNABLE if end.won else Verdict.UNWINNABLE)
    verdict = Verdict.UNKNOWN
    if len(view.unseen) <= 1:
        verdict, line = solve(game, BUDGET)
        if line:
            return Advice(line, verdict)
    if plan := _best_rated(view, may_flee=not game.why_not(FLEE)):
        return Advice(plan, verdict)
    last_stand, _ = max(_endings(game), key=lambda ending: ending[1].score)
    return Advice(last_stand, Verdict.UNWINNABLE)


def _best_rated(view: View, may_flee: bool) -> tuple[Move, ...]:
    """Empty if there is no way out of this room alive."""
    room, hero = room_of(view), Hero.at(view)
    unseen, bottom = kinds(view.unseen), kinds(view.bottom)
    options = list(ways(room, hero, view.variant, view.drunk, final=False))
    plans = [tuple(as_moves(view, way)) for way in options]
    outlook = prospects.after_ways(options, unseen, bottom)
    if may_flee:
        plans.append((FLEE,))
        outlook.append(prospects.after_fleeing(room, hero, unseen, bottom))
    ratings = list(map(network.rate, outlook))
    return plans[ratings.index(max(ratings))] if plans else ()


def _endings(game: Game, moves: tuple[Move, ...] = ()) -> Iterator[tuple[tuple[Move, ...], Game]]:
    if game.over:
        yield moves, game
    for move in game.moves():
        yield from _endings(game.play(move), (*moves, move))


def play_out(game: Game) -> tuple[Game, list[Move]]:
    """Follow the advice to the end."""
    moves = []
    while not game.over:
        moves.append(advise(game.view()).move)
        game = game.play(moves[-1])
    return game, moves
