"""What saves, checks, attacks and Medicine Draws have in common."""

import re
from typing import Any, ClassVar

from companion import limits
from companion.cards import Card
from companion.engine.fight import modifiers, turns
from companion.engine.fight.modifiers import Adjustment, Terms
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import Clue, Phrase, phrase
from companion.engine.state import deck, scars
from companion.engine.steps.base import Prompt, StepKind
from companion.models import Character, Step, Use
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
    boosted: ClassVar[str]  # what a boost calls this kind of draw

    @property
    def decidable(self) -> bool:
        return True

    @property
    def modifier(self) -> str:
        """The name of the number that is drawn."""
        return self.step.modifier

    @property
    def defender(self) -> Character | None:
        return None

    @property
    def worked_out(self) -> Terms:
        step = self.step
        by_power = step.use_id and self.defender
        source = self.table.get(Use, step.use_id).name if by_power else "The GM"
        own = Adjustment(source, step.extra, step.upper, step.lower)
        return modifiers.of_draw(
            self.table, self.who, self.boosted, self.modifier, own, self.defender, step.out_of_range
        )

    @property
    def advantage(self) -> Advantage:
        return self.worked_out.advantage

    @property
    def count(self) -> int:
        return self.worked_out.cards

    @property
    def terms(self) -> str:
        terms = self.worked_out
        extra = f" {terms.extra:+}" if terms.extra else ""
        number = f"{self.modifier.title()} {terms.base}{extra}"
        return " · ".join(
            filter(None, [number, terms.advantage.value, counted(self.count, "card")])
        )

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

    def draw(self, line: Line) -> tuple[tuple[Card, ...], Terms]:
        """Pass the terms to `modifiers.drew` once the result has been told."""
        self.adjust(line)
        return deck.draw(self.table, self.who, self.count, line.cards()), self.worked_out

    def draw_prompt(self, title: str, **details: Any) -> Prompt:
        own = (self.who.out_of_deck,) if self.who.out_of_deck else ()
        details["reasons"] = tuple(map(str, self.worked_out.changes))
        return Prompt(title, count=self.count, unavailable=own, terms=self.terms, **details)


class TargetDraw(Drawing):
    """A draw against a Target Card."""

    during: str  # for a scar's history

    @property
    def is_routine(self) -> bool:
        """A hero's save or check is their player's own draw."""
        return (self.only_a_deal or not self.who.is_hero) and self.app_deals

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

    def verdict(self, outcome: Outcome) -> Phrase:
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
        cards, terms = self.draw(line)
        draw = draws.resolve(cards, self.against, terms.advantage)
        if not (self.step.heading_id or self.table.hurried):
            turns.forget_misses(self.table)
        self.tell(draw, cards)
        modifiers.drew(self.table, terms)
        own = who.out_of_deck
        if own and not who.trick_used and self.wants_trick(draw, draw.with_trick(own)):
            facts: dict[str, Any] = {
                "other": step.other,
                "condition": step.condition,
                "occasion": step.occasion,
            }
            facts["lasting"] = step.lasting
            drawn = {"cards": draw.kept, "thrown_out": draw.thrown_out, "against": draw.target}
            self.table.queue("trick", who, **facts, **drawn, **part_of_power(step))
        else:
            self.conclude(draw)
        scars.meet(self.table, who, cards, self.during, condition=step.condition)

    def tell(self, draw: Draw, cards: tuple[Card, ...], trick: bool = False) -> None:
        lead = "[{trick}With the Target Card trick, ]{verdict}"
        nearness = phrase(
            "{cards} against {against}[ ({thrown_out} thrown out)]. "
            "{closest} [is {range} away|matches]",
            cards=cards,
            against=Clue(draw.target, to=[self.step.other]),
            thrown_out=draw.thrown_out,
            closest=draw.closest,
            range=draw.range or None,
        )
        tone = "good" if draw.outcome > Outcome.PARTIAL else "warn"
        self.table.say(
            Kind.TRICK if trick else Kind.DRAW,
            "{verdict}: [{nearness}, ]a {outcome}.",
            who=self.who,
            verdict=phrase(lead, trick=trick, verdict=self.verdict(draw.outcome)),
            nearness=nearness,
            outcome=draw.outcome,
            tone=tone if draw.outcome >= self.least else "bad",
        )

    def tell_decision(self, passed: bool) -> None:
        self.table.say(
            Kind.DRAW,
            "{verdict}, by the GM’s ruling.",
            who=self.who,
            verdict=self.verdict(Outcome.FULL if passed else Outcome.FAILURE),
            tone="good" if passed else "bad",
            override=True,
        )


def part_of_power(step: Step) -> dict[str, Any]:
    """The facts that a step hands on to the one that finishes its work."""
    return {"use_id": step.use_id, "effect": step.effect, "aimed_id": step.aimed_id}


def drawn(step: Step) -> Draw:
    """The draw that a later step was handed."""
    assert step.against
    return Draw(step.cards, step.against, step.thrown_out)
