"""The draws on whose outcomes later effects can depend."""

import re
from dataclasses import dataclass
from typing import final

from companion import limits
from companion.rules.amounts import NOTHING, Amounts
from companion.rules.powers.effects import syntax
from companion.rules.powers.effects.base import BaseEffect, Phrase, Subject
from companion.rules.sheets import ATTRIBUTES, DRAWN
from companion.text.line import Line
from companion.text.words import counted, listed


@final
@dataclass(frozen=True)
class Attack(BaseEffect):
    modifier: str = ""  # the weapon's, if none is named
    cards: int = 0
    upper: bool = False
    lower: bool = False
    extra: Amounts = NOTHING

    verbs, examples, draws = ("attack",), ("",), True

    @staticmethod
    def read(line: Line, verb: str) -> "Attack":
        modifier, cards, hands, extra = "", 0, set(), NOTHING
        while line:
            if re.fullmatch(r"[-+−][0-9]+", line.peek()):
                cards = syntax.read_cards(str(cards + syntax.read_cards(line.word(""))))
            elif line.take("extra"):
                amounts = re.match(r"(?i).*?(?= upper| lower| extra| [-+−]|$)", line.text)
                assert amounts
                line.mark(amounts[0].lower())
                more = syntax.read_amounts(amounts[0])
                extra = tuple(min(a + b, limits.HP) for a, b in zip(extra, more, strict=True))
            elif not line.take("with", "and", "hand"):
                options = ("upper", "lower", "+1", "-1", "extra 1s", *(() if modifier else DRAWN))
                word = syntax.read_word(line, "a part of an attack", options)
                hands.add(word)
                modifier = word if word in DRAWN else modifier
            line.mark(",")
        return Attack(modifier, cards, "upper" in hands, "lower" in hands, extra)

    def __str__(self) -> str:
        cards = f"{self.cards:+}" if self.cards else ""
        extra = f"extra {syntax.typed_amounts(self.extra)}" if any(self.extra) else ""
        hands = "upper" * self.upper, "lower" * self.lower
        return syntax.spaced("attack", self.modifier, cards, *hands, extra)

    def phrase(self, who: Subject) -> Phrase:
        cards = f"{counted(abs(self.cards), 'card')} {'more' if self.cards > 0 else 'fewer'}"
        hands = "Upper Hand" * self.upper, "Lower Hand" * self.lower
        parts = [self.modifier.title(), cards * bool(self.cards), *hands]
        terms = f" with {listed(filter(None, parts))}" if any(parts) else ""
        extra = f", for {syntax.said_amounts(self.extra)} extra damage" if any(self.extra) else ""
        return "", f"attack {who.whom}{terms}{extra}"


@final
@dataclass(frozen=True)
class Save(BaseEffect):
    attributes: tuple[str, ...]

    verbs, examples, draws = ("save",), ("agility",), True

    @staticmethod
    def read(line: Line, verb: str) -> "Save":
        attributes = [syntax.read_word(line, "an attribute", ATTRIBUTES)]
        if line.take("or"):
            attributes.append(syntax.read_word(line, "an attribute", ATTRIBUTES))
        return Save(tuple(dict.fromkeys(attributes)))

    def __str__(self) -> str:
        return f"save {' or '.join(self.attributes)}"

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"save{who.s} with {listed(map(str.title, self.attributes), 'or')}"
