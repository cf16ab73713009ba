"""A check of a skill or an attribute."""

from companion.engine.campaign import clocks
from companion.engine.journal.phrases import Phrase, phrase
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Prompt
from companion.engine.steps.drawing import TargetDraw
from companion.rules.draws import Draw, Outcome


class Check(TargetDraw):
    name = "check"
    rule = "draws"
    needs = ("who", "modifier")
    boosted = "checks"
    during = "in a check"

    @property
    def obsolete(self) -> bool:
        return super().obsolete or self.who.is_unfolding

    @property
    def summary(self) -> str:
        return phrase("{who}’s {skill} check", who=self.who, skill=self.modifier.title())

    def holder(self) -> Holder | None:
        return None if self.step.against else self.table.scene

    def prompt(self) -> Prompt:
        why = "" if self.step.against else "Against the scene’s Target Card."
        return self.target_prompt(self.summary, why=why)

    def verdict(self, outcome: Outcome) -> Phrase:
        text = "{who} [{success}passes|fails] the {skill} check"
        return phrase(text, who=self.who, skill=self.modifier.title(), success=bool(outcome))

    def conclude(self, draw: Draw) -> None:
        clocks.count_draw(self.table, self.who, draw)

    def decide(self, passed: bool) -> None:
        self.tell_decision(passed)
        clocks.count_ruling(self.table, self.who, passed)
