"""Pressing an adventure's buttons. Each press is one action, and so one undo."""

from companion.adventures import documents, pictures, rolling
from companion.adventures.finder import Button
from companion.adventures.problems import action_of
from companion.engine import flow
from companion.engine.campaign import adventures, sessions, showing, threads
from companion.engine.fight import fights
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Heading
from companion.text.words import tidy

_GONE = "The adventure has been edited, and no longer has that."


def press(table: Table, adventure_id: int, key: str, tick: bool = False) -> None:
    """`tick` is for a thread: it is ticked off, where otherwise it is pinned."""
    adventure = next(iter(table.fetch(Adventure, id=adventure_id)), None)
    if not adventure:
        raise Refused(_GONE)
    table.note, document = adventure, documents.of(adventure)
    if drawn := next((each for each in document.tables if each.key == key), None):
        return rolling.draw(table, rolling.Found(adventure, drawn))
    if not (button := document.buttons.get(key) or document.paragraphs.get(key)) or (
        button.secret and button.kind == "picture"
    ):
        raise Refused(_GONE)
    if button.kind == "play":
        _play(table, button)
    elif button.kind == "thread":
        pin(table, thread_of(table, button), tick)
    else:
        _show(table, adventure, button)
    if key in document.buttons:
        adventures.use(table, adventure_id, key)
    return None


def play_scene(table: Table, adventure_id: int, anchor: str) -> None:
    """With no anchor, the whole note is the scene."""
    scenes = table.fetch(Heading, adventure_id=adventure_id, anchor=anchor, is_scene=True)
    whole = [] if anchor else table.fetch(Adventure, id=adventure_id)
    if not scenes and not whole:
        raise Refused(_GONE)
    sessions.ensure_open(table)
    if scenes:
        fights.change_scene(table, scenes[0].name, heading=scenes[0])
    else:
        fights.change_scene(table, whole[0].title)
        adventures.play_whole(table, whole[0])


def show_words(table: Table, words: str) -> None:
    """Those that the GM has selected."""
    sessions.ensure_open(table)
    showing.show(table, "\n".join(map(tidy, words.strip().splitlines())))


def thread_of(table: Table, button: Button) -> str:
    """An older release pinned it with its tags and marks."""
    as_typed = button.typed != button.text and threads.find(table, button.typed)
    return button.typed if as_typed else button.text


def _play(table: Table, button: Button) -> None:
    several = len(button.commands) > 1
    for _, text in button.commands:
        try:
            action_of(text)(table)
            flow.settle(table)
        except Refused as refusal:
            raise Refused(f"{text}: {refusal} None was played.") if several else refusal from None
    if several or button.text:
        table.label = button.text or f"{button.commands[0].text}, and more"


def pin(table: Table, text: str, tick: bool) -> None:
    thread = threads.find(table, text)
    if not tick:
        threads.begin(table, text)
    elif not thread:
        thread = threads.begin(table, text)
        table.unsay()
    if tick and thread and not thread.done:
        threads.close(table, thread)


def _show(table: Table, adventure: Adventure, button: Button) -> None:
    key = ""
    if button.kind == "picture":
        keys = pictures.Library(table.campaign.pk).keys([button.file], adventure.pictures)
        if not (key := keys.get(button.file, "")):
            raise Refused(f"The picture {button.file} is missing.")
    sessions.ensure_open(table)
    showing.show(table, button.text, key)
