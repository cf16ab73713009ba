"""The unticked boxes of the scenes that have been played."""

from collections.abc import Iterator
from typing import NamedTuple

from companion import limits
from companion.adventures import catalogue, documents
from companion.engine.table import Table
from companion.models import Adventure, Heading, JournalEntry, Thread
from companion.text.words import loose


class LooseEnd(NamedTuple):
    text: str
    scene: str


def of(table: Table) -> list[LooseEnd]:
    """Without those that are pinned or done, which are threads."""
    known, found = {loose(thread.text) for thread in table.fetch(Thread)}, []
    for typed, end in _unticked(table.campaign.pk):
        if known.isdisjoint([loose(typed), loose(end.text)]) and len(end.text) <= limits.THREAD:
            known.add(loose(end.text))
            found.append(end)
    return found[-limits.THREADS :]


def _unticked(campaign_id: int) -> Iterator[tuple[str, LooseEnd]]:
    """A note with no scene was played if a scene had its title."""
    rows = Heading.objects.filter(campaign=campaign_id, played=True)
    played = set(rows.values_list("adventure", "anchor"))
    lines = JournalEntry.objects.filter(campaign=campaign_id, topic="scene")
    scenes = set(lines.values_list("scene", flat=True))
    whole = {n.pk for n in catalogue.of(campaign_id).notes.values() if n.title in scenes}
    ids = whole | {pk for pk, _ in played}
    for note in Adventure.objects.filter(pk__in=ids, text__contains="[ ]").order_by("pk"):
        document = documents.or_empty(note)
        texts = [
            (s.name, document.under(s)) for s in document.scenes if (note.pk, s.anchor) in played
        ]
        for scene, tokens in texts + [(note.title, document.opening)] * (note.pk in whole):
            for token in tokens:
                if token.meta.get("ticked") is False and (button := token.meta.get("button")):
                    yield button.typed, LooseEnd(button.text, scene)
