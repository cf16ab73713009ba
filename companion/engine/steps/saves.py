"""The Saving Draw, and its repeats."""

from companion.cards import Card
from companion.engine.powers import carrying_out
from companion.engine.state import conditions
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Prompt
from companion.engine.steps.drawing import TargetDraw
from companion.models import Condition, ConditionKind, Use, UseTarget
from companion.rules.draws import Draw, Outcome, least_to_resist
from companion.rules.powers import effects
from companion.text.line import Line

_OCCASIONS = {
    "turn": "It repeats at the end of the turn.",
    "damage": "It repeats on taking damage.",
    "action": "It is repeated as a Major Action.",
}


class SavingDraw(TargetDraw):
    """It draws the better attribute, and an Unfolding hero fails it without a draw."""

    boosted = "saves"
    during = "in a save"

    @property
    def automatic(self) -> bool:
        return self.who.is_unfolding

    @property
    def modifier(self) -> str:
        return self.step.modifier or max(self.attributes, key=self.who.modifier)

    @property
    def least(self) -> Outcome:
        return least_to_resist(self.table.campaign.house)

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return draw.outcome < self.least <= tricked.outcome


class Save(SavingDraw):
    name = "save"
    rule = "conditions"
    needs = ("who", "condition")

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
    def summary(self) -> str:
        return f"{self.who}’s {self.kind} save"

    @property
    def attributes(self) -> list[str]:
        return self.kind.attributes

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


class PowerSave(SavingDraw):
    """A power's `save`, on which its later effects can depend."""

    name = "power_save"
    known_as = "save"
    rule = "powers"
    needs = ("who", "use_id", "aimed_id")

    @property
    def power(self) -> str:
        return self.table.get(Use, self.step.use_id).name

    @property
    def summary(self) -> str:
        return f"{self.who}’s save against {self.power}"

    @property
    def attributes(self) -> list[str]:
        save = carrying_out.clause_of(self.table, self.step).effect
        assert isinstance(save, effects.Save)
        return list(save.attributes)

    def holder(self) -> Holder | None:
        if self.step.against or self.who.is_unfolding:
            return None
        return conditions.save_holder(self.table, self.who, self.step.other)

    def prompt(self) -> Prompt:
        why = f"From {self.step.other}." if self.step.other else ""
        return self.target_prompt(f"{self.who} saves against {self.power}", why=why)

    def answer(self, line: Line) -> None:
        if self.who.is_unfolding:
            self.table.say(f"{self.who} is Unfolding, and fails the save.", self.who)
            self._record(False)
        else:
            super().answer(line)

    def verdict(self, outcome: Outcome) -> str:
        return f"{self.who} {'fails' if outcome < self.least else 'passes'} the save"

    def conclude(self, draw: Draw) -> None:
        self._record(draw.outcome >= self.least)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._record(passed)

    def _record(self, passed: bool) -> None:
        self.table.get(UseTarget, self.step.aimed_id).save_outcome = "pass" if passed else "fail"
