"""The scene panel of the GM screen, which is loaded apart from the table."""

import zlib
from typing import Any

from companion.adventures import sections
from companion.engine.campaign import adventures, threads
from companion.engine.table import Table
from companion.models import Adventure, Heading
from companion.web.presenters.script import Script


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
    titles = dict(stored.order_by("title").values_list("pk", "title"))
    current = Heading.objects.filter(pk=mark.scene_id or 0).first()
    at_table, now = (pk, current.anchor if current else ""), f"{mark.scene_id}-{mark.left:d}"
    if not looking or looking[0] not in titles or since != now:
        looking = at_table
    script = Script(table, stored.get(pk=looking[0]), live=True)
    document = script.document
    played = Heading.objects.filter(adventure=looking[0], played=True)
    scene = next((each for each in document.scenes if each.anchor == looking[1]), None)
    place = (looking[0], scene.anchor if scene else "")
    return {
        "adventure": script.adventure,
        "others": [(other, title) for other, title in titles.items() if other != looking[0]],
        "scenes": document.scenes,
        "played": set(played.values_list("anchor", flat=True)),
        "scene": scene,
        "following": next((s for s in document.scenes if not scene or s.line > scene.line), None),
        "text": script.html(document.under(scene) if scene else document.opening),
        "current": None if mark.left else current,
        "is_current": bool(current) and not mark.left and place == at_table,
        "since": now,
    }
