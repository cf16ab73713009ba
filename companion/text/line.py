"""Reading a typed line from left to right."""

import difflib
import re
from collections.abc import Container, Iterable, Mapping
from typing import Protocol, TypeVar

from companion import limits
from companion.cards import Card, parse_card, parse_cards
from companion.errors import Refused
from companion.text.words import fold, listed, loose, natural, tidy

_WORD = re.compile(r"[^\s,=]+")
_ID = re.compile(r"@[0-9]+")
_QUOTED = re.compile(r""""([^"]+)"|“([^”]+)”|['‘]([^'’]+)['’](?![^\s,=])""")


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def pk(self) -> int: ...


Thing = TypeVar("Thing")
NamedThing = TypeVar("NamedThing", bound=Named)


def match(typed: str, things: Mapping[str, Thing], nothing: str) -> Thing:
    """An exact name wins, and then a unique prefix. `nothing` begins the refusal."""
    tests = (
        lambda name: fold(name) == fold(typed),
        lambda name: _bare(name) == _bare(typed),
        lambda name: _bare(name).startswith(_bare(typed)),
    )
    for test in tests:
        found = sorted(filter(test, things), key=natural)
        if len(found) == 1:
            return things[found[0]]
        if found:
            raise Refused(f"“{typed}” could be {listed(found, 'or')}.")
    names = {fold(name): name for name in things}
    close = [names[name] for name in difflib.get_close_matches(fold(typed), names, 3)]
    raise Refused(f"{nothing} {typed}." + (f" {listed(close, 'or')}?" if close else ""))


def match_older_first(
    typed: str, things: Mapping[str, Thing], later: Container[Thing], nothing: str
) -> Thing:
    """A prefix keeps the meaning that it had before the `later` things were added."""
    older = {name: thing for name, thing in things.items() if thing not in later}
    return match(typed, older if starts_one_of(typed, older) else things, nothing)


def starts_one_of(typed: str, names: Iterable[str]) -> bool:
    return any(_bare(name).startswith(_bare(typed)) for name in names)


def _bare(name: str) -> str:
    """Without spaces too, so that `sentry2` finds Sentry 2."""
    return loose(name).replace(" ", "")


class Line:
    """What is left of a line. Each method takes something off the front."""

    def __init__(self, text: str = "") -> None:
        if len(text) > limits.COMMAND:
            raise Refused(f"A command can be {limits.COMMAND:,} characters at most.")
        self.text = tidy(text)

    def __bool__(self) -> bool:
        return bool(self.text)

    def peek(self) -> str:
        word = _WORD.match(self.text)
        return word[0].lower() if word else ""

    def word(self, wanted: str) -> str:
        """One word, or what is in quotes."""
        found = _QUOTED.match(self.text) or _WORD.match(self.text)
        if not found:
            raise Refused(f"Expected {wanted}" + (f" at “{self.text}”." if self else "."))
        self._advance(found.end())
        return found[found.lastindex or 0]

    def take(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        if self.peek() not in words:
            return False
        self.word("")
        return True

    def mark(self, mark: str) -> bool:
        """Take these characters if they come next."""
        if self.text[: len(mark)].lower() != mark:
            return False
        self._advance(len(mark))
        return True

    def one_of(self, words: Iterable[str], wanted: str) -> str:
        return match(
            self.word(f"a {wanted}"), {word: word for word in words}, f"No {wanted} called"
        )

    def name(self, things: Iterable[NamedThing], nothing: str = "No one called") -> NamedThing:
        """A name, a prefix of one, or `@` and an id, which is how buttons say who."""
        by_name = {thing.name: thing for thing in things}
        if not _ID.fullmatch(self.peek()):
            return self.whole_name(by_name.values()) or match(self.word("a name"), by_name, nothing)
        wanted = self.word("")
        for thing in by_name.values():
            if f"@{thing.pk}" == wanted:
                return thing
        raise Refused("That is no longer on the table.")

    def whole_name(self, things: Iterable[NamedThing]) -> NamedThing | None:
        """The longest name that is spelt out here, so that one with spaces needs no quotes."""
        if _ID.fullmatch(self.peek()):
            return None
        by_name: dict[str, list[NamedThing]] = {}
        for thing in things:
            by_name.setdefault(loose(thing.name), []).append(thing)
        ends = re.finditer(r"[\s,=]|$", self.text[: 2 * limits.NAME])
        for end in reversed([end.start() for end in ends]):
            if alike := by_name.get(loose(typed := self.text[:end])):
                self._advance(end)
                return alike[0] if len(alike) == 1 else match(typed, {t.name: t for t in alike}, "")
        return None

    def card(self) -> Card:
        card = parse_card(self.word("a card, such as 7h"))
        self.mark(",")
        return card

    def cards(self) -> tuple[Card, ...]:
        return parse_cards(self.rest())

    def rest(self) -> str:
        rest, self.text = self.text, ""
        return rest

    def phrase(self) -> str:
        """The rest, without the quotes that may be around it."""
        return self.word("") if _QUOTED.fullmatch(self.text) else self.rest()

    def end(self) -> None:
        if self:
            raise Refused(f"“{self.text}” was not expected.")

    def _advance(self, length: int) -> None:
        self.text = self.text[length:].lstrip()
