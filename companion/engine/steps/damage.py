"""The damage of a hit."""

from itertools import takewhile

from companion.engine.fight import modifiers, options
from companion.engine.journal.phrases import phrase
from companion.engine.powers import carrying_out, effects, wards
from companion.engine.state import health
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Automatic, Prompt, StepKind
from companion.engine.steps.drawing import drawn
from companion.models import Character, Use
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


class Damage(StepKind):
    name = "damage"
    rule = "attacks"
    for_player = False

    @property
    def summary(self) -> str:
        return phrase("The damage to {who}", who=self.who)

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
        """Armor that works once is left out if a hit ahead of this one will use it up."""
        ahead = takewhile(lambda step: step is not self.step, self.table.steps)
        waiting = ahead if self.step in self.table.steps else ()
        earlier = (
            Damage(self.table, s) for s in waiting if (s.kind, s.who) == (self.name, self.who)
        )
        used_up = any(hit.is_softened for hit in earlier)
        return self._through(modifiers.armor(self.table, self.who, once=not used_up))

    @property
    def is_softened(self) -> bool:
        """Whether armor that works once would change it."""
        full, bare = (modifiers.armor(self.table, self.who, once) for once in (True, False))
        return full != bare and self._through(full) != self._through(bare)

    @property
    def amounts(self) -> Amounts:
        """What the GM has typed, or else the proposal."""
        return tuple(self.step.amounts) or self.proposal

    def revise(self, typed: str) -> None:
        """Amounts that are left as they were go on following reactions and armor."""
        if typed.strip() and (amounts := parse_amounts(typed)) != self.amounts:
            self.step.amounts = list(amounts)

    @property
    def reactors(self) -> list[Character]:
        """Those for whom it waits, which it does only when it would otherwise be applied."""
        return options.reactors(self.table, self.step) if self.table.hurried else []

    @property
    def is_routine(self) -> bool:
        return self.draw is not None and not self.reactors

    def goes_with(self, first: StepKind) -> bool:
        return self.is_of_one_move_with(first)

    def _through(self, armor: int) -> Amounts:
        return attacks.damage(self.draw, armor, self.table.campaign.house, self.extra)

    def prompt(self) -> Prompt:
        accept = "Let it land" if self.reactors else "Apply"
        return Prompt(f"Damage to {self.who}", self._working(), accept=accept, amounts=self.amounts)

    def answer(self, line: Line) -> None:
        proposal = self.proposal
        amounts = parse_amounts(line.rest()) if line else self.amounts
        table, attacker = self.table, self.step.other
        blow = table.get(Use, self.step.use_id).name if self.step.use_id else "attack"
        softened, first = self.is_softened, len(table.said)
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
        if self.table.campaign.criticals and self.draw.outcome >= Outcome.CRITICAL:
            parts.append(f"1 more for a {self.draw.outcome}")
        if any(self.extra):
            parts.append(f"{show_amounts(self.extra)} extra")
        if armor := modifiers.armor(self.table, self.who):
            boosts = listed(each.name for each in modifiers.armor_boosts(self.table, self.who))
            parts.append(f"less {show_amount(armor)} for armor" + (boosts and f" with {boosts}"))
        held = self.table.conditions(self.who) if any(self.proposal) else []
        adding = [each.kind for each in held if each.kind.adds_damage]
        hit = wards.softened(self.table, self.who, self.amounts)
        left = show_amounts(hit.amounts) if any(hit.amounts) else "nothing"
        softer = f" It comes to {left}{hit.note}." if hit.note else ""
        return ", ".join(parts) + "." + softer + "".join(f" {kind} will add 1." for kind in adding)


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
