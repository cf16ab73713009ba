"""The Saving Draw, and its repeats."""

from companion.cards import Card
from companion.engine import conditions
from companion.engine.deck import Holder
from companion.engine.steps.base import Prompt
from companion.engine.steps.drawing import TargetDraw
from companion.models import Condition, ConditionKind
from companion.rules.draws import Draw, Outcome, least_to_resist
from companion.text.line import Line

_OCCASIONS = {
    "turn": "It repeats at the end of the turn.",
    "damage": "It repeats on taking damage.",
    "action": "It is repeated as a Major Action.",
}


class Save(TargetDraw):
    name = "save"
    rule = "conditions"
    needs = ("who", "condition")
    during = "in a save"

    @property
    def kind(self) -> ConditionKind:
        assert self.step.condition
        return self.step.condition

    @property
    def held(self) -> Condition | None:
        return self.table.condition(self.who, self.kind)

    @property
    def obsolete(self) -> bool:
        """A repeat needs the condition to be held, and a first save needs it not to be."""
        return super().obsolete or bool(self.held) != bool(self.step.occasion)

    @property
    def automatic(self) -> bool:
        return self.who.is_unfolding

    @property
    def summary(self) -> str:
        return f"{self.who}’s {self.kind} save"

    @property
    def attributes(self) -> list[str]:
        return self.kind.attributes

    @property
    def modifier(self) -> str:
        return self.step.modifier or max(self.attributes, key=self.who.modifier)

    @property
    def least(self) -> Outcome:
        return least_to_resist(self.table.campaign.house)

    @property
    def against(self) -> Card:
        return self._remembered() or super().against

    def holder(self) -> Holder | None:
        if self._remembered() or self.who.is_unfolding:
            return None
        return conditions.save_holder(self.table, self.who, self.step.other)

    def prompt(self) -> Prompt:
        if self.held:
            title = f"{self.who} repeats the {self.kind} save"
            return self.target_prompt(title, why=_OCCASIONS.get(self.step.occasion, ""))
        source = f"From {self.step.other}. " if self.step.other else ""
        why = f"{source}On a failure: {self.kind.effect}" if self.kind.effect else source
        return self.target_prompt(f"{self.who} saves against {self.kind}", why=why)

    def answer(self, line: Line) -> None:
        if self.who.is_unfolding:
            self.table.say(f"{self.who} is Unfolding, and fails the {self.kind} save.", self.who)
            self._settle(False, self._remembered())
        else:
            super().answer(line)

    def verdict(self, outcome: Outcome) -> str:
        if outcome < self.least:
            return f"{self.who} fails the {self.kind} save"
        return f"{self.who} {'shakes off' if self.held else 'resists'} {self.kind}"

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return draw.outcome < self.least <= tricked.outcome

    def conclude(self, draw: Draw) -> None:
        self._settle(draw.outcome >= self.least, draw.target)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._settle(passed, self.against)

    def _remembered(self) -> Card | None:
        return self.step.against or (self.held.against if self.held else None)

    def _settle(self, resisted: bool, against: Card | None) -> None:
        held = self.held
        if held and resisted:
            conditions.cure(self.table, held)
        elif held:
            held.against = held.against or against
        elif not resisted:
            conditions.afflict(self.table, self.who, self.kind, self.step.other, against)
