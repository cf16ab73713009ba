"""From one typed line to one action."""

import difflib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.cards import parse_cards
from companion.commands.registry import COMMANDS
from companion.engine import flow
from companion.engine.campaign import sessions
from companion.engine.fight import turns
from companion.engine.table import Table
from companion.errors import Refused
from companion.text.line import Line
from companion.text.words import listed

_ABOUT_THE_STEP = ("ok", "skip", "draw", "land")
# At the quick pace, any other command ends the offer after a miss.
_MAY_REACT = ("use", "accept", "deal", "ask", "roll")


class Expected(NamedTuple):
    """What the screen showed when a command was sent. It is turned away if that has passed."""

    step: int | None = None
    turn: str | None = None
    undo: int | None = None  # the entry that undo or redo was for


def turn_mark(table: Table) -> str:
    return f"{table.scene.round}-{table.scene.turn_id}"


class Typed(NamedTuple):
    """A line that has been read. Undo and redo have no action, since they are the store's."""

    verb: str = ""
    action: Callable[[Table], None] | None = None
    reply: Sequence[str] = ()


def read(text: str, expected: Expected = Expected()) -> Typed:  # noqa: B008 - immutable
    line = Line(text)
    if not line or line.text.startswith("#"):
        return Typed()
    verb = _verb(line)
    if verb == "help":
        return Typed(verb, reply=_help(line))
    command = COMMANDS[verb]
    if not (handler := command.handler):
        line.end()
        return Typed(verb)

    def act(table: Table) -> None:
        _require_current(table, verb, expected)
        if command.plays and not _settles_a_gift(table, verb):
            sessions.ensure_open(table)
        if table.hurried and verb not in _MAY_REACT:
            turns.forget_misses(table)
        handler(table, line)
        if line:
            raise Refused(f"“{line.text}” was not expected. It goes: {command.usage}")

    return Typed(verb, act)


def prepare(table: Table, text: str) -> None:
    """A line of an adventure's prep block, within the action that imports it."""
    typed = read(text)
    if typed.verb and not COMMANDS[typed.verb].prep:
        allowed = listed(sorted(verb for verb, command in COMMANDS.items() if command.prep))
        raise Refused(f"“{typed.verb}” is play. A prep block can have {allowed}.")
    if typed.action:
        table.preparing = True
        typed.action(table)
        table.preparing = False


def _settles_a_gift(table: Table, verb: str) -> bool:
    """An award can ask for a card, and answering that is no more play than the award was."""
    due = [step.kind for step in table.steps[:1]]
    return verb in _ABOUT_THE_STEP and due in (["award"], ["overflow"])


def _verb(line: Line) -> str:
    word = line.peek()
    if word in COMMANDS:
        return line.word("").lower()
    with suppress(Refused):
        if parse_cards(word):
            return "ok"  # cards alone answer the step
    close = difflib.get_close_matches(word, COMMANDS, 2)
    hint = f"{listed(close, 'or')}?" if close else "Type help for the list."
    raise Refused(f"No command called {word or line.text}. {hint}")


def _help(line: Line) -> list[str]:
    wanted = [line.one_of(COMMANDS, "command")] if line else sorted(COMMANDS)
    return [f"{COMMANDS[verb].usage}  —  {COMMANDS[verb].does}" for verb in wanted]


def _require_current(table: Table, verb: str, expected: Expected) -> None:
    if (
        verb in _ABOUT_THE_STEP
        and expected.step is not None
        and flow.due(table).step.pk != expected.step
    ):
        raise Refused(f"That step has passed. Now it is: {flow.due(table).summary}.")
    if verb in ("next", "auto") and expected.turn not in (None, turn_mark(table)):
        raise Refused("That turn has already ended.")
