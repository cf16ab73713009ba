"""The scene panel of the GM screen, which is loaded apart from the table."""

import zlib
from typing import Any

from companion.adventures import catalogue, sections
from companion.engine.campaign import adventures, threads
from companion.engine.table import Table
from companion.models import Adventure, Bookmark, Heading
from companion.text.links import linkable
from companion.text.words import natural
from companion.web.presenters.script import Script

_OTHERS = 30  # each way


def key(table: Table) -> str:
    """Changes whenever the panel would. Empty in a campaign that has never had an adventure."""
    if not (mark := adventures.bookmark(table)):
        return ""
    pinned = [thread.pk for thread in threads.still_open(table)]
    return f"{mark.version}-{zlib.crc32(ascii((pinned, table.scene.name)).encode()):x}"


def panel(
    table: Table, looking: tuple[int, str] | None, since: str | None
) -> dict[str, Any] | None:
    """`looking` is an adventure and an anchor. It holds while the scene is `since`."""
    mark, pk = adventures.bookmark(table), sections.open_adventure(table)
    if not mark or not pk:
        return None
    stored = Adventure.objects.filter(campaign=table.campaign.pk)
    current = Heading.objects.filter(pk=mark.scene_id or 0).first()
    at_table, now = (pk, current.anchor if current else ""), _since(table, mark)
    own = table.scene.name if mark.left else ""
    is_own = False
    if not looking or since != now or not stored.filter(pk=looking[0]).exists():
        looking, is_own = at_table, bool(own)
    script = Script(table, stored.get(pk=looking[0]), live=True, folded=True)
    document = script.document
    played = Heading.objects.filter(adventure=looking[0], played=True)
    scene = next((each for each in document.scenes if each.anchor == looking[1]), None)
    place = (looking[0], scene.anchor if scene else "")
    whole = adventures.is_played_whole(table, mark)
    shown = document.tokens if whole and place == at_table else document.opening
    shown = document.under(scene) if scene else shown
    context = {
        "adventure": script.adventure,
        "others": _others(script.adventure),
        "scenes": document.scenes,
        "played": set(played.values_list("anchor", flat=True)),
        "scene": scene,
        "following": next((s for s in document.scenes if not scene or s.line > scene.line), None),
        "own": own,
        "current": None if mark.left else current,
        "is_current": (whole or bool(current)) and not mark.left and place == at_table,
        "since": now,
    }
    if is_own:
        return context | _own_page(table)
    return context | {"text": script.html(shown), "added": script.added(shown, place[1])}


def _since(table: Table, mark: Bookmark) -> str:
    """Changes when the table's scene does."""
    name = zlib.crc32(ascii(table.scene.name).encode())
    return f"{mark.scene_id}-{mark.left:d}-{name:x}"


def _own_page(table: Table) -> dict[str, Any]:
    """A scene of the GM's own has the note of its name, or else an empty page."""
    if not (known := catalogue.of(table.campaign.pk).find(linkable(table.scene.name))):
        return {"is_own": True}
    script = Script(table, table.get(Adventure, known.pk), live=True, folded=True)
    text, note = script.html(script.document.tokens), script.adventure
    return {"is_own": True, "page": note, "text": text, "added": note.added}


def _others(adventure: Adventure) -> list[tuple[int, str]]:
    """In a vault, those whose paths come next to its own."""
    notes = Adventure.objects.filter(campaign=adventure.campaign_id).exclude(pk=adventure.pk)
    before = notes.filter(path__lt=adventure.path).order_by("-path")
    after = notes.filter(path__gte=adventure.path).order_by("path")
    rows = (row for each in (before, after) for row in each.values_list("pk", "title")[:_OTHERS])
    return sorted(rows, key=lambda row: natural(row[1]))
