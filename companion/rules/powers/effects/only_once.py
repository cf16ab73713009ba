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


OnlyOnce = Award | Add | Become
