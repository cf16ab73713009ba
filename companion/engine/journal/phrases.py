"""Words that keep the values they were made from, so that each audience can be told its share.

In a template, `{who}` is a value. A part in `[brackets]` is left out if a value in it is missing
or secret, and `[this|that]` puts other words in its place. Without brackets, a secret value
silences the whole phrase. True has no words of its own, so it serves to switch a part on.

`{who:crowd}` counts copies, `{who:range}` shortens a run of them, `{amounts:hp}` gives halves by
suit, `{suit:word}` spells one out, and `{who:is/are}` agrees with a list or a number.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from companion.cards import show
from companion.rules.amounts import show_amounts
from companion.text.words import listed

CROWD = 3  # copies, from which they are shown and named as one
_RANGE = 4  # copies, from which only the first and the last are named


class Copy(Protocol):
    @property
    def stem(self) -> str: ...


Copies = TypeVar("Copies", bound=Copy)


class Clue(NamedTuple):
    """A value that would give other things away, such as a card that is an enemy's Target Card."""

    value: object
    to: Sequence[object]


class Phrase(str):
    """As a string it is what the GM reads. What users type goes in `values`, never `template`."""

    template: str
    values: Mapping[str, Any]


def phrase(template: str, /, **values: object) -> Phrase:
    words = fill(template, values)
    assert words is not None, f"A value of “{template}” is None."
    made = Phrase(words)
    made.template, made.values = template, values
    return made


def fill(
    template: str, values: Mapping[str, Any], known: Callable[[Any], Any] | None = None
) -> str | None:
    """`known` gives a value as the audience knows it, or None if they do not."""
    said = []
    for optional, wordings in _parsed(template):
        for wording in wordings:
            if (words := _filled(wording, values, known, optional)) is not None:
                said.append(words)
                break
        else:
            if not optional:
                return None
    return "".join(said)


def by_stem(characters: Iterable[Copies]) -> dict[str, list[Copies]]:
    found: dict[str, list[Copies]] = {}
    for who in characters:
        found.setdefault(who.stem, []).append(who)
    return found


def crowd(characters: Iterable[Copy], least: int = CROWD) -> str:
    """Such as “Tack and Scrap ×5”."""
    names: list[object] = []
    for stem, copies in by_stem(characters).items():
        names += [f"{stem} ×{len(copies)}"] if len(copies) >= least else copies
    return listed(names)


_Wording = list[tuple[str, str, str]]  # words, and then a value's name and form


@cache
def _parsed(template: str) -> list[tuple[bool, list[_Wording]]]:
    """For each part, whether it is in brackets, and its wordings."""
    piece = re.compile(r"(?=.)([^{]*)(?:\{(\w+):?([^}]*)\})?")
    parts = enumerate(re.split(r"\[(.*?)\]", template))
    return [(n % 2 == 1, list(map(piece.findall, part.split("|")))) for n, part in parts if part]


def _filled(
    wording: _Wording, values: Mapping[str, Any], known: Callable[[Any], Any] | None, optional: bool
) -> str | None:
    said = ""
    for words, name, form in wording:
        said += words
        if not name:
            continue
        value = known(values[name]) if known else values[name]
        if value is None or (optional and _is_missing(value)):
            return None
        said += _in_words(value, form)
    return said


def _is_missing(value: object) -> bool:
    return value is False or not (value or isinstance(value, int))


def _in_words(value: Any, form: str) -> str:
    if type(value) is Clue:
        value = value.value
    if form:
        return _in_form(value, form)
    if type(value) is list:
        return listed(value)
    if type(value) is tuple:
        return show(value)
    return "" if value is True else str(value)


def _in_form(value: Any, form: str) -> str:
    match form:
        case "crowd":
            return crowd(value)
        case "range":
            return f"{value[0]} to {value[-1]}" if len(value) >= _RANGE else listed(value)
        case "hp":
            return show_amounts(value)
        case "word":
            return str(value.word)
    one, several = form.split("/")
    return one if (value if isinstance(value, int) else len(value)) == 1 else several
