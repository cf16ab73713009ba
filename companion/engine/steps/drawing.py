"""What saves, checks, attacks and Medicine Draws have in common."""

import re
from typing import Any

from companion import limits
from companion.cards import Card, show
from companion.engine import deck, scars
from companion.engine.steps.base import Prompt, StepKind
from companion.models import Step
from companion.rules import draws, odds
from companion.rules.draws import Advantage, Draw, Outcome
from companion.text.line import Line
from companion.text.words import counted, whole_number

_SWITCHES = {"upper": "upper", "lower": "lower", "far": "out_of_range"}


def read_terms(line: Line) -> dict[str, Any]:
    """Any of `upper`, `lower`, `far`, `+N` and `-N`, as facts for a step."""
    terms: dict[str, Any] = {}
    while line.peek() in _SWITCHES or re.fullmatch(r"[-+−][0-9]+", line.peek()):
        word = line.word("").lower()
        if word in _SWITCHES:
            terms[_SWITCHES[word]] = True
        else:
            terms["extra"] = _bounded(terms.get("extra", 0) + int(word[:9].replace("−", "-")))
    return terms


def _bounded(extra: int) -> int:
    most = limits.CARDS_IN_A_DRAW
    return whole_number(str(extra), "The change in cards", -most, most)


class Drawing(StepKind):
    """A draw from a character's own deck."""

    together = True

    @property
    def decidable(self) -> bool:
        return True

    @property
    def modifier(self) -> str:
        """The name of the number that is drawn."""
        return self.step.modifier

    @property
    def advantage(self) -> Advantage:
        return Advantage.of(self.step.upper, self.step.lower)

    @property
    def count(self) -> int:
        wanted = draws.cards_to_draw(
            self.who.modifier(self.modifier) + self.step.extra, self.advantage
        )
        return min(wanted, limits.CARDS_IN_A_DRAW)

    @property
    def terms(self) -> str:
        extra = f" {self.step.extra:+}" if self.step.extra else ""
        number = f"{self.modifier.title()} {self.who.modifier(self.modifier)}{extra}"
        return " · ".join(filter(None, [number, self.advantage.value, counted(self.count, "card")]))

    @property
    def attributes(self) -> list[str]:
        """Those that may be drawn instead of `modifier`."""
        return []

    @property
    def feared(self) -> bool:
        """Whether a condition asks for Lower Hand here."""
        return False

    def adjust(self, line: Line, toggle: bool = False) -> None:
        if line.peek() in self.attributes:
            self.step.modifier = line.word("").lower()
        terms = read_terms(line)
        self.step.extra = _bounded(self.step.extra + terms.pop("extra", 0))
        for switch in terms:
            setattr(self.step, switch, not (toggle and getattr(self.step, switch)))

    def draw(self, line: Line) -> tuple[Card, ...]:
        self.adjust(line)
        return deck.draw(self.table, self.who, self.count, line.cards())

    def draw_prompt(self, title: str, **details: Any) -> Prompt:
        own = (self.who.out_of_deck,) if self.who.out_of_deck else ()
        return Prompt(title, count=self.count, unavailable=own, terms=self.terms, **details)


class TargetDraw(Drawing):
    """A draw against a Target Card."""

    during: str  # for a scar's history

    @property
    def least(self) -> Outcome:
        """The least outcome that counts as a success."""
        return Outcome.PARTIAL

    @property
    def against(self) -> Card:
        holder = self.holder()
        card = holder.target if holder else self.step.against
        assert card
        return card

    def verdict(self, outcome: Outcome) -> str:
        """The start of the sentence that tells the result."""
        raise NotImplementedError

    def conclude(self, draw: Draw) -> None:
        """What follows from the draw, once any trick is settled."""

    def wants_trick(self, draw: Draw, tricked: Draw) -> bool:
        return False

    def target_prompt(self, title: str, **details: Any) -> Prompt:
        own_deck = draws.action_deck(self.who.out_of_deck)
        chance = odds.of_draw(self.count, self.against, self.least, self.advantage, own_deck)
        ranks = tuple(draws.succeeding_ranks(self.against, self.least))
        return self.draw_prompt(title, against=self.against, ranks=ranks, chance=chance, **details)

    def answer(self, line: Line) -> None:
        step, who = self.step, self.who
        cards = self.draw(line)
        draw = draws.resolve(cards, self.against, self.advantage)
        self.tell(draw, cards)
        own = who.out_of_deck
        if own and not who.trick_used and self.wants_trick(draw, draw.with_trick(own)):
            facts = {"other": step.other, "condition": step.condition, "occasion": step.occasion}
            drawn = {"cards": draw.kept, "thrown_out": draw.thrown_out, "against": draw.target}
            self.table.queue("trick", who, **facts, **drawn)
        else:
            self.conclude(draw)
        scars.meet(self.table, who, cards, self.during, condition=step.condition)

    def tell(self, draw: Draw, cards: tuple[Card, ...], lead: str = "") -> None:
        verdict = lead + self.verdict(draw.outcome)
        thrown = f" ({draw.thrown_out} thrown out)" if draw.thrown_out else ""
        nearness = f"is {draw.range} away" if draw.range else "matches"
        tone = "good" if draw.outcome > Outcome.PARTIAL else "warn"
        self.table.say(
            f"{verdict}: {show(cards)} against {draw.target}{thrown}. "
            f"{draw.closest} {nearness}, a {draw.outcome}.",
            self.who,
            self.step.other,
            public=self.told_in_public(verdict, draw),
            cards=cards,
            against=draw.target,
            closest=draw.closest,
            thrown_out=draw.thrown_out,
            tone=tone if draw.outcome >= self.least else "bad",
        )

    def told_in_public(self, verdict: str, draw: Draw) -> str:
        """When someone hidden has a part in it: the outcome, with no name or Target Card."""
        if other := self.step.other:
            verdict = verdict.replace(f" {other}", " something unseen")
        return f"{verdict}: a {draw.outcome}."

    def tell_decision(self, passed: bool) -> None:
        verdict = self.verdict(Outcome.FULL if passed else Outcome.FAILURE)
        text = f"{verdict}, by the GM’s ruling."
        tone = "good" if passed else "bad"
        self.table.say(text, self.who, self.step.other, override=True, tone=tone)


def drawn(step: Step) -> Draw:
    """The draw that a later step was handed."""
    assert step.against
    return Draw(step.cards, step.against, step.thrown_out)
