"""Adventures written into a campaign, and the table's place in them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.text import slugify

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Bookmark, Heading, UsedButton
from companion.text.words import loose

_LOOKED_IN = 20  # of the newest notes that have a heading, which in a vault can be all


class Outlined(NamedTuple):
    """A heading, as the text has it."""

    name: str
    anchor: str
    line: int
    is_scene: bool


@lru_cache(maxsize=32_768)
def key(name: str) -> str:
    """What links compare: `the-landing` finds The Landing, as a link to a heading has it."""
    return slugify(loose(name), allow_unicode=True) or loose(name)


def anchor_of(name: str) -> str:
    """Of the first heading of this name in its note."""
    return slugify(loose(name), allow_unicode=True)[: limits.LINE] or "part"


def bookmark(table: Table) -> Bookmark | None:
    return next(iter(table.all(Bookmark) or table.fetch(Bookmark)), None)


def move_bookmark(table: Table) -> Bookmark:
    """To be changed. Its new version tells open screens to load the scene's text again."""
    mark = bookmark(table) or table.add(Bookmark)
    mark.version = table.campaign.version + 1
    return mark


def refresh(table: Table) -> None:
    """For open screens, if they have a scene's text at all."""
    if bookmark(table):
        move_bookmark(table)


def write_outline(
    table: Table,
    adventure: Adventure,
    old: Sequence[Heading],
    outline: Sequence[Outlined],
    renamed: Mapping[str, str],
) -> None:
    """A heading keeps its row, and so stays played or current. `renamed` is by old anchor."""
    rows = {renamed.get(row.anchor, row.anchor): row for row in old}
    for heading in outline:
        row = rows.pop(heading.anchor, None) or table.add(Heading, adventure=adventure)
        row.name, row.anchor, row.line, row.is_scene = heading
    for row in rows.values():
        table.drop(row)


def turn_to(table: Table, adventure: Adventure) -> None:
    """The GM screen opens at what was just written, unless something is being played."""
    mark = move_bookmark(table)
    if mark.scene_id is None and not is_played_whole(table, mark):
        mark.adventure_id = adventure.pk
        if scene := _scene_called(table, table.scene.name, mark):
            _open(mark, scene)


def play_whole(table: Table, adventure: Adventure) -> None:
    """A note needs no heading to be the scene."""
    mark = move_bookmark(table)
    mark.adventure_id, mark.scene_id, mark.left = adventure.pk, None, False


def is_played_whole(table: Table, mark: Bookmark) -> bool:
    if mark.left or mark.scene_id or not mark.adventure_id or not table.scene.name:
        return False
    return table.get(Adventure, mark.adventure_id).title == table.scene.name


def delete(table: Table, *notes: Adventure) -> None:
    if not notes:
        raise Refused("Those notes are gone already.")
    move_bookmark(table)
    what = f"{len(notes):,} notes are" if notes[1:] else f"{notes[0].title} is"
    table.say(Kind.PREP, "{what} removed from the adventures.", what=what)
    for note in notes:
        table.drop(note)


def use(table: Table, adventure_id: int, key: str) -> None:
    if not table.fetch(UsedButton, adventure_id=adventure_id, key=key):
        table.add(UsedButton, adventure_id=adventure_id, key=key)
    move_bookmark(table)


def follow(table: Table, scene: Heading | None = None) -> None:
    """The table has changed its scene: to this one, or else to any that has the name."""
    if bookmark(table):
        mark = move_bookmark(table)
        mark.shown_id, mark.left = None, True
        if scene := scene or _scene_called(table, table.scene.name, mark):
            _open(mark, scene)


def _open(mark: Bookmark, scene: Heading) -> None:
    mark.adventure_id, mark.scene_id, mark.left = scene.adventure_id, scene.pk, False
    scene.played = True


def _scene_called(table: Table, name: str, mark: Bookmark) -> Heading | None:
    """Of several, the next to be played in the adventure that is open."""
    if not name:
        return None
    if scene := _scene_in(table, mark.adventure_id, name):
        return scene
    others = {heading.adventure_id for heading in table.load(Heading, anchor=anchor_of(name))}
    found = (_scene_in(table, pk, name) for pk in sorted(others)[-_LOOKED_IN:])
    return min(filter(None, found), key=lambda s: (s.played, -s.adventure_id), default=None)


def _scene_in(table: Table, adventure_id: int | None, name: str) -> Heading | None:
    wanted, scenes = loose(name), table.fetch(Heading, is_scene=True, adventure_id=adventure_id)
    alike = (scene for scene in scenes if loose(scene.name) == wanted)
    return min(alike, key=lambda scene: (scene.played, scene.line), default=None)
