"""A rule's terms, and the rule as a whole. It prints as the line that it is read from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from companion.cards import Suit
from companion.rules.costs import Cost
from companion.rules.powers.effects import AnyEffect, as_typed
from companion.text.words import counted, loose

ACTIONS = ("major", "minor", "round", "free")
DISTANCES = ("close", "near", "far")  # by how many zones apart
PERIODS = ("round", "fight", "rest", "scene", "session")
REACTIONS = ("when hit", "when an ally is hit", "when missed")
PHASES = ("when at half", "when defeated")
TRIGGERS = (
    "when the fight starts",
    "when my turn starts",
    "when my turn ends",
    "when an ally falls",
)
ALWAYS = "always"
OUTCOMES = ("hit", "crit", "miss", "fail", "pass")


class Aim(NamedTuple):
    """Whom a power can be used on. The default is any one character."""

    side: str = ""  # self, foe or ally
    most: int = 1  # 0 for all
    zone: bool = False

    def __str__(self) -> str:
        plural = {"foe": "foes", "ally": "allies"}.get(self.side, "")
        if self.zone:
            return f"{plural} in a zone" if plural else "zone"
        return self.side if self.most == 1 else f"{self.most or 'all'} {plural}"


class Uses(NamedTuple):
    times: int
    period: str = ""  # after which they come back; never, if there is none and no recharge
    recharge: str = ""  # a suit's symbol, red or black

    def __str__(self) -> str:
        if self.recharge:
            return f"recharge {self.recharge}"
        if not self.period:
            return counted(self.times, "use")
        return f"{'once' if self.times == 1 else self.times} a {self.period}"

    @property
    def recharging_suits(self) -> list[Suit]:
        return [s for s in Suit if self.recharge in (s.symbol, "red" if s.red else "black")]


class Clause(NamedTuple):
    effect: AnyEffect
    outcome: str = ""  # only for targets who had this one
    me: bool = False  # turned on the user

    def __str__(self) -> str:
        verb, space, rest = str(self.effect).partition(" ")
        guard = f"{self.outcome}: " if self.outcome else ""
        return f"{guard}{verb}{' me' * self.me}{space}{rest}"


@dataclass(frozen=True)
class Rule:
    clauses: tuple[Clause, ...]
    named_action: str = ""
    cost: Cost = Cost(())  # noqa: RUF009 - immutable
    aim: Aim = Aim()  # noqa: RUF009 - immutable
    reach: str = ""
    needs: str = ""  # a condition of the target's
    uses: Uses | None = None
    trigger: str = ""

    @property
    def is_reaction(self) -> bool:
        return self.trigger in REACTIONS

    @property
    def is_phase(self) -> bool:
        return self.trigger in PHASES

    @property
    def is_trait(self) -> bool:
        return self.trigger == ALWAYS

    @property
    def is_automatic(self) -> bool:
        """A phase, a trigger or a trait, which nobody chooses to use."""
        return bool(self.trigger) and self.trigger not in REACTIONS

    @property
    def action(self) -> str:
        usual = "round" if self.is_reaction else "free" if self.trigger else "major"
        return self.named_action or usual

    @cached_property
    def from_anywhere(self) -> "Rule":
        return replace(self, reach="")

    def __str__(self) -> str:
        cost = " and ".join(str(n).removeprefix("a ").removeprefix("1 ") for n in self.cost.needs)
        terms = [
            self.named_action,
            cost and f"costs {cost}",
            self.aim,
            self.reach,
            self.needs and f"needs {as_typed(self.needs)}",
            self.uses or "",
            self.trigger,
        ]
        head = ", ".join(filter(None, map(str, terms))) or self.action
        return f"{head}: {'; '.join(map(str, self.clauses))}"

    def names(self, kinds: tuple[type, ...]) -> list[str]:
        """The conditions or bestiary entries that its effects of these kinds name."""
        return [vars(c.effect)["name"] for c in self.clauses if isinstance(c.effect, kinds)]

    def renamed(self, kinds: tuple[type, ...], old: str, new: str) -> "Rule":
        def rename(clause: Clause) -> Clause:
            effect = clause.effect
            if isinstance(effect, kinds) and loose(vars(effect)["name"]) == loose(old):
                return clause._replace(effect=replace(effect, name=new))  # type: ignore[arg-type]
            return clause

        return replace(self, clauses=tuple(map(rename, self.clauses)))
