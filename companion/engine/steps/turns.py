"""Drawing a missing Target Card, setting the turn order, and passing the turn."""

from companion.engine.fight import target_cards, turn_order, turns
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.powers import effects, triggers
from companion.engine.state import deck
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Automatic, Prompt, StepKind, kind_of, one_card
from companion.text.line import Line


class Target(StepKind):
    """For `who`; or for the scene, in which case `who` is waiting to draw against it."""

    name = "target"
    rule = "target-cards"
    together = True
    from_table_deck = only_a_deal = True

    @property
    def can_be_dealt(self) -> bool:
        return self._from_own_deck or super().can_be_dealt

    @property
    def _from_own_deck(self) -> bool:
        return self.owner is self.who and self.who.is_hero

    @property
    def owner(self) -> Holder:
        return self.table.scene if self.step.occasion == "scene" else self.who

    @property
    def needed_by(self) -> list[StepKind]:
        others = (kind_of(self.table, step) for step in self.table.steps if step.kind != self.name)
        return [each for each in others if not each.obsolete and each.lacking() is self.owner]

    @property
    def obsolete(self) -> bool:
        takes_turns = self.table.scene.round and self.owner in self.table.order
        return super().obsolete or bool(self.owner.target) or not (takes_turns or self.needed_by)

    @property
    def summary(self) -> str:
        return phrase(
            "{whose}’s Target Card", whose=self.who if self.owner is self.who else "The scene"
        )

    def prompt(self) -> Prompt:
        own_deck = self._from_own_deck
        return Prompt(
            self.summary,
            why=f"One card from {'their own Action Deck' if own_deck else 'the Table Deck'}.",
            count=1,
            unavailable=() if own_deck else deck.in_play(self.table),
        )

    def answer(self, line: Line) -> None:
        target_cards.draw(self.table, self.owner, one_card(line))

    def skip(self) -> None:
        super().skip()
        for each in self.needed_by:
            self.table.drop(each.step)


class LineUp(Automatic):
    name = "line_up"
    needs = ()

    @property
    def obsolete(self) -> bool:
        return not self.table.scene.round

    def answer(self, line: Line) -> None:
        turn_order.line_up(self.table, Kind.LINE_UP if self.table.scene.fighting else Kind.ORDER)
        if self.table.scene.fighting:
            triggers.fight_starts(self.table)


class PassTurn(Automatic):
    name = "pass_turn"

    def answer(self, line: Line) -> None:
        effects.turn_ends(self.table, self.who)
        turns.cut_turn_short(self.table)


class EndTurn(Automatic):
    """It ends the turn of one who has already attacked with their group."""

    name = "end_turn"

    def answer(self, line: Line) -> None:
        turns.end_turn(self.table)
