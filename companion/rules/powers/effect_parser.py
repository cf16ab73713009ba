"""Reading one effect of a rule."""

from typing import get_args

from companion.errors import Refused
from companion.rules.powers.effects import AnyEffect
from companion.rules.powers.effects.syntax import read_name, read_word, unexpected
from companion.text.line import Line

__all__ = ["examples", "parse_effect", "read_name", "unexpected"]

_KINDS = {verb: kind for kind in get_args(AnyEffect) for verb in kind.verbs}


def parse_effect(line: Line) -> tuple[AnyEffect, bool]:
    """The effect, and whether it is turned on the user."""
    verb = read_word(line, "an effect", list(_KINDS))
    me = line.take("me")
    effect: AnyEffect = _KINDS[verb].read(line, verb)
    if line:
        raise Refused(f"“{line.text}” was not expected after “{effect}”. Put ; between effects.")
    if me and not effect.allows_me:
        raise Refused(f"“me” cannot go with “{verb}”.")
    return effect, me


def examples() -> list[AnyEffect]:
    """Every form of every verb."""
    return [kind.read(Line(rest), verb) for verb, kind in _KINDS.items() for rest in kind.examples]
