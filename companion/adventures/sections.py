"""Notes cut at their headings without parsing them, and where the table stands in them."""

import re
from typing import Any, NamedTuple
from urllib.parse import quote

from django.urls import reverse

from companion.adventures import syntax
from companion.engine.campaign import adventures
from companion.engine.table import Table
from companion.models import Adventure, Heading

_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n---(\n|\Z)")


class Section(NamedTuple):
    """The text from one heading to the next. An adventure's opening has no anchor."""

    campaign_id: int
    adventure_id: int
    adventure: str
    name: str
    anchor: str
    source: str

    @property
    def url(self) -> str:
        page = reverse("adventure", args=[self.campaign_id, self.adventure_id])
        return f"{page}#at-{quote(self.anchor)}" if self.anchor else page

    @property
    def words(self) -> str:
        return syntax.bare(self.source)


class Standing(NamedTuple):
    adventure_id: int
    title: str
    scene: Heading | None  # the last that was opened
    following: Heading | None  # the next that has not been played
    played: int
    scenes: int
    url: str


def of(campaign_id: int, pk: int) -> list[Section]:
    """One note's, beginning with its opening."""
    title, text = Adventure.objects.values_list("title", "text").get(pk=pk)
    headings = Heading.objects.filter(adventure=pk).order_by("line")
    starts: list[Any] = [(-1, title, ""), *headings.values_list("line", "name", "anchor")]
    lines, found = syntax.lines(text), []
    ends = [*(line for line, *_ in starts[1:]), len(lines)]
    for (line, name, anchor), end in zip(starts, ends, strict=True):
        source = "\n".join(lines[line + 1 : end])
        source = source if anchor else _FRONT_MATTER.sub("", source)
        found.append(Section(campaign_id, pk, title, name, anchor, source))
    return found


def standing(table: Table) -> Standing | None:
    """Where the open adventure stands, if there is one."""
    mark = adventures.bookmark(table)
    if not (pk := open_adventure(table)):
        return None
    title = Adventure.objects.values_list("title", flat=True).get(pk=pk)
    scenes = list(Heading.objects.filter(adventure=pk, is_scene=True).order_by("line"))
    scene = next((each for each in scenes if mark and each.pk == mark.scene_id), None)
    ahead = (each for each in scenes if not each.played and (not scene or each.line > scene.line))
    place = Section(table.campaign.pk, pk, title, "", scene.anchor if scene else "", "")
    played = sum(each.played for each in scenes)
    return Standing(pk, title, scene, next(ahead, None), played, len(scenes), place.url)


def open_adventure(table: Table) -> int | None:
    """The bookmarked one, or once that is deleted the newest that has a scene."""
    if not (mark := adventures.bookmark(table)):
        return None
    if mark.adventure_id:
        return mark.adventure_id
    newest = Heading.objects.filter(campaign=table.campaign.pk).order_by("-adventure")
    return newest.values_list("adventure", flat=True).first()
