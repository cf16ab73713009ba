"""The Unfolding card at the start of a turn, and the suit that ends an Unfolding."""

from collections.abc import Iterable

from companion.cards import Suit, parse_suit
from companion.engine.journal.kinds import Kind
from companion.engine.state import deck, scars, unfolding
from companion.engine.state.deck import Holder
from companion.engine.steps.base import Choice, Prompt, StepKind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules import draws, odds
from companion.rules.medicine import four_suits
from companion.rules.scars import UNFOLDING_TURNS, Severity
from companion.text.line import Line
from companion.text.words import listed


def stabilize_in_one_of(table: Table, hero: Character, suits: Iterable[Suit]) -> None:
    table.queue("suit", hero, suits="".join(suit.letter for suit in suits))


class WhileUnfolding(StepKind):
    @property
    def obsolete(self) -> bool:
        return super().obsolete or not self.who.is_unfolding


class Unfold(WhileUnfolding):
    name = "unfold"
    rule = "unfolding"
    skip_label = "Put it off a turn"

    @property
    def turn(self) -> int:
        return min(self.who.unfolding_turn + 1, UNFOLDING_TURNS)

    @property
    def decidable(self) -> bool:
        return self.turn == UNFOLDING_TURNS

    @property
    def summary(self) -> str:
        return f"{self.who}’s Unfolding card"

    def holder(self) -> Holder:
        return self.who

    def prompt(self) -> Prompt:
        title = f"{self.who} is Unfolding: turn {self.turn} of {UNFOLDING_TURNS}"
        assert self.who.target
        old = self.table.scars(self.who).get(self.who.target)
        if old and old.depth >= self.turn:
            why = f"The scar on {self.who.target} stays {old.severity}."
        elif old:
            why = f"The scar on {self.who.target} deepens to {Severity(self.turn)}."
        else:
            why = f"{self.who.target} takes a {Severity(self.turn)} Scar."
        if self.turn < UNFOLDING_TURNS:
            why += " One card goes face-down, and nobody looks."
            return Prompt(title, why, accept="Lay the card", face_down=self.turn)
        return Prompt(
            title,
            f"{why} Four different suits stabilize; anything else is the end.",
            accept="Deal the four cards",
            count=UNFOLDING_TURNS,
            unavailable=(self.who.target,),
            chance=odds.of_four_suits(draws.action_deck(self.who.target)),
            face_down=self.turn,
        )

    def answer(self, line: Line) -> None:
        if self.turn < UNFOLDING_TURNS:
            if line:
                raise Refused("This card stays face-down: nobody sees it before turn 4.")
            unfolding.deepen(self.table, self.who)
            return
        cards = deck.draw(self.table, self.who, UNFOLDING_TURNS, line.cards())
        unfolding.deepen(self.table, self.who)
        saved = four_suits(cards)
        fate = "four different suits, and is saved" if saved else "not four suits, and is Unfolded"
        said = self.table.say(
            Kind.FOUR_CARDS,
            "{who} turns over {cards}, {fate}.",
            who=self.who,
            cards=cards,
            fate=fate,
            success=saved,
            tone="good" if saved else "bad",
        )
        scars.record(self.table, self.who, self.who.target, "deepened", said.text)
        self._end(saved)

    def decide(self, passed: bool) -> None:
        if not self.decidable:
            raise Refused("Nothing passes or fails before turn 4. You can stabilize by hand.")
        unfolding.deepen(self.table, self.who)
        text = "The GM rules on {who}’s four cards."
        self.table.say(Kind.RULING, text, who=self.who, success=passed, override=True)
        self._end(passed)

    def _end(self, saved: bool) -> None:
        if saved:
            stabilize_in_one_of(self.table, self.who, Suit)
        else:
            unfolding.lose_for_good(self.table, self.who)


class PickSuit(WhileUnfolding):
    name = "suit"
    rule = "stabilization"
    needs = ("who", "suits")
    skip_label = ""

    @property
    def suits(self) -> list[Suit]:
        return [suit for suit in Suit if suit.letter in self.step.suits] or list(Suit)

    @property
    def automatic(self) -> bool:
        return len(self.suits) == 1

    @property
    def summary(self) -> str:
        return f"The suit that stabilizes {self.who}"

    @property
    def suggestion(self) -> Suit:
        """The empty suit that is nearest to wearing away."""
        health = self.table.health(self.who)
        return min(self.suits, key=lambda suit: (health[suit].current, health[suit].maximum))

    def prompt(self) -> Prompt:
        return Prompt(
            f"{self.who} is saved. In which suit?",
            why="That suit is healed to 1 HP. Suits still at 0 go on wearing down.",
            accept=f"Stabilize in {self.suggestion.word}",
            choices=tuple(Choice(suit.word.title(), suit.letter, suit=suit) for suit in self.suits),
        )

    def answer(self, line: Line) -> None:
        suit = parse_suit(line.rest()) if line else self.suggestion
        if suit not in self.suits:
            raise Refused(f"The suit must be {listed(self.suits, 'or')}.")
        unfolding.stabilize(self.table, self.who, suit)
