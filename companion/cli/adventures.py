"""Adventures, for `companion import` and `companion export`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from companion.adventures import bundles, writing
from companion.engine.table import Table
from companion.models import Adventure
from companion.store import tables
from companion.text.line import match

Into = Callable[[Callable[[Table], None]], list[str]]


def read(file: str, data: bytes) -> list[bundles.Draft]:
    """Empty for another kind of file. With no telling name, one is known by its scenes."""
    if bundles.is_adventure(file):
        return bundles.from_path(Path(file))
    if Path(file).suffix.lower() in ("", ".txt") and re.search(rb"(?m)^\0?#\0?#\0? ", data):
        return bundles.from_files([("Untitled" if file == "-" else Path(file).name, data)])
    return []


def bring(drafts: list[bundles.Draft], into: Into) -> list[str]:
    campaigns = []

    def action(table: Table) -> None:
        writing.bring(table, drafts)
        campaigns.append(table.campaign.pk)

    news = into(action)
    for warning in writing.warnings_after(tables.load(campaigns[0]), drafts):
        print(f"Warning: {warning}", file=sys.stderr)
    return news


def export(campaign_id: int, title: str) -> bytes:
    every = Adventure.objects.filter(campaign=campaign_id).defer("text")
    return match(title, {each.title: each for each in every}, "No adventure called").text.encode()
