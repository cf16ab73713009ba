"""An attack, the Target Card trick that may better it or a save, and the damage."""

from companion.engine import draws, health
from companion.engine.deck import Holder
from companion.engine.steps.base import Automatic, Prompt, StepKind
from companion.engine.steps.drawing import TargetDraw, drawn
from companion.engine.steps.saves import Save
from companion.errors import Refused
from companion.models import Character
from companion.rules import attacks
from companion.rules.amounts import (
    NOTHING,
    ONE,
    Amounts,
    in_suit,
    parse_amounts,
    show_amount,
)
from companion.rules.draws import Advantage, Draw, Outcome
from companion.text.line import Line


class Attack(TargetDraw):
    name = "attack"
    rule = "attacks"
    together = False
    during = "in an attack"

    @property
    def defender(self) -> Character:
        assert self.step.other
        return self.step.other

    @property
    def obsolete(self) -> bool:
        gone = not (self.step.other and self.defender.in_play)
        return super().obsolete or gone or self.who.is_unfolding

    @property
    def summary(self) -> str:
        return f"{self.who}’s attack"

    @property
    def modifier(self) -> str:
        return "attack"

    @property
    def feared(self) -> bool:
        return any(held.kind.lowers_attacks for held in self.table.conditions(self.who))

    @property
    def advantage(self) -> Advantage:
        afraid = self.feared and not self.step.out_of_range
        return Advantage.of(self.step.upper, self.step.lower or afraid)

    def holder(self) -> Holder | None:
        return None if self.step.against else self.defender

    def prompt(self) -> Prompt:
        return self.target_prompt(
            f"{self.who} attacks {self.defender}",
            why="Lower Hand while in range of what frightens them." if self.feared else "",
            warning=draws.charm_warning(self.table, self.who, self.defender),
        )

    def verdict(self, outcome: Outcome) -> str:
        return f"{self.who} {'hits' if outcome else 'misses'} {self.defender}"

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return draw.outcome <= Outcome.PARTIAL and tricked.outcome > draw.outcome

    def conclude(self, draw: Draw) -> None:
        if draw.outcome:
            facts = {"cards": draw.kept, "against": draw.target}
            self.table.queue("damage", self.defender, other=self.who, **facts)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        if passed:
            self.table.queue("damage", self.defender, other=self.who)


class Trick(StepKind):
    name = "trick"
    rule = "trick"
    needs = ("who", "cards", "against")
    skip_label = "Keep it for later"
    player_may_skip = True

    @property
    def original(self) -> TargetDraw:
        return (Save if self.step.condition else Attack)(self.table, self.step)

    @property
    def obsolete(self) -> bool:
        return self.original.obsolete

    @property
    def automatic(self) -> bool:
        """It may have stopped being possible, or being any help, while the step waited."""
        if not self.who.target or self.who.is_unfolding or self.who.trick_used:
            return True
        return not self.original.wants_trick(drawn(self.step), self.tricked)

    @property
    def summary(self) -> str:
        return f"{self.who}’s Target Card trick"

    @property
    def tricked(self) -> Draw:
        assert self.who.target
        return drawn(self.step).with_trick(self.who.target)

    def prompt(self) -> Prompt:
        return Prompt(
            f"Will {self.who} use the Target Card trick?",
            why=f"Their {self.who.target} in place of the furthest card makes it a "
            f"{self.tricked.outcome}. It can be done once a scene.",
            accept="Use the trick",
        )

    def answer(self, line: Line) -> None:
        if line:
            raise Refused("The trick is answered with ok, to use it, or skip, to keep it.")
        if self.automatic:
            self.original.conclude(drawn(self.step))
            return
        self.who.trick_used = True
        draw = self.tricked._replace(thrown_out=None)
        self.original.tell(draw, draw.kept, lead="With the Target Card trick, ")
        self.original.conclude(draw)

    def skip(self) -> None:
        self.table.say(f"{self.who} keeps the Target Card trick for later.", self.who)
        self.original.conclude(drawn(self.step))


class Damage(StepKind):
    name = "damage"
    rule = "attacks"
    for_player = False

    @property
    def summary(self) -> str:
        return f"The damage to {self.who}"

    @property
    def draw(self) -> Draw | None:
        """None for a hit that the GM ruled."""
        return drawn(self.step) if self.step.cards and self.step.against else None

    @property
    def proposal(self) -> Amounts:
        if self.draw is None:
            return NOTHING
        return attacks.damage(self.draw, self.who.armor, self.table.campaign.house)

    def prompt(self) -> Prompt:
        return Prompt(
            f"Damage to {self.who}", self._working(), accept="Apply", amounts=self.proposal
        )

    def answer(self, line: Line) -> None:
        amounts = parse_amounts(line.rest()) if line else self.proposal
        changed = amounts != self.proposal
        cause = f"{self.step.other}’s attack" if self.step.other else "an attack"
        first = len(self.table.said)
        health.hurt(self.table, self.who, amounts, cause)
        self.table.said[first].override = changed

    def _working(self) -> str:
        if self.draw is None:
            return "No cards were drawn, so the amounts are yours to say."
        parts = ["1 for each card"]
        if self.table.campaign.face_bonus and any(card.face for card in self.draw.kept):
            parts.append("1 more for a face card")
        if self.draw.outcome is Outcome.PARTIAL:
            parts.append("halved for a Partial Success")
        if self.who.armor:
            parts.append(f"less {show_amount(self.who.armor)} for armor")
        held = self.table.conditions(self.who) if any(self.proposal) else []
        adding = [each.kind for each in held if each.kind.adds_damage]
        return ", ".join(parts) + "." + "".join(f" {kind} will add 1." for kind in adding)


class MoreDamage(Automatic):
    """What Susceptible adds to a hit, when the Target Card had to be drawn first."""

    name = "more_damage"
    needs = ("who", "condition")

    def holder(self) -> Holder:
        return self.who

    def answer(self, line: Line) -> None:
        assert self.who.target
        being = f"being {self.step.condition}"
        health.lose(
            self.table, self.who, in_suit(self.who.target.suit, ONE), being, f" for {being}"
        )
