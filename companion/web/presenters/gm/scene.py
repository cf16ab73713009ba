"""The scene panel of the GM screen, which is loaded apart from the table."""

import zlib
from typing import Any

from companion.adventures import sections
from companion.engine.campaign import adventures, threads
from companion.engine.table import Table
from companion.models import Adventure, Heading
from companion.text.words import natural
from companion.web.presenters.script import Script

_OTHERS = 30  # each way


def key(table: Table) -> str:
    """Changes whenever the panel would. Empty in a campaign that has never had an adventure."""
    if not (mark := adventures.bookmark(table)):
        return ""
    pinned = [thread.pk for thread in threads.still_open(table)]
    return f"{mark.version}-{zlib.crc32(repr(pinned).encode()):x}"


def panel(
    table: Table, looking: tuple[int, str] | None, since: str | None
) -> dict[str, Any] | None:
    """`looking` is an adventure and an anchor. It holds while the scene is `since`."""
    mark, pk = adventures.bookmark(table), sections.open_adventure(table)
    if not mark or not pk:
        return None
    stored = Adventure.objects.filter(campaign=table.campaign.pk)
    current = Heading.objects.filter(pk=mark.scene_id or 0).first()
    at_table, now = (pk, current.anchor if current else ""), f"{mark.scene_id or -pk}-{mark.left:d}"
    if not looking or since != now or not stored.filter(pk=looking[0]).exists():
        looking = at_table
    script = Script(table, stored.get(pk=looking[0]), live=True, folded=True)
    document = script.document
    played = Heading.objects.filter(adventure=looking[0], played=True)
    scene = next((each for each in document.scenes if each.anchor == looking[1]), None)
    place = (looking[0], scene.anchor if scene else "")
    whole = adventures.is_played_whole(table, mark)
    shown = document.tokens if whole and place == at_table else document.opening
    return {
        "adventure": script.adventure,
        "others": _others(script.adventure),
        "scenes": document.scenes,
        "played": set(played.values_list("anchor", flat=True)),
        "scene": scene,
        "following": next((s for s in document.scenes if not scene or s.line > scene.line), None),
        "text": script.html(document.under(scene) if scene else shown),
        "current": None if mark.left else current,
        "is_current": (whole or bool(current)) and not mark.left and place == at_table,
        "since": now,
    }


def _others(adventure: Adventure) -> list[tuple[int, str]]:
    """In a vault, those whose paths come next to its own."""
    notes = Adventure.objects.filter(campaign=adventure.campaign_id).exclude(pk=adventure.pk)
    before = notes.filter(path__lt=adventure.path).order_by("-path")
    after = notes.filter(path__gte=adventure.path).order_by("path")
    rows = (row for each in (before, after) for row in each.values_list("pk", "title")[:_OTHERS])
    return sorted(rows, key=lambda row: natural(row[1]))
