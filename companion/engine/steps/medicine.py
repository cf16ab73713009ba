"""An attempt at stabilization: each helper's draw, the verdict, and a rescue by Power Cards."""

from itertools import combinations, islice
from typing import Any

from companion.cards import Card, Suit, show
from companion.engine.fight import modifiers
from companion.engine.journal.kinds import Kind
from companion.engine.state import pool, scars, unfolding
from companion.engine.steps.base import Automatic, Choice, HelperRow, Prompt
from companion.engine.steps.drawing import Drawing
from companion.engine.steps.unfolding import WhileUnfolding, stabilize_in_one_of
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, MedicineDraw
from companion.rules import draws, medicine, odds
from companion.rules.draws import Advantage
from companion.text.line import Line
from companion.text.words import listed


def drawn_for(table: Table, patient: Character) -> dict[Character, tuple[Card, ...]]:
    """The draws so far, of those who are still helpers."""
    helpers = unfolding.helpers(table, patient)
    drawn = (
        each for each in table.all(MedicineDraw) if each.patient is patient and not each.passed
    )
    return {each.helper: each.cards for each in drawn if each.helper in helpers}


def _grid(table: Table, patient: Character, to_draw: dict[Character, int]) -> tuple[HelperRow, ...]:
    drawn = drawn_for(table, patient)

    def row(helper: Character) -> HelperRow:
        if helper in to_draw:
            return HelperRow(helper.name, to_draw[helper], None)
        by_suit = (tuple(card for card in drawn[helper] if card.suit is suit) for suit in Suit)
        return HelperRow(helper.name, len(drawn[helper]), tuple(by_suit))

    return tuple(row(hero) for hero in table.party if hero in drawn or hero in to_draw)


def _tell(table: Table, patient: Character, template: str, **values: Any) -> None:
    said = table.say(Kind.MEDICINE, template, who=patient, **values)
    scars.record(table, patient, patient.target, "medicine", said.text)


class Attempt(WhileUnfolding, Automatic):
    name = "attempt"

    @property
    def obsolete(self) -> bool:
        return super().obsolete or not self.who.unfolding_turn

    @property
    def summary(self) -> str:
        return f"Medicine Draws for {self.who}"

    def answer(self, line: Line) -> None:
        helpers = unfolding.helpers(self.table, self.who)
        if not helpers:
            self.table.say(Kind.MEDICINE, "Nobody is left to help {who}.", who=self.who)
        for helper in helpers:
            self.table.queue("medicine", helper, other=self.who, of_turn=True)
        self.table.queue("verdict", self.who, of_turn=True)
        self.table.queue("aftermath")


class Medicine(Drawing):
    name = "medicine"
    rule = "stabilization"
    boosted = "medicine"
    skip_label = "Excuse them"

    @property
    def patient(self) -> Character:
        assert self.step.other
        return self.step.other

    @property
    def obsolete(self) -> bool:
        needed = self.step.other and self.patient.is_unfolding
        return super().obsolete or self.who.is_unfolding or not needed

    @property
    def summary(self) -> str:
        return f"{self.who}’s Medicine Draw"

    @property
    def modifier(self) -> str:
        return "medicine"

    @property
    def count(self) -> int:
        """With no Target Card no card is closest, so Lower Hand is simply one card fewer."""
        return max(1, super().count - 2) if self.advantage is Advantage.LOWER else super().count

    def prompt(self) -> Prompt:
        waiting = [Medicine(self.table, s) for s in self.table.steps if s.kind == self.name]
        open_suits = medicine.shared_suits(drawn_for(self.table, self.patient).values())
        helping = [(each.count, draws.action_deck(each.who.target)) for each in waiting]
        return self.draw_prompt(
            f"{self.who}’s Medicine for {self.patient}",
            why="One suit must be in every helper’s draw.",
            chance=odds.of_medicine(helping, open_suits),
            helpers=_grid(self.table, self.patient, {each.who: each.count for each in waiting}),
            open_suits=tuple(open_suits),
        )

    def answer(self, line: Line) -> None:
        cards, terms = self.draw(line)
        self.table.add(MedicineDraw, patient=self.patient, helper=self.who, cards=cards)
        self._say("{who} draws {cards} for {patient}.", cards=cards, tone="warn")
        modifiers.drew(self.table, terms)

    def decide(self, passed: bool) -> None:
        """The ruling is on the whole attempt."""
        for step in self.table.steps:
            if step.kind in (self.name, "verdict"):
                self.table.drop(step)
        text = "The GM rules that the Medicine for {who} [{success}works|fails]."
        _tell(self.table, self.patient, text, success=passed, override=True)
        if passed:
            stabilize_in_one_of(self.table, self.patient, Suit)

    def decide_one(self, passed: bool) -> None:
        """A draw ruled good has whatever suit the others share, and one ruled bad has none."""
        self.table.add(MedicineDraw, patient=self.patient, helper=self.who, passed=passed)
        text = "The GM rules that {who}’s Medicine [{success}works|fails]."
        self._say(text, success=passed, override=True)

    def _say(self, template: str, **values: Any) -> None:
        self.table.say(Kind.MEDICINE_DRAW, template, who=self.who, patient=self.patient, **values)


class Verdict(WhileUnfolding, Automatic):
    name = "verdict"

    def answer(self, line: Line) -> None:
        drawn = drawn_for(self.table, self.who)
        if not drawn:
            if any(each.passed for each in self.table.all(MedicineDraw)):
                stabilize_in_one_of(self.table, self.who, Suit)
            return
        suits = medicine.shared_suits(drawn.values())
        hands = listed(f"{helper} {show(cards) or 'nothing'}" for helper, cards in drawn.items())
        cards = tuple(card for hand in drawn.values() for card in hand)
        text = "Medicine for {who}: {hands}. [All share {suits}|No suit is shared]."
        facts = {"hands": hands, "helper": list(drawn), "cards": cards, "suits": list(suits)}
        facts["sizes"] = [len(hand) for hand in drawn.values()]
        _tell(self.table, self.who, text, tone="good" if suits else "bad", **facts)
        if suits:
            stabilize_in_one_of(self.table, self.who, suits)
        else:
            self.table.queue("rescue", self.who, of_turn=True)


class Rescue(WhileUnfolding):
    name = "rescue"
    rule = "stabilization"
    skip_label = "Keep the cards"
    player_may_skip = True

    @property
    def options(self) -> list[dict[Character, Card]]:
        """The cheapest first, and at equal cost the suit that is needed most."""
        found = medicine.rescues(drawn_for(self.table, self.who), self.table.face_up)
        health = self.table.health(self.who)
        return sorted(found, key=lambda way: (len(way), health[next(iter(way.values())).suit]))

    @property
    def obsolete(self) -> bool:
        return super().obsolete or not self.options

    @property
    def summary(self) -> str:
        return f"A rescue of {self.who}"

    def prompt(self) -> Prompt:
        best, *others = self.options
        suit = next(iter(best.values())).suit
        # The table may want to keep one card of that suit rather than another.
        hands = combinations([card for card in self.table.face_up if card.suit is suit], len(best))
        others = [*(dict(zip(best, hand, strict=True)) for hand in islice(hands, 1, 5)), *others]
        return Prompt(
            f"Power Cards can save {self.who}",
            why=f"{self.who} decides whether to spend {_described(best)}. No way costs less.",
            accept=f"Spend {_described(best)}",
            choices=tuple(
                Choice(
                    f"Spend {_described(option)}",
                    " ".join(f"@{helper.pk}={card.code}" for helper, card in option.items()),
                )
                for option in others
            ),
            helpers=_grid(self.table, self.who, {}),
            open_suits=(suit,),
        )

    def answer(self, line: Line) -> None:
        drawn = drawn_for(self.table, self.who)
        replaced = self._read(line, list(drawn)) if line else self.options[0]
        for card in replaced.values():
            if pool.find(self.table, card).face_down:
                raise Refused(f"{card} is face-down, and has no suit to give.")
            pool.discard(self.table, card)
        suits = medicine.shared_suits((drawn | {h: (c,) for h, c in replaced.items()}).values())
        if not suits:
            raise Refused("Even with that, no suit would be in every helper’s draw.")
        text = "To save {who}, the table spends {spent}."
        facts = {"spent": _described(replaced), "cards": tuple(replaced.values())}
        _tell(self.table, self.who, text, tone="good", **facts)
        stabilize_in_one_of(self.table, self.who, suits)

    def skip(self) -> None:
        _tell(self.table, self.who, "The table keeps its Power Cards, and {who} must wait.")

    def _read(self, line: Line, helpers: list[Character]) -> dict[Character, Card]:
        replaced = {}
        while line:
            helper = line.name(helpers, "No helper called")
            if not line.mark("=") or line.peek().startswith("joker"):
                raise Refused(f"Give a Power Card, as in {helper}=9h. Jokers cannot do this.")
            replaced[helper] = line.card()
        return replaced


def _described(replaced: dict[Character, Card]) -> str:
    return listed(f"{card} for {helper}’s draw" for helper, card in replaced.items())


class Aftermath(Automatic):
    """Scars in the helpers' draws wait until the whole attempt is settled."""

    name = "aftermath"
    needs = ()

    def answer(self, line: Line) -> None:
        for drawn in self.table.all(MedicineDraw):
            scars.meet(self.table, drawn.helper, drawn.cards, "in a Medicine Draw")
            self.table.drop(drawn)
