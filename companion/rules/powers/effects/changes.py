"""Effects that change each target's HP, conditions, zone, actions or Target Card."""

import re
from dataclasses import dataclass
from typing import final

from companion import limits
from companion.rules.amounts import NOTHING, Amounts, as_number, parse_amount, show_amount
from companion.rules.powers.effects import syntax
from companion.rules.powers.effects.base import BaseEffect, Phrase, Subject
from companion.text.line import Line
from companion.text.words import counted, whole_number


@final
@dataclass(frozen=True)
class Hurt(BaseEffect):
    amounts: Amounts

    verbs, examples = ("hurt",), ("1s",)

    @staticmethod
    def read(line: Line, verb: str) -> "Hurt":
        return Hurt(syntax.read_amounts(line.rest()))

    def __str__(self) -> str:
        return f"hurt {syntax.typed_amounts(self.amounts)}"

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"take{who.s} {syntax.said_amounts(self.amounts)} damage"


@final
@dataclass(frozen=True)
class Heal(BaseEffect):
    amounts: Amounts = NOTHING
    anywhere: int = 0  # halves, for whichever suits are lowest

    verbs, examples = ("heal",), ("2", "1s")

    @staticmethod
    def read(line: Line, verb: str) -> "Heal":
        if re.fullmatch(r"[0-9.,½/ ]+", line.text):
            return Heal(anywhere=syntax.not_zero(parse_amount(line.rest())))
        return Heal(syntax.read_amounts(line.rest()))

    def __str__(self) -> str:
        return f"heal {syntax.typed_amounts(self.amounts) or as_number(self.anywhere)}"

    def phrase(self, who: Subject) -> Phrase:
        if self.anywhere:
            return who.name, f"heal{who.s} {show_amount(self.anywhere)} HP (lowest suit first)"
        return who.name, f"heal{who.s} {syntax.said_amounts(self.amounts)}"


@final
@dataclass(frozen=True)
class ConditionChange(BaseEffect):
    verb: str
    name: str

    verbs, examples = ("inflict", "afflict", "cure"), ("CONDITION",)

    @property
    def draws(self) -> bool:
        return self.verb == "inflict"

    @staticmethod
    def read(line: Line, verb: str) -> "ConditionChange":
        return ConditionChange(verb, syntax.read_name(line, "a condition"))

    def __str__(self) -> str:
        return f"{self.verb} {syntax.as_typed(self.name)}"

    def phrase(self, who: Subject) -> Phrase:
        be = who.be
        start = {"inflict": f"save{who.s} or {be}", "afflict": be, "cure": f"{be} no longer"}
        return who.name, f"{start[self.verb]} {syntax.capital(self.name)}"


@final
@dataclass(frozen=True)
class Shift(BaseEffect):
    verb: str
    zones: int

    verbs, examples = ("push", "pull"), ("1",)

    @staticmethod
    def read(line: Line, verb: str) -> "Shift":
        return Shift(verb, whole_number(line.rest() or "1", "The zones", 1, limits.ZONES))

    def __str__(self) -> str:
        return f"{self.verb} {self.zones}"

    def phrase(self, who: Subject) -> Phrase:
        way = "" if who.name == "you" else " away" if self.verb == "push" else " toward you"
        return who.name, f"{who.be} {self.verb}ed {counted(self.zones, 'zone')}{way}"


@final
@dataclass(frozen=True)
class Switch(BaseEffect):
    verbs, examples, allows_me = ("switch",), ("",), False

    @staticmethod
    def read(line: Line, verb: str) -> "Switch":
        return Switch()

    def __str__(self) -> str:
        return "switch"

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"change{who.s} zones with you"


@final
@dataclass(frozen=True)
class Grant(BaseEffect):
    action: str

    verbs, examples = ("grant",), ("round",)

    @staticmethod
    def read(line: Line, verb: str) -> "Grant":
        action = syntax.read_word(line, "an action", ("major", "minor", "round"))
        line.take("action")
        return Grant(action)

    def __str__(self) -> str:
        return f"grant {self.action}"

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"get{who.s} {who.their} {self.action.title()} Action back"


@final
@dataclass(frozen=True)
class Retarget(BaseEffect):
    verbs, examples = ("retarget",), ("",)

    @staticmethod
    def read(line: Line, verb: str) -> "Retarget":
        return Retarget()

    def __str__(self) -> str:
        return "retarget"

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"draw{who.s} a new Target Card"
