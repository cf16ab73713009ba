"""Saying which lines of the adventures a new name, or a deletion, has broken."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from companion.adventures import documents, links
from companion.adventures.documents import Document
from companion.adventures.problems import Checker
from companion.commands import COMMANDS
from companion.engine.campaign.adventures import key
from companion.models import Adventure
from companion.store import tables
from companion.text.words import counted

_LISTED = 5


@contextmanager
def minding_adventures(request: HttpRequest, campaign_id: int, name: str) -> Iterator[None]:
    """A note stays as it was written, so its buttons and links go on using the old `name`."""
    notes = _that_may_name(campaign_id, name)
    before = _warnings(campaign_id, notes)
    yield
    broken = [text for place, text in _warnings(campaign_id, notes).items() if place not in before]
    if broken:
        heading = f"This breaks {counted(len(broken), 'line')} in the adventures. Edit, or undo."
        messages.warning(request, "\n".join([heading, *broken[:_LISTED]]))


def _that_may_name(campaign_id: int, name: str) -> list[tuple[Adventure, Document]]:
    """Those that link to it, and any with commands, which may have only its first letters."""
    verbs = "|".join(COMMANDS)
    commands, found = re.compile(rf"(?i)`(?:play|{verbs})\b|~~~ ?play|``` play"), []
    for note in Adventure.objects.filter(campaign=campaign_id).iterator(100):
        linked = any(key(name) == key(link.partition("#")[0]) for link in links.named_in(note.text))
        if linked or commands.search(note.text):
            found.append((note, documents.or_empty(note).without_tokens()))
    return found


def _warnings(
    campaign_id: int, notes: list[tuple[Adventure, Document]]
) -> dict[tuple[int, int], str]:
    checker = Checker(tables.load(campaign_id))
    return {
        (note.pk, line): f"{note}, line {line}: {text}"
        for note, document in notes
        for line, text, _ in checker.warnings(note, document)
    }
