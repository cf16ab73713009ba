"""Words and pictures put before the players."""

from companion import limits
from companion.engine.campaign import adventures
from companion.engine.journal.kinds import Kind
from companion.engine.state.validation import require_length
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Sheet, Showing
from companion.text.words import tidy


def now(table: Table) -> Showing | None:
    mark = adventures.bookmark(table)
    return table.fetch(Showing, id=mark.shown_id)[0] if mark and mark.shown_id else None


def in_words(table: Table) -> str | None:
    shown = now(table)
    return (shown.text or "A picture") if shown else None


def show(table: Table, text: str, picture: str = "") -> None:
    if not (text or picture):
        raise Refused("Type the words after “show”, or “show none” to take them down.")
    require_length(text, limits.TEXT, "What is shown")
    facts = {"scene": table.scene.name, "text": text, "picture": picture}
    # Shown again in the same scene, it is still one thing for players to look back at.
    shown = table.fetch(Showing, **facts) or [table.add(Showing, at=table.clock(), **facts)]
    adventures.move_bookmark(table).shown_id = shown[-1].pk
    words = tidy(text)
    words = f"“{words}”" if len(words) <= 60 else f"“{words[:60].rsplit(' ', 1)[0]}…”"
    table.say(Kind.SHOWN, "Shown: {what}", what="a picture." if picture else words)


def take_down(table: Table) -> None:
    if not now(table):
        table.say(Kind.REMARK, "Nothing is being shown.")
        return
    adventures.move_bookmark(table).shown_id = None
    table.say(Kind.REMARK, "What was shown is taken down.")


def set_portrait(table: Table, who: Sheet, picture: str) -> None:
    who.portrait = picture
    table.say(Kind.PREP, "{whose} has [{new}a new|no] portrait.", whose=who.name, new=bool(picture))
