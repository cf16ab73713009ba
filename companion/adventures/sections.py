"""Adventures cut at their headings, for search and for what links to a heading. No parsing."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from django.urls import reverse

from companion.adventures import links, syntax
from companion.engine.campaign import adventures
from companion.engine.table import Table
from companion.models import Adventure, Heading, JournalEntry

_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n---\n")
_MARKS = re.compile(
    r"(?m)^[ \t>#]*(?:[-*+] (?:\[[ xX]\] )?|\[!\w+\][+-]?|```.*|[-_]{3,}$)?|[*`]+|==|%%"
)
_ADDRESS = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)")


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
        """Without most of Markdown's marks, for a line of results."""
        return " ".join(_MARKS.sub("", _ADDRESS.sub(r"\1", syntax.unlinked(self.source))).split())


class Backlinks(NamedTuple):
    sections: list[Section]
    notes: list[JournalEntry]  # newest first


class Standing(NamedTuple):
    adventure_id: int
    title: str
    scene: Heading | None  # the last that was opened
    following: Heading | None  # the next that has not been played
    played: int
    scenes: int
    url: str


def every(campaign_id: int) -> Iterator[Section]:
    outlines = defaultdict(list)
    headings = Heading.objects.filter(campaign=campaign_id).order_by("line")
    for pk, *heading in headings.values_list("adventure", "line", "name", "anchor"):
        outlines[pk].append(heading)
    stored = Adventure.objects.filter(campaign=campaign_id).values_list("pk", "title", "text")
    for pk, title, text in stored:
        lines = syntax.lines(text)
        starts: list[Any] = [(-1, title, ""), *outlines[pk]]
        ends = [*(line for line, *_ in starts[1:]), len(lines)]
        for (line, name, anchor), end in zip(starts, ends, strict=True):
            source = "\n".join(lines[line + 1 : end])
            source = source if anchor else _FRONT_MATTER.sub("", source)
            yield Section(campaign_id, pk, title, name, anchor, source)


def backlinks(campaign_id: int, adventure_id: int) -> dict[str, Backlinks]:
    """By the key of a name. Another adventure that has such a heading means its own."""
    found: dict[str, Backlinks] = defaultdict(lambda: Backlinks([], []))
    sections = list(every(campaign_id))
    headings = {(section.adventure_id, links.key(section.name)) for section in sections}
    for section in sections:
        for name in links.named_in(section.source):
            if section.adventure_id == adventure_id or (section.adventure_id, name) not in headings:
                found[name].sections.append(section)
    notes = JournalEntry.objects.filter(campaign=campaign_id, topic="note", text__contains="[[")
    for note in notes.order_by("-pk"):
        for name in links.named_in(note.text):
            found[name].notes.append(note)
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
    """The bookmarked one, or once that is deleted the newest."""
    if not (mark := adventures.bookmark(table)):
        return None
    if mark.adventure_id:
        return mark.adventure_id
    newest = Adventure.objects.filter(campaign=table.campaign.pk).order_by("-pk")
    return newest.values_list("pk", flat=True).first()
