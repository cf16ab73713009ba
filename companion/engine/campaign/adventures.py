"""Adventures written into a campaign, and the table's place in them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import Adventure, Bookmark, Heading, UsedButton
from companion.text.words import loose


class Outlined(NamedTuple):
    """A heading, as the text has it."""

    name: str
    anchor: str
    line: int
    is_scene: bool


def bookmark(table: Table) -> Bookmark | None:
    return next(iter(table.all(Bookmark) or table.fetch(Bookmark)), None)


def move_bookmark(table: Table) -> Bookmark:
    """To be changed. Its new version tells open screens to load the scene's text again."""
    mark = bookmark(table) or table.add(Bookmark)
    mark.version = table.campaign.version + 1
    return mark


def write(
    table: Table,
    adventure: Adventure | None,
    title: str,
    text: str,
    pictures: Mapping[str, str],
    outline: Sequence[Outlined],
    buttons: Collection[str],
) -> Adventure:
    """The current scene, and what has been played and used, stay wherever they still can."""
    news = "is rewritten" if adventure else "is written into the adventures"
    adventure = adventure or table.add(Adventure)
    adventure.title, adventure.text, adventure.pictures = title, text, dict(pictures)
    _write_outline(table, adventure, outline)
    for used in table.fetch(UsedButton, adventure_id=adventure.pk):
        if used.key not in buttons:
            table.drop(used)
    mark = move_bookmark(table)
    if mark.scene_id is None:
        mark.adventure_id = adventure.pk
        if scene := _scene_called(table, table.scene.name, mark):
            _open(mark, scene)
    table.label = f"{title} {news}"
    table.say(Kind.PREP, "{news}.", news=table.label)
    return adventure


def delete(table: Table, adventure: Adventure) -> None:
    move_bookmark(table)
    table.say(Kind.PREP, "{title} is removed from the adventures.", title=adventure.title)
    table.drop(adventure)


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
    wanted = loose(name)
    # The open adventure is asked first, which spares most changes of scene the others' rows.
    for where in ({"adventure_id": mark.adventure_id}, {}):
        scenes = table.fetch(Heading, is_scene=True, **where)
        if alike := [scene for scene in scenes if loose(scene.name) == wanted]:
            return min(alike, key=lambda scene: (scene.played, -scene.adventure_id, scene.line))
    return None


def _write_outline(table: Table, adventure: Adventure, outline: Sequence[Outlined]) -> None:
    old = sorted(table.fetch(Heading, adventure_id=adventure.pk), key=lambda row: row.line)
    rows = {row.anchor: row for row in old}
    anchors = {heading.anchor for heading in outline}
    gone = [row for row in old if row.anchor not in anchors]
    new = [heading for heading in outline if heading.anchor not in rows]
    if len(gone) == len(new) == 1 and old.index(gone[0]) == outline.index(new[0]):
        rows[new[0].anchor] = gone.pop()  # it was only renamed
    for row in gone:
        table.drop(row)
    for heading in outline:
        row = rows.get(heading.anchor) or table.add(Heading, adventure=adventure)
        row.name, row.anchor, row.line, row.is_scene = heading
