"""Effects that leave a chip on whoever holds them."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import Literal, final

from companion import limits
from companion.cards import Suit, find_suit
from companion.errors import Refused
from companion.rules.amounts import as_number, parse_amount, show_amount
from companion.rules.powers.effects import syntax
from companion.rules.powers.effects.base import BaseEffect, Phrase, Subject
from companion.rules.powers.effects.changes import Heal, Hurt
from companion.rules.powers.effects.durations import Duration, before_duration, read_duration
from companion.rules.sheets import ATTRIBUTES, SKILLS
from companion.text.line import Line
from companion.text.words import counted

DRAWS = ("attacks", "saves", "checks", "medicine")
BOOSTED = (*DRAWS, "draws", *ATTRIBUTES, *SKILLS, "incoming", "armor", "speed")
_ONE_DRAW = {"attacks": "attack", "saves": "save", "checks": "check", "draws": "draw"}
_ONE_DRAW |= {"medicine": "Medicine Draw"}

Tone = Literal["boon", "bane", "reminder"]


class BaseLasting(BaseEffect):
    @property
    @abstractmethod
    def does(self) -> str:
        """What its chip says, such as “Upper Hand on attacks”."""

    @property
    @abstractmethod
    def tone(self) -> Tone:
        """What it is to its holder."""

    @staticmethod
    @abstractmethod
    def read(line: Line, verb: str) -> "Lasting": ...


@final
@dataclass(frozen=True)
class Boost(BaseLasting):
    what: str
    amount: int = 0  # cards, zones, or halves of armor
    hand: str = ""  # upper or lower, in place of an amount
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples = ("boost",), ("attacks +1 through their turn",)

    @staticmethod
    def read(line: Line, verb: str) -> "Boost":
        what = syntax.read_word(line, "something to boost", BOOSTED)
        is_draw = what not in ("armor", "speed")
        if is_draw and (hand := line.peek()) in ("upper", "lower"):
            line.word("")
            line.take("hand")
            return Boost(what, hand=hand, duration=read_duration(line))
        change = re.match(r"([-+−]) ?([0-9½]+(?:[.,/][0-9]+)?)(?= |$)", line.text)
        if not change:
            changes = ("+1", "-1", "upper", "lower")[: 4 if is_draw else 2]
            raise syntax.unexpected(line.peek(), f"a change to {what}", changes)
        line.mark(change[0])
        size = syntax.not_zero((parse_amount if what == "armor" else syntax.read_cards)(change[2]))
        return Boost(what, size if change[1] == "+" else -size, duration=read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("boost", self.what, self.change, self.duration)

    @property
    def change(self) -> str:
        size = as_number(abs(self.amount)) if self.what == "armor" else abs(self.amount)
        return self.hand or f"{'-' if self.amount < 0 else '+'}{size}"

    def phrase(self, who: Subject) -> Phrase:
        once, lasts = self.duration.kind == "once", self.duration.in_english(who)
        if self.what == "incoming":
            on = f"on {'you' if who.name == 'you' else who.whom}"
            if once:
                return f"the next attack {on}", f"has {self._gain}"
            return f"attacks {on}", f"have {self._gain} {lasts}"
        if not once or self.what == "speed":
            return who.name, f"{who.have} {self.does} {lasts}"
        if self.what == "armor":
            hit = "that hit" if who.struck else "the next hit"
            return who.name, f"{who.have} {self.does} against {hit}"
        return who.name, f"{who.have} {self._gain} on {who.their} next {self._draw}"

    @property
    def does(self) -> str:
        if self.what in ("armor", "speed"):
            return f"{self._gain} {self.what}"
        what = {"draws": "all draws", "incoming": "attacks against them"}
        return f"{self._gain} on {what.get(self.what, f'{self._draw}s')}"

    @property
    def tone(self) -> Tone:
        helps = self.amount > 0 or self.hand == "upper"
        return "boon" if helps != (self.what == "incoming") else "bane"

    @property
    def _gain(self) -> str:
        size = abs(self.amount)
        amount = {"armor": show_amount(size), "speed": size}.get(self.what, counted(size, "card"))
        sign = "+" if self.amount > 0 else "−"
        return f"{self.hand.title()} Hand" if self.hand else f"{sign}{amount}"

    @property
    def _draw(self) -> str:
        return _ONE_DRAW.get(self.what, f"{self.what.title()} draw")


@final
@dataclass(frozen=True)
class Taunt(BaseLasting):
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples, allows_me = ("taunt",), ("through their turn",), False
    does, tone = "Lower Hand against anyone else", "bane"

    @staticmethod
    def read(line: Line, verb: str) -> "Taunt":
        return Taunt(read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("taunt", self.duration)

    def phrase(self, who: Subject) -> Phrase:
        lasts = self.duration.in_english(who)
        return who.name, f"{who.have} Lower Hand when attacking anyone but you, {lasts}"


@final
@dataclass(frozen=True)
class Mark(BaseLasting):
    text: str
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples, tone = ("mark",), ("Marked through their turn",), "reminder"

    @staticmethod
    def read(line: Line, verb: str) -> "Mark":
        text = line.word("the reminder, in quotes").strip()
        if not text or len(text) > limits.LINE or ('"' in text and "”" in text):
            raise Refused(f"A reminder is 1 to {limits.LINE} characters, in quotes.")
        return Mark(text, read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("mark", syntax.quoted(self.text), self.duration)

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"{who.be} marked “{self.text}” {self.duration.in_english(who)}"

    @property
    def does(self) -> str:
        return self.text


@final
@dataclass(frozen=True)
class Ongoing(BaseLasting):
    effect: Hurt | Heal
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs = ("ongoing",)
    examples = ("hurt 1d until save vitality", "heal 1 for the fight", "heal 1s for the fight")

    @staticmethod
    def read(line: Line, verb: str) -> "Ongoing":
        kind = Hurt if syntax.read_word(line, "what goes on", ("hurt", "heal")) == "hurt" else Heal
        return Ongoing(kind.read(before_duration(line), verb), read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("ongoing", self.effect, self.duration)

    def phrase(self, who: Subject) -> Phrase:
        when = f"each of {who.their} turns, {self.duration.in_english(who)}"
        when = f"{who.their} next turn" if self.duration.kind == "once" else when
        return who.name, f"{self.effect.phrase(who)[1]} at the start of {when}"

    @property
    def does(self) -> str:
        if isinstance(self.effect, Hurt):
            return f"{syntax.said_amounts(self.effect.amounts)} damage each turn"
        amounts, anywhere = self.effect.amounts, self.effect.anywhere
        healed = show_amount(anywhere) if anywhere else syntax.said_amounts(amounts)
        return f"{healed} healing each turn"

    @property
    def tone(self) -> Tone:
        return "bane" if isinstance(self.effect, Hurt) else "boon"


@final
@dataclass(frozen=True)
class Resist(BaseLasting):
    suit: Suit
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples, tone = ("resist",), ("♠ for the fight",), "boon"

    @staticmethod
    def read(line: Line, verb: str) -> "Resist":
        if (suit := find_suit(line.peek())) is None:
            raise syntax.unexpected(line.peek(), "a suit", tuple(map(str, Suit)))
        line.word("")
        return Resist(suit, read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("resist", self.suit, self.duration)

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"take{who.s} {self.does} {self.duration.in_english(who)}"

    @property
    def does(self) -> str:
        return f"half damage in {self.suit}"


@final
@dataclass(frozen=True)
class Shield(BaseLasting):
    amount: int  # in halves
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples, tone = ("shield",), ("2 for the fight",), "boon"

    @staticmethod
    def read(line: Line, verb: str) -> "Shield":
        if not (amount := before_duration(line).text):
            raise Refused("Say how much the shield takes, as in “shield 2”.")
        return Shield(syntax.not_zero(parse_amount(amount)), read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("shield", as_number(self.amount), self.duration)

    def phrase(self, who: Subject) -> Phrase:
        lasts = self.duration.in_english(who) if self.duration.kind else ""
        return who.name, f"{who.have} {self.does} {lasts}".strip()

    @property
    def does(self) -> str:
        return f"a shield against {show_amount(self.amount)} damage"


@final
@dataclass(frozen=True)
class Daze(BaseLasting):
    duration: Duration = Duration()  # noqa: RUF009 - immutable

    verbs, examples = ("daze",), ("through their turn",)
    does, tone = "no Major Action", "bane"

    @staticmethod
    def read(line: Line, verb: str) -> "Daze":
        return Daze(read_duration(line))

    def __str__(self) -> str:
        return syntax.spaced("daze", self.duration)

    def phrase(self, who: Subject) -> Phrase:
        return who.name, f"{who.have} {self.does} {self.duration.in_english(who)}"


Lasting = Boost | Taunt | Mark | Ongoing | Resist | Shield | Daze
