"""An attack, and the Target Card trick that may better it or a save."""

from typing import Any

from companion.engine.fight import draws, modifiers
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Phrase, phrase
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Prompt, StepKind
from companion.engine.steps.drawing import TargetDraw, drawn, part_of_power
from companion.engine.steps.saves import EffectSave, PowerSave, Save
from companion.errors import Refused
from companion.models import Character, UseTarget
from companion.rules.draws import Draw, Outcome
from companion.text.line import Line

_DEFENDER = "[{target}|something unseen]"


class Attack(TargetDraw):
    name = "attack"
    rule = "attacks"
    boosted = "attacks"
    during = "in an attack"
    only_a_deal = True  # the decision was to attack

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
        return phrase("{who}’s attack", who=self.who)

    @property
    def modifier(self) -> str:
        return self.step.modifier or "attack"

    @property
    def feared(self) -> bool:
        return bool(modifiers.fears(self.table, self.who))

    def goes_with(self, first: StepKind) -> bool:
        return self.is_of_one_move_with(first) and not self.lacking()

    def holder(self) -> Holder | None:
        return None if self.step.against else self.defender

    def prompt(self) -> Prompt:
        return self.target_prompt(
            phrase("{who} attacks " + _DEFENDER, who=self.who, target=self.defender),
            warning=draws.charm_warning(self.table, self.who, self.defender),
        )

    def verdict(self, outcome: Outcome) -> Phrase:
        text = "{who} [{success}hits|misses] " + _DEFENDER
        return phrase(text, who=self.who, target=self.defender, success=bool(outcome))

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return draw.outcome <= Outcome.PARTIAL and tricked.outcome > draw.outcome

    def conclude(self, draw: Draw) -> None:
        self._land(
            bool(draw.outcome),
            draw.outcome >= Outcome.CRITICAL,
            cards=draw.kept,
            against=draw.target,
        )

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._land(passed)

    def _land(self, hit: bool, crit: bool = False, **drawn: Any) -> None:
        if self.step.aimed_id:
            self.table.get(UseTarget, self.step.aimed_id).attack = (
                "crit" if crit else "hit" if hit else "miss"
            )
        if hit:
            facts = drawn | part_of_power(self.step)
            self.table.queue("damage", self.defender, other=self.who, **facts)
        else:
            self.defender.missed_by = self.who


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
        if self.step.lasting_id:
            return EffectSave(self.table, self.step)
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
        why = phrase(
            "{verdict}. Their {card} in place of the furthest card makes it a {outcome}. "
            "It can be done once a scene.",
            verdict=self.original.verdict(drawn(self.step).outcome),
            card=self.who.target,
            outcome=self.tricked.outcome,
        )
        return Prompt(f"Will {self.who} use the Target Card trick?", why, accept="Use the trick")

    def answer(self, line: Line) -> None:
        if line:
            raise Refused("The trick is answered with ok, to use it, or skip, to keep it.")
        if self.automatic:
            self.original.conclude(drawn(self.step))
            return
        self.who.trick_used = True
        draw = self.tricked._replace(thrown_out=None)
        self.original.tell(draw, draw.kept, trick=True)
        self.original.conclude(draw)

    def skip(self) -> None:
        self.table.say(Kind.SKIP, "{who} keeps the Target Card trick for later.", who=self.who)
        self.original.conclude(drawn(self.step))
