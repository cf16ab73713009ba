"""The Saving Draw, and its repeats."""

from companion.cards import Card
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Phrase, phrase
from companion.engine.powers import carrying_out, triggers
from companion.engine.powers import effects as lasting
from companion.engine.state import conditions
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Prompt
from companion.engine.steps.drawing import TargetDraw
from companion.models import Condition, ConditionKind, Effect, Use, UseTarget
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

    def _phrase(self, template: str, **values: object) -> Phrase:
        step = self.step
        return phrase(template, who=step.who, source=step.other, condition=step.condition, **values)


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
        return self._phrase("{who}’s {condition} save")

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
            title = self._phrase("{who} repeats the {condition} save")
            return self.target_prompt(title, why=_OCCASIONS.get(self.step.occasion, ""))
        why = self._phrase("[From {source}. ][On a failure: {does}]", does=self.kind.effect)
        return self.target_prompt(self._phrase("{who} saves against {condition}"), why=why)

    def answer(self, line: Line) -> None:
        if self.who.is_unfolding:
            text = "{who} is Unfolding, and fails the {condition} save."
            self.table.say(Kind.FAILED_SAVE, text, who=self.who, condition=self.kind)
            self._settle(False, self._remembered())
        else:
            super().answer(line)

    def verdict(self, outcome: Outcome) -> Phrase:
        if outcome < self.least:
            return self._phrase("{who} fails the {condition} save")
        text = "{who} [{repeat}shakes off|resists] {condition}"
        return self._phrase(text, repeat=bool(self.held), success=True)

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
    def power(self) -> Use:
        return self.table.get(Use, self.step.use_id)

    @property
    def summary(self) -> str:
        return self._phrase("{who}’s save[ against {power}]", power=self.power)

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
        title = self._phrase("{who} saves against [{power}|something unseen]", power=self.power)
        return self.target_prompt(title, why=self._phrase("[From {source}.]"))

    def answer(self, line: Line) -> None:
        if self.who.is_unfolding:
            text = "{who} is Unfolding, and fails the save."
            self.table.say(Kind.FAILED_SAVE, text, who=self.who)
            self._record(False)
        else:
            super().answer(line)

    def verdict(self, outcome: Outcome) -> Phrase:
        text = "{who} [{success}passes|fails] the save"
        return self._phrase(text, power=self.power, success=outcome >= self.least)

    def conclude(self, draw: Draw) -> None:
        self._record(draw.outcome >= self.least)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._record(passed)

    def _record(self, passed: bool) -> None:
        self.table.get(UseTarget, self.step.aimed_id).save_outcome = "pass" if passed else "fail"


class EffectSave(SavingDraw):
    """At the end of a turn, against an effect that lasts `until save`."""

    name = "effect_save"
    known_as = "save"
    rule = "powers"
    needs = ("who", "lasting")

    @property
    def effect(self) -> Effect:
        assert self.step.lasting
        return self.step.lasting

    @property
    def summary(self) -> str:
        return self._phrase("{who}’s save[ against {power}]", power=self.effect)

    @property
    def attributes(self) -> list[str]:
        return [lasting.duration_of(self.effect).attribute]

    @property
    def against(self) -> Card:
        return self.effect.against or super().against

    def holder(self) -> Holder | None:
        if self.effect.against or self.who.is_unfolding:
            return None
        return conditions.save_holder(self.table, self.who, self.step.other)

    def prompt(self) -> Prompt:
        title = self._phrase("{who} saves[ against {power}]", power=self.effect)
        return self.target_prompt(title, why=_OCCASIONS["turn"])

    def answer(self, line: Line) -> None:
        if self.who.is_unfolding:
            self.table.say(
                Kind.FAILED_SAVE, "{who} is Unfolding, and fails the save.", who=self.who
            )
        else:
            super().answer(line)

    def verdict(self, outcome: Outcome) -> Phrase:
        text = "{who} [{success}passes|fails] the save[ against {power}]"
        return self._phrase(text, power=self.effect, success=outcome >= self.least)

    def conclude(self, draw: Draw) -> None:
        self._settle(draw.outcome >= self.least, draw.target)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        self._settle(passed, self.against)

    def _settle(self, passed: bool, against: Card) -> None:
        self.effect.against = against
        if passed:
            lasting.end(self.table, triggers.ended_with(self.table, self.effect))
