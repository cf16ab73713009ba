"""Playing a note's `prep` lines. One that was played before leaves alone what the GM has tuned."""

from collections.abc import Iterator, Sequence

from companion.adventures.finder import Written
from companion.adventures.problems import Problem
from companion.commands.dispatch import prepare
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, SavedPower


def due(table: Table, lines: Sequence[Written], before: Sequence[Written]) -> list[Written]:
    """Those that are new, have changed, or write something that is missing."""
    known = {text for _, text in before}
    if not known.intersection(text for _, text in lines):
        return list(lines)
    missing = set(_missing(table.copy(), lines))
    return [line for line in lines if line.text not in known or line in missing]


def play(table: Table, lines: Sequence[Written]) -> list[Problem]:
    """If there are any, the table is not to be saved."""
    found = []
    for line, text in lines:
        try:
            prepare(table, text)
        except Refused as refusal:
            table.preparing = False
            found.append(Problem(line, str(refusal), refuses=True))
    return found


def _missing(trial: Table, lines: Sequence[Written]) -> Iterator[Written]:
    """Those that add something when they are tried, or take away what another has just added."""
    stored, new = _written(trial), set[object]()
    for line in lines:
        play(trial, [line])
        before, new = new, _written(trial, fetch=False) - stored
        if new != before:
            yield line


def _written(table: Table, fetch: bool = True) -> set[object]:
    rows = table.fetch if fetch else table.all
    return {*rows(BestiaryEntry), *rows(SavedPower)}
