"""Effects that happen once, and not for each target."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import final

from companion import limits
from companion.rules.powers.effects import syntax
from companion.rules.powers.effects.base import BaseEffect, Phrase, Subject
from companion.text.line import Line
from companion.text.words import whole_number


class BaseOnlyOnce(BaseEffect):
    allows_me = False

    @staticmethod
    @abstractmethod
    def read(line: Line, verb: str) -> "OnlyOnce": ...


@final
@dataclass(frozen=True)
class Award(BaseOnlyOnce):
    verbs, examples = ("award",), ("",)

    @staticmethod
    def read(line: Line, verb: str) -> "Award":
        return Award()

    def __str__(self) -> str:
        return "award"

    def phrase(self, who: Subject) -> Phrase:
        return "a Power Card", "joins the pool"


@final
@dataclass(frozen=True)
class Add(BaseOnlyOnce):
    name: str
    count: int = 1

    verbs, examples = ("add",), ("ENTRY",)

    @staticmethod
    def read(line: Line, verb: str) -> "Add":
        name, *count = re.split(r"(?i) [x×] ?([0-9]+)$", line.rest())
        copies = whole_number(count[0] if count else "1", "The number of copies", 1, limits.ENEMIES)
        return Add(syntax.read_name(Line(name), "a bestiary entry"), copies)

    def __str__(self) -> str:
        return syntax.spaced("add", syntax.as_typed(self.name), f"x{self.count}" * (self.count > 1))

    def phrase(self, who: Subject) -> Phrase:
        if self.count == 1:
            return self.name, "joins your side"
        return f"{self.name} ×{self.count}", "join your side"


@final
@dataclass(frozen=True)
class Become(BaseOnlyOnce):
    name: str

    verbs, examples = ("become",), ("ENTRY",)

    @staticmethod
    def read(line: Line, verb: str) -> "Become":
        return Become(syntax.read_name(line, "a bestiary entry"))

    def __str__(self) -> str:
        return f"become {syntax.as_typed(self.name)}"

    def phrase(self, who: Subject) -> Phrase:
        return "you", f"become {self.name}"


@final
@dataclass(frozen=True)
class PoolChange(BaseOnlyOnce):
    verb: str
    count: int = 1

    verbs, examples = ("flip", "unflip", "discard"), ("1",)

    @staticmethod
    def read(line: Line, verb: str) -> "PoolChange":
        cards = whole_number(line.rest() or "1", "The number of cards", 1, limits.CARDS_IN_A_DRAW)
        return PoolChange(verb, cards)

    def __str__(self) -> str:
        return f"{self.verb} {self.count}"

    def phrase(self, who: Subject) -> Phrase:
        which = {"flip": "face-up ", "unflip": "face-down "}.get(self.verb, "")
        done = {"flip": "turned face-down", "unflip": "turned up"}.get(self.verb, "discarded")
        if self.count == 1:
            return f"the newest {which}Power Card", f"is {done}"
        return f"the {self.count} newest {which}Power Cards", f"are {done}"


@final
@dataclass(frozen=True)
class Tick(BaseOnlyOnce):
    name: str
    count: int = 1

    verbs, examples = ("tick",), ("Danger 1",)

    @staticmethod
    def read(line: Line, verb: str) -> "Tick":
        name, *count = re.split(r" ([-+−]?[0-9]+)$", line.rest())
        most = limits.SEGMENTS
        ticks = whole_number(count[0] if count else "1", "The ticks", -most, most)
        return Tick(syntax.read_name(Line(name), "a clock"), syntax.not_zero(ticks))

    def __str__(self) -> str:
        return f"tick {syntax.as_typed(self.name)} {self.count}"

    def phrase(self, who: Subject) -> Phrase:
        by = f" by {abs(self.count)}" * (abs(self.count) > 1)
        return f"the clock {self.name}", f"{'ticks' if self.count > 0 else 'goes back'}{by}"


OnlyOnce = Award | Add | Become | PoolChange | Tick
