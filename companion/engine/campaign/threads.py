"""The campaign's loose ends. Players hear nothing of them."""

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Thread
from companion.text.words import loose, tidy


def still_open(table: Table) -> list[Thread]:
    return table.fetch(Thread, done=False)


def find(table: Table, text: str) -> Thread | None:
    """Open or done, by its whole text."""
    wanted = loose(text)
    return next((each for each in table.fetch(Thread) if loose(each.text) == wanted), None)


def begin(table: Table, text: str) -> Thread:
    """One with the same text is opened again, and never doubled."""
    text = tidy(text)
    if not text:
        raise Refused("Say what is left open, as in: thread Who cut the rope?")
    validation.require_length(text, limits.THREAD, "A thread")
    thread = find(table, text)
    if thread and not thread.done:
        table.say(Kind.REMARK, "Already open: {thread}", thread=thread.text)
        return thread
    validation.require_room(len(still_open(table)) + 1, limits.THREADS, "open threads")
    thread = thread or table.add(Thread, text=text)
    thread.done = False
    table.say(Kind.THREAD, "Left open: {thread}", thread=thread.text)
    return thread


def close(table: Table, thread: Thread) -> None:
    thread.done = True
    table.say(Kind.THREAD_DONE, "Done: {thread}", thread=thread.text)
