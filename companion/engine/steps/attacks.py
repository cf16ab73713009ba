"""An attack, the Target Card trick that may better it or a save, and the damage."""

from typing import Any

from companion.engine import carrying_out, draws, effects, health, modifiers
from companion.engine.deck import Holder
from companion.engine.steps.base import Automatic, Prompt, StepKind
from companion.engine.steps.drawing import TargetDraw, drawn, part_of_power
from companion.engine.steps.saves import PowerSave, Save
from companion.errors import Refused
from companion.models import Character, Use, UseTarget
from companion.rules import attacks
from companion.rules.amounts import (
    NOTHING,
    ONE,
    Amounts,
    in_suit,
    parse_amounts,
    show_amount,
    show_amounts,
)
from companion.rules.draws import Draw, Outcome
from companion.rules.powers import effects as effect_kinds
from companion.text.line import Line
from companion.text.words import listed


class Attack(TargetDraw):
    name = "attack"
    rule = "attacks"
    boosted = "attacks"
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
        return self.step.modifier or "attack"

    @property
    def feared(self) -> bool:
        return bool(modifiers.fears(self.table, self.who))

    def goes_with(self, first: StepKind) -> bool:
        return _of_one_move(self, first) and not self.lacking()

    def holder(self) -> Holder | None:
        return None if self.step.against else self.defender

    def prompt(self) -> Prompt:
        return self.target_prompt(
            f"{self.who} attacks {self.defender}",
            warning=draws.charm_warning(self.table, self.who, self.defender),
        )

    def verdict(self, outcome: Outcome) -> str:
        return f"{self.who} {'hits' if outcome else 'misses'} {self.defender}"

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return draw.outcome <= Outcome.PARTIAL and tricked.outcome > draw.outcome

    def conclude(self, draw: Draw) -> None:
        self._land(bool(draw.outcome), cards=draw.kept, against=draw.target)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._land(passed)

    def _land(self, hit: bool, **drawn: Any) -> None:
        if self.step.aimed_id:
            self.table.get(UseTarget, self.step.aimed_id).attack = "hit" if hit else "miss"
        if hit:
            facts = drawn | part_of_power(self.step)
            self.table.queue("damage", self.defender, other=self.who, **facts)
        else:
            self.defender.missed_by = self.who


def _of_one_move(step: StepKind, first: StepKind) -> bool:
    """Of the same kind, and parts of the same power or group attack."""
    heading = step.step.heading_id
    return type(step) is type(first) and bool(heading) and heading == first.step.heading_id


class Trick(StepKind):
    name = "trick"
    rule = "trick"
    needs = ("who", "cards", "against")
    skip_label = "Keep it for later"
    player_may_skip = True

    @property
    def original(self) -> TargetDraw:
        if self.step.occasion == "power":
            return PowerSave(self.table, self.step)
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
    def extra(self) -> Amounts:
        """What the power adds."""
        if not self.step.use_id:
            return NOTHING
        attack = carrying_out.clause_of(self.table, self.step).effect
        assert isinstance(attack, effect_kinds.Attack)
        return attack.extra

    @property
    def proposal(self) -> Amounts:
        return self._through(modifiers.armor(self.table, self.who))

    def goes_with(self, first: StepKind) -> bool:
        return _of_one_move(self, first)

    def _through(self, armor: int) -> Amounts:
        return attacks.damage(self.draw, armor, self.table.campaign.house, self.extra)

    def prompt(self) -> Prompt:
        return Prompt(
            f"Damage to {self.who}", self._working(), accept="Apply", amounts=self.proposal
        )

    def answer(self, line: Line) -> None:
        proposal = self.proposal
        amounts = parse_amounts(line.rest()) if line else proposal
        table, attacker = self.table, self.step.other
        blow = table.get(Use, self.step.use_id).name if self.step.use_id else "attack"
        bare = modifiers.armor(table, self.who, once=False)
        softened = bare != modifiers.armor(table, self.who) and proposal != self._through(bare)
        first = len(table.said)
        health.hurt(table, self.who, amounts, f"{attacker}’s {blow}" if attacker else "an attack")
        table.said[first].override = amounts != proposal
        self.who.hurt_by = attacker
        if softened:
            effects.use_up(table, (each.effect for each in modifiers.armor_boosts(table, self.who)))

    def _working(self) -> str:
        if self.draw is None:
            return "No cards were drawn, so the amounts are yours to say."
        parts = ["1 for each card"]
        if self.table.campaign.face_bonus and any(card.face for card in self.draw.kept):
            parts.append("1 more for a face card")
        if self.draw.outcome is Outcome.PARTIAL:
            parts.append("halved for a Partial Success")
        if any(self.extra):
            parts.append(f"{show_amounts(self.extra)} extra")
        if armor := modifiers.armor(self.table, self.who):
            boosts = listed(each.name for each in modifiers.armor_boosts(self.table, self.who))
            parts.append(f"less {show_amount(armor)} for armor" + (boosts and f" with {boosts}"))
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
