"""Choosing a move: by the network at first, and by the solver as the unseen cards run out."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from companion.games.scoundrel.coach import endgame, lookahead, network
from companion.games.scoundrel.coach.prospects import Rated, prospects
from companion.games.scoundrel.rooms import Hero, Position, Way, as_moves, kind
from companion.games.scoundrel.rules import FLEE, Game, Move, View
from companion.games.scoundrel.solver import Verdict, solve


class Advice(NamedTuple):
    plan: tuple[Move, ...]  # the move to make, and those meant to follow it
    chance: float  # of winning, as the coach estimates it
    verdict: Verdict = Verdict.UNKNOWN  # as far as the player could know

    @property
    def move(self) -> Move:
        return self.plan[0]


def advise(view: View) -> Advice:
    game = view.imagine()
    if game.final_room:
        return _best_ending(game)
    verdict = Verdict.UNKNOWN
    if game.hidden <= 1:
        verdict, line = solve(game, endgame.BUDGET)
        if line:
            return Advice(line, 1, verdict)
    position = Position.at(game)
    options = position.options(game.variant, game.drunk)
    if not options:
        return _best_ending(game)
    chance, way = _best(game, options)
    plan = tuple(as_moves(game, way)) if way else (FLEE,)
    return Advice(plan, 0 if verdict is Verdict.UNWINNABLE else chance, verdict)


def chance_after(view: View, move: Move) -> float:
    """The chance of winning that a move leaves, before it turns up any card."""
    game = view.imagine()
    after = game.play(move)
    if after.over:
        return float(after.won)
    if game.hidden <= 1 or after.hidden == game.hidden:  # nothing new comes to light
        return advise(after.view()).chance
    if move == FLEE:
        return _best(game, [None])[0]
    place, carried = next((i, c) for i, c in enumerate(game.room) if c and c != move.card)
    return _best(game, [Way(Hero.at(after), kind(carried), place, steps=())])[0]


def _best(game: Game, options: list[Way | None]) -> Rated:
    position = Position.at(game)
    chances = map(network.shipped().chance, prospects(position, options))
    rated = sorted(zip(chances, options, strict=True), key=itemgetter(0), reverse=True)
    if game.hidden > endgame.UNSEEN:
        return rated[0][0], lookahead.best(position, rated, game.variant)
    return endgame.best(position, rated, game.variant) if game.hidden > 1 else rated[0]


def _best_ending(game: Game) -> Advice:
    """For a room in which the game must end."""
    plan, end = max(_endings(game), key=lambda ending: (ending[1].won, ending[1].score))
    return Advice(plan, float(end.won), Verdict.WINNABLE if end.won else Verdict.UNWINNABLE)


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
