"""What links to a note, and to each of its headings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from companion.adventures import links, sections, syntax
from companion.adventures.documents import Document
from companion.engine.campaign.adventures import key
from companion.models import Adventure, JournalEntry

_MOST = 60  # notes that are looked into


class Backlinks(NamedTuple):
    sections: list[sections.Section]
    notes: list[JournalEntry]  # newest first


def to(names: links.Names, adventure: Adventure, document: Document) -> dict[str, Backlinks]:
    """By anchor, which is empty for the note as a whole."""
    found: dict[str, Backlinks] = defaultdict(lambda: Backlinks([], []))
    wanted = {*map(key, names.notes.notes[adventure.pk].names), *document.named}

    def anchors(text: str, origin: links.Origin) -> set[str]:
        likely = (name for name in links.named_in(text) if _file(name) in wanted or name[0] == "#")
        places = (names.find(name, origin) for name in likely)
        here = (p for p in places if isinstance(p, links.Place) and p.adventure_id == adventure.pk)
        return {part.anchor if (part := document.heading(p.heading)) else "" for p in here}

    for pk in (adventure.pk, *islice(_likely(adventure, wanted), _MOST)):
        cut, note = sections.of(adventure.campaign_id, pk), names.notes.notes[pk]
        origin = links.Origin(pk, note.path, note.title, {key(each.name) for each in cut[1:]})
        for section in cut:
            for anchor in anchors(section.source, origin):
                found[anchor].sections.append(section)
    journal = JournalEntry.objects.filter(campaign=adventure.campaign_id, topic="note")
    for entry in journal.filter(text__contains="[[").order_by("-pk"):
        for anchor in anchors(entry.text, links.origin(adventure, document)):
            found[anchor].notes.append(entry)
    return found


def joined(every: Iterable[Backlinks], adventure: Adventure) -> Backlinks:
    """Those to any part of a note, but for its own."""
    every = list(every)
    cut = (each for found in every for each in found.sections if each.adventure_id != adventure.pk)
    notes = {entry.pk: entry for found in every for entry in found.notes}
    return Backlinks(list(dict.fromkeys(cut)), [notes[pk] for pk in sorted(notes, reverse=True)])


def _likely(adventure: Adventure, wanted: Collection[str]) -> Iterator[int]:
    """The other notes that have a link by one of these names."""
    others = Adventure.objects.filter(campaign=adventure.campaign_id).exclude(pk=adventure.pk)
    for pk, text in others.values_list("pk", "text").iterator(100):
        if any(_file(name) in wanted for name in links.named_in(text)):
            yield pk


@lru_cache(maxsize=32_768)
def _file(name: str) -> str:
    return key(syntax.note_name(name.partition("#")[0].rstrip("/")))
