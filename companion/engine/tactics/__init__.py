"""What a character would do. Tactics only choose: `moves` says what is allowed, and plays it.

They read nothing but what lies on the table, and `smart` never touches its generator.
"""

from fractions import Fraction
from typing import NamedTuple

from companion.engine.fight import chances, moves
from companion.engine.fight.moves import Move
from companion.engine.powers import abilities
from companion.engine.steps import kind_of
from companion.engine.table import Table
from companion.engine.tactics import smart
from companion.models import Character
from companion.text.words import listed


class Suggestion(NamedTuple):
    who: Character
    moves: tuple[Move, ...]
    words: str  # such as "Go to Yard and attack Tack"
    chance: Fraction | None = None
    of: str = ""  # "to hit" or "to fail"

    @property
    def ends_turn(self) -> bool:
        return self.moves[-1].verb == "next"


def suggestion(table: Table) -> Suggestion | None:
    """For an enemy or an ally whose turn it is, while no step is due."""
    who = table.scene.turn
    if who is None or obstacle(table):
        return None
    plan = smart.plan(table, who)
    words = listed(_described(table, who, move) for move in plan)
    odds = chances.of_move(table, who, plan[-1])
    value, of = odds or (None, "")
    return Suggestion(who, plan, words[0].upper() + words[1:], value, of)


def obstacle(table: Table) -> str | None:
    """Why no move can be suggested."""
    who = table.scene.turn
    if not table.scene.fighting:
        return "No fight is on."
    if table.steps or who is None:
        return f"{kind_of(table, table.steps[0]).summary} is due first."
    return f"It is {who}’s turn, and a hero’s moves are the player’s." if who.is_hero else None


def _described(table: Table, who: Character, move: Move) -> str:
    if move == Move("use", abilities.DASH.name):
        return move.subject
    return moves.described(table, move._replace(targets=()) if move.targets == (who,) else move)
