"""Every table in a campaign's notes that can be drawn from, found without parsing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.adventures import rolling, syntax
from companion.adventures.syntax.links import without_extension
from companion.models import Adventure
from companion.rules import random_tables
from companion.text.links import linkable

_HEADING_OR_TABLE = re.compile(
    r"(?m)^#{1,6} +(?P<heading>.+)"
    r"|^(?P<header>.*\|.*)\n[ >]*+\|? *+:?-[-:| \r]*+\n(?P<rows>(?:.*\|.*\n?)++)"
)


class Listed(NamedTuple):
    name: str
    note: str
    link: str  # what `roll` takes


def every(campaign_id: int, first: int | None) -> list[Listed]:
    """Those of the note `first` come first, and our own are left to their buttons."""
    found: list[Listed] = []
    notes = Adventure.objects.filter(campaign=campaign_id, text__contains="|")
    for pk, path, title, text in notes.values_list("pk", "path", "title", "text").iterator(100):
        file = without_extension(path) if path and "#" not in path else linkable(title)
        names = dict.fromkeys(_headings(text)) if title != rolling.OURS else {}
        listed = [Listed(name or title, title, f"{file}#{linkable(name)}") for name in names]
        at = 0 if pk == first else len(found)
        found[at:at] = listed
    return found


def _headings(text: str) -> Iterator[str]:
    heading = ""
    for found in _HEADING_OR_TABLE.finditer(text):
        if found["heading"]:
            heading = found["heading"]
            continue
        header, *rows = map(_cells, [found["header"], *found["rows"].splitlines()])
        grid = [header, *((row + [""] * len(header))[: len(header)] for row in rows)]
        if random_tables.lay_out(grid, heading):
            yield syntax.bare(heading).strip(" #")


def _cells(line: str) -> list[str]:
    inner = line.strip(" >\r").removeprefix("|").removesuffix("|")
    return [cell.strip(" *_`") for cell in inner.split("|")]
