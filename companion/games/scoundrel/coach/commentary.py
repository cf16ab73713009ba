"""Looking back over a game with only what the player could see, to tell mistakes from luck.

What a move takes from the coach's estimate is its cost. What the cards then turned up do to the
estimate is luck.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from companion.games.scoundrel.coach.advice import Advice, advise, chance_after
from companion.games.scoundrel.rules import Game, Move
from companion.games.scoundrel.solver import Verdict

NOTABLE = 0.1  # a smaller change could be the coach's own error


class Kind(StrEnum):
    MISTAKE = "mistake"
    BAD_LUCK = "bad luck"
    GOOD_LUCK = "good luck"


class Cause(StrEnum):
    """Of a loss."""

    MISTAKES = "mistakes"
    SLIPS = "slips"  # none of them notable
    LUCK = "luck"
    DEAL = "deal"  # which no moves could have won


class Note(NamedTuple):
    """One move, and the chance of winning as it went."""

    advice: Advice  # with the chance before the move
    left: float  # by the move
    then: float  # once any new cards were turned up
    dealt: bool  # it turned up cards that could not be foreseen
    futile: bool = False  # no move could have won the deal, so none was a mistake

    @property
    def cost(self) -> float:
        return self.advice.chance - self.left

    @property
    def luck(self) -> float:
        return self.then - self.left if self.dealt else 0

    def changes(self) -> list[tuple[Kind, float, float]]:
        """The notable ones, each with the chance before and after it."""
        mistaken = self.cost >= NOTABLE and not self.futile
        found = [(Kind.MISTAKE, self.advice.chance, self.left)] if mistaken else []
        if abs(self.luck) >= NOTABLE:
            found.append((Kind.GOOD_LUCK if self.luck > 0 else Kind.BAD_LUCK, self.left, self.then))
        return found


def commentary(positions: Sequence[Game], moves: Sequence[Move]) -> list[Note]:
    """A note for each move. There is one position more than there are moves."""
    notes: list[Note] = []
    advice = advise(positions[0].view())
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        if after.over or advice.verdict is Verdict.UNWINNABLE:  # what is lost stays lost
            following = Advice((move,), float(after.won), advice.verdict)
        else:
            following = advise(after.view())
        dealt = after.hidden < before.hidden > 1
        if move == advice.move:
            left = advice.chance
        else:
            left = chance_after(before.view(), move) if dealt else following.chance
        notes.append(Note(advice, min(left, advice.chance), following.chance, dealt))
        advice = following
    return notes


def foreseeable(position: Game, played: Move) -> bool:
    """Whether the cards seen so far showed that this move was a mistake."""
    (note,) = commentary([position, position.play(played)], [played])
    return note.cost >= NOTABLE


def cause(notes: Sequence[Note]) -> Cause:
    """Whichever took more from the chance of winning: the player's moves, or the cards."""
    if notes[0].futile:
        return Cause.DEAL
    if sum(note.cost for note in notes) <= -sum(note.luck for note in notes):
        return Cause.LUCK
    return Cause.MISTAKES if any(note.cost >= NOTABLE for note in notes) else Cause.SLIPS
