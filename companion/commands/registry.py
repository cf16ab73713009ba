"""The list of commands, which also serves help and completion."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine.table import Table
from companion.text.line import Line

Handler = Callable[[Table, Line], None]
NEVER = "(?!)"  # as a `span`


class Command(NamedTuple):
    usage: str
    does: str
    handler: Handler | None  # none for help, and for those that are not actions, such as undo
    plays: bool  # and so starts a game session, if none is open. Housekeeping does not
    prep: bool = False  # it only writes preparation, so an adventure's prep block may have it
    # For a verb that notes use as a plain word: a pattern for what must follow it in a code span.
    span: str = ""


COMMANDS = {
    "undo": Command("undo", "Takes back the last action, with all that it set off", None, False),
    "redo": Command("redo", "Puts it back, with the same cards", None, False),
    "onward": Command("onward", "Ends the moment that the screens are showing", None, False),
    "again": Command("again", "Shows the last moment again", None, False),
    "help": Command("help [COMMAND]", "Lists the commands", None, False),
}


def command(
    usage: str, does: str, plays: bool = True, prep: bool = False, span: str = ""
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        COMMANDS[usage.split()[0]] = Command(usage, does, handler, plays and not prep, prep, span)
        return handler

    return register
