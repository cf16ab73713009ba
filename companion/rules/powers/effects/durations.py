"""How long an effect lasts."""

import re
from typing import NamedTuple

from companion import limits
from companion.rules.powers.effects.base import Subject
from companion.rules.powers.effects.syntax import read_word, unexpected
from companion.rules.sheets import ATTRIBUTES
from companion.text.line import Line
from companion.text.words import whole_number

DURATIONS = (
    *("once", "this turn", "until my turn", "through my turn", "through their turn"),
    *("for the fight", "for the scene", "until rest", "while I stand"),
)
ROUNDS, SAVE = "for N rounds", "until save"
_START = re.compile(r"(?i)(?:^| )(?:once|this|until|through|for|while)\b.*")
_ENGLISH = {
    "": "until the GM ends it",
    "until my turn": "until your next turn",
    "through my turn": "through your next turn",
    "through their turn": "through {their} next turn",
    "until rest": "until a rest",
    "while I stand": "while you stand",
}


class Duration(NamedTuple):
    kind: str = ""  # one of DURATIONS, ROUNDS or SAVE. With none, the GM ends it
    rounds: int = 1
    attribute: str = ""  # that the save is drawn with

    def __str__(self) -> str:
        if self.kind != ROUNDS:
            return f"{self.kind} {self.attribute}".strip()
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

    @property
    def ends_with_a_fight(self) -> bool:
        return self.counts_turns or self.kind in ("for the fight", "while I stand", SAVE)

    def in_english(self, who: Subject) -> str:
        if self.kind == SAVE:
            return (
                f"until {'you' if who.name == 'you' else 'they'} save with {self.attribute.title()}"
            )
        return _ENGLISH.get(self.kind, str(self)).format(their=who.their)


def read_duration(line: Line) -> Duration:
    if line.text.lower().split()[:2] == SAVE.split():
        line.mark(SAVE)
        attribute = read_word(line, "an attribute", ATTRIBUTES)
        line.end()
        return Duration(SAVE, attribute=attribute)
    words = line.rest().lower().replace(" i ", " I ")
    if found := re.fullmatch(r"for ([0-9]+|a) rounds?", words):
        return Duration(ROUNDS, whole_number(found[1].replace("a", "1"), "Rounds", 1, limits.USES))
    if words and words not in DURATIONS:
        raise unexpected(words, "a duration", (*DURATIONS, "for 2 rounds", "until save vitality"))
    return Duration(words)


def before_duration(line: Line) -> Line:
    """Takes all that comes before the duration off the line."""
    found = _START.search(line.text)
    head, line.text = (line.text[: found.start()], found[0].strip()) if found else (line.text, "")
    return Line(head)
