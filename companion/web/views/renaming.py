"""Saying which lines of the adventures a new name, or a deletion, has broken."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib import messages
from django.http import HttpRequest

from companion.adventures import writing
from companion.errors import Refused
from companion.models import Adventure
from companion.store import tables
from companion.text.words import counted

_LISTED = 5


@contextmanager
def minding_adventures(request: HttpRequest, campaign_id: int) -> Iterator[None]:
    """An adventure stays as it was written, so its buttons and links go on using the old name."""
    before = _warnings(campaign_id)
    yield
    broken = [text for place, text in _warnings(campaign_id).items() if place not in before]
    if broken:
        heading = f"This breaks {counted(len(broken), 'line')} in the adventures. Edit, or undo."
        messages.warning(request, "\n".join([heading, *broken[:_LISTED]]))


def _warnings(campaign_id: int) -> dict[tuple[int, int], str]:
    table, found = tables.load(campaign_id), {}
    for adventure in Adventure.objects.filter(campaign=campaign_id):
        with suppress(Refused):  # an edited export can bring a text that cannot be read at all
            for line, text, _ in writing.warnings(table, adventure):
                found[adventure.pk, line] = f"{adventure}, line {line}: {text}"
    return found
