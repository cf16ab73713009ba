"""The computer player. It decides each move from a `View`, as a person does from the page."""

from dataclasses import dataclass
from random import Random

from ..rules.game import Game
from ..rules.legal import legal_moves
from ..rules.moves import Move, Walk
from ..rules.view import View, view_of
from .planner import Planner


@dataclass(frozen=True)
class Level:
    memory: bool  # plays with the memory aid
    foresight: int  # how many stops ahead it plans
    whim: float  # how far off, in gold, its judgement of a walk may be


LEVELS = {
    "easy": Level(memory=False, foresight=1, whim=1.0),
    "hard": Level(memory=True, foresight=2, whim=0.0),
}


def next_move(game: Game, level: Level, random: Random) -> Move:
    return decide(view_of(game, game.seat, level.memory), level, random)


def decide(view: View, level: Level, random: Random) -> Move:
    planner = Planner(view, level.foresight)

    def appeal(move: Move) -> float:
        value = planner.value(move)
        # A whim reorders the walks worth making; it never makes a pointless move attractive.
        tempted = value > 0 and isinstance(move, Walk)
        return value + random.uniform(0, level.whim) if tempted else value

    return max(legal_moves(view), key=appeal)
