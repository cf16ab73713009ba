"""From one typed line to one action."""

import difflib
from contextlib import suppress
from random import Random
from typing import NamedTuple

from companion.cards import parse_cards
from companion.commands.registry import COMMANDS
from companion.errors import Refused
from companion.play import door, flow, sessions
from companion.play.table import Table
from companion.typed import Line
from companion.words import listed

_ABOUT_THE_STEP = ("ok", "skip", "draw")


class Meant(NamedTuple):
    """What the screen showed when a command was sent. It is turned away if that has passed."""

    step: int | None = None
    turn: str | None = None
    action: int | None = None  # that undo or redo was for


def turn_mark(table: Table) -> str:
    return f"{table.scene.round}-{table.scene.turn_id}"


def run(
    campaign_id: int,
    text: str,
    meant: Meant = Meant(),  # noqa: B008 - immutable
    once: str = "",
    rng: Random | None = None,
) -> door.Done:
    line = Line(text)
    if not line or line.text.startswith("#"):
        return door.Done(Table(campaign_id), [])
    verb = _verb(line)
    if verb == "help":
        return door.Done(Table(campaign_id), _help(line))
    command = COMMANDS[verb]
    if not (handler := command.handler):
        line.end()
        return (door.undo if verb == "undo" else door.redo)(campaign_id, once, meant.action)

    def act(table: Table) -> None:
        _require_current(table, verb, meant)
        if command.plays:
            sessions.ensure_open(table)
        handler(table, line)
        if line:
            raise Refused(f"“{line.text}” was not expected. It goes: {command.usage}")

    return door.perform(campaign_id, act, once, rng)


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


def _require_current(table: Table, verb: str, meant: Meant) -> None:
    if verb in _ABOUT_THE_STEP and meant.step is not None and flow.due(table).step.pk != meant.step:
        raise Refused(f"That step has passed. Now it is: {flow.due(table).summary}.")
    if verb == "next" and meant.turn not in (None, turn_mark(table)):
        raise Refused("That turn has already ended.")
