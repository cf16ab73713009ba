"""What a rule can do. Each effect prints as it is typed."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from companion.cards import Suit
from companion.rules.amounts import NOTHING, Amounts, as_number
from companion.rules.sheets import ATTRIBUTES, SKILLS

DRAWS = ("attacks", "saves", "checks", "medicine")
BOOSTED = (*DRAWS, "draws", *ATTRIBUTES, *SKILLS, "incoming", "armor", "speed")
DURATIONS = (
    *("once", "this turn", "until my turn", "through my turn", "through their turn"),
    *("for the fight", "for the scene", "until rest"),
)
ROUNDS = "for N rounds"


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


@dataclass(frozen=True)
class Attack:
    modifier: str = ""  # the weapon's, if none is named
    cards: int = 0
    upper: bool = False
    lower: bool = False
    extra: Amounts = NOTHING

    def __str__(self) -> str:
        cards = f"{self.cards:+}" if self.cards else ""
        extra = f"extra {_amounts(self.extra)}" if any(self.extra) else ""
        hand = _joined("upper" * self.upper, "lower" * self.lower)
        return _joined("attack", self.modifier, cards, hand, extra)


@dataclass(frozen=True)
class Save:
    attributes: tuple[str, ...]

    def __str__(self) -> str:
        return f"save {' or '.join(self.attributes)}"


@dataclass(frozen=True)
class Hurt:
    amounts: Amounts

    def __str__(self) -> str:
        return f"hurt {_amounts(self.amounts)}"


@dataclass(frozen=True)
class Heal:
    amounts: Amounts = NOTHING
    anywhere: int = 0  # halves, for whichever suits are lowest

    def __str__(self) -> str:
        return f"heal {_amounts(self.amounts) or as_number(self.anywhere)}"


@dataclass(frozen=True)
class ConditionChange:
    verb: str  # inflict, afflict or cure
    name: str

    def __str__(self) -> str:
        return f"{self.verb} {as_typed(self.name)}"


@dataclass(frozen=True)
class Boost:
    what: str
    amount: int = 0  # cards, zones, or halves of armor
    hand: str = ""  # upper or lower, in place of an amount
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    @property
    def change(self) -> str:
        size = as_number(abs(self.amount)) if self.what == "armor" else abs(self.amount)
        return self.hand or f"{'-' if self.amount < 0 else '+'}{size}"

    def __str__(self) -> str:
        return _joined("boost", self.what, self.change, self.duration)


@dataclass(frozen=True)
class Taunt:
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    def __str__(self) -> str:
        return _joined("taunt", self.duration)


@dataclass(frozen=True)
class Mark:
    text: str
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    def __str__(self) -> str:
        return _joined("mark", quoted(self.text), self.duration)


@dataclass(frozen=True)
class Shift:
    verb: str  # push or pull
    zones: int

    def __str__(self) -> str:
        return f"{self.verb} {self.zones}"


@dataclass(frozen=True)
class Award:
    def __str__(self) -> str:
        return "award"


@dataclass(frozen=True)
class Add:
    name: str
    count: int = 1

    def __str__(self) -> str:
        return _joined("add", as_typed(self.name), f"x{self.count}" * (self.count > 1))


@dataclass(frozen=True)
class Become:
    name: str

    def __str__(self) -> str:
        return f"become {as_typed(self.name)}"


Lasting = Boost | Taunt | Mark
OnlyOnce = Award | Add | Become  # and not for each target
AnyEffect = Attack | Save | Hurt | Heal | ConditionChange | Shift | Lasting | OnlyOnce


def quoted(text: str) -> str:
    return f"“{text}”" if '"' in text else f'"{text}"'


def as_typed(name: str) -> str:
    """In quotes if any of it could be taken for a part of the rule."""
    plain = re.fullmatch(r"\w[\w’' .-]*(?<!\.)", name) and not re.search(
        r"(?i)^me\b|\bx ?[0-9]+$", name
    )
    return name if plain else quoted(name)


def _amounts(amounts: Amounts) -> str:
    by_suit = zip(Suit, amounts, strict=True)
    return " ".join(f"{as_number(n)}{suit.letter.lower()}" for suit, n in by_suit if n)


def _joined(*parts: object) -> str:
    return " ".join(filter(None, map(str, parts)))
