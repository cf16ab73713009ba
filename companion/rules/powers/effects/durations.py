"""How long an effect lasts."""

import re
from typing import NamedTuple

from companion import limits
from companion.rules.powers.effects.base import Subject
from companion.rules.powers.effects.syntax import unexpected
from companion.text.line import Line
from companion.text.words import whole_number

DURATIONS = (
    *("once", "this turn", "until my turn", "through my turn", "through their turn"),
    *("for the fight", "for the scene", "until rest"),
)
ROUNDS = "for N rounds"
_ENGLISH = {
    "": "until the GM ends it",
    "until my turn": "until your next turn",
    "through my turn": "through your next turn",
    "through their turn": "through {their} next turn",
    "until rest": "until a rest",
}


class Duration(NamedTuple):
    kind: str = ""  # one of DURATIONS, or ROUNDS. With none, the GM ends it
    rounds: int = 1

    def __str__(self) -> str:
        if self.kind != ROUNDS:
            return self.kind
        return f"for {self.rounds} round{'s' * (self.rounds > 1)}"

    @property
    def ends_as_a_turn_begins(self) -> bool:
        return self.kind in ("until my turn", ROUNDS)

    @property
    def ends_with_a_turn(self) -> bool:
        return self.kind.startswith("through")

    @property
    def counts_turns(self) -> bool:
        return self.ends_as_a_turn_begins or self.ends_with_a_turn or self.kind == "this turn"

    def in_english(self, who: Subject) -> str:
        return _ENGLISH.get(self.kind, str(self)).format(their=who.their)


def read_duration(line: Line) -> Duration:
    words = line.rest().lower()
    if found := re.fullmatch(r"for ([0-9]+|a) rounds?", words):
        return Duration(ROUNDS, whole_number(found[1].replace("a", "1"), "Rounds", 1, limits.USES))
    if words and words not in DURATIONS:
        raise unexpected(words, "a duration", (*DURATIONS, "for 2 rounds"))
    return Duration(words)
