"""Reading a roster, with every problem found and none acted on."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from companion import limits
from companion.errors import Refused
from companion.exchange import roster_row, spreadsheet, workbook
from companion.exchange.roster_columns import (
    REQUIRED,
    Cells,
    column_for,
)
from companion.exchange.workbook_layout import Layout
from companion.text import files
from companion.text.words import fold, listed

Rows = list[list[str]]
_NO_HEADER = f"No header row was found. A roster needs the columns {listed(REQUIRED)}."
_IF_PROSE = " If this is an adventure, import it as one, with a name that ends in .md."
_AN_EXPORT = (
    "This looks like an export, and not a roster. A hero’s goes under “A hero from another "
    "campaign”, and a campaign’s under “From an export” on the first page."
)
_NOT_UNICODE = (
    "This file is not Unicode, so it was read as Western European. If any letter looks wrong, "
    "save it as “CSV UTF-8” or as a workbook, and bring that."
)


@dataclass
class Roster:
    characters: list[Cells] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def load(data: bytes) -> Roster:
    """From a workbook or a text file."""
    _require_size(data)
    if workbook.is_one(data):
        return _read_tabs(data)
    decoded = files.read(data)
    roster = read(decoded.text)
    if not decoded.is_unicode:
        roster.warnings.insert(0, _NOT_UNICODE)
    return roster


def _require_size(data: bytes) -> None:
    if len(data) > limits.ROSTER_BYTES:
        raise Refused(f"A roster can be {limits.ROSTER_BYTES >> 20} MB at most.")


def read(text: str) -> Roster:
    """From CSV, or pasted cells. The separator is the one that finds the best header."""
    scores = {mark: _find_header(_first_rows(text, mark))[0] for mark in ",;\t|"}
    delimiter = max(scores, key=scores.__getitem__)
    rows, roster = spreadsheet.rows(text, delimiter), Roster()
    if scores[delimiter] < 2:  # prose can have one such word between its commas
        raise Refused(_AN_EXPORT if text.lstrip().startswith("{") else _NO_HEADER + _IF_PROSE)
    if unclosed := spreadsheet.open_quote(text, delimiter):
        roster.problems.append(f"Row {unclosed}: a quotation mark is opened and never closed.")
    return _read_rows(roster, rows, commas=delimiter == ",")


def _first_rows(text: str, delimiter: str) -> Rows:
    """With the wrong separator, a stray quote can make all the rest one overlong cell."""
    rows: Rows = []
    with suppress(Refused):
        rows.extend(islice(spreadsheet.each_row(text, delimiter), 50))
    return rows


def _read_tabs(data: bytes) -> Roster:
    tabs = workbook.tabs(data)
    scores = {name: _find_header(rows)[0] for name, rows in tabs.items()}
    best = max(scores.values(), default=0)
    if not best:
        raise Refused(_NO_HEADER)
    names = [name for name in tabs if scores[name] == best]
    names = [name for name in names if _body(tabs[name])] or names[:1]
    whole, seen = Roster(), dict[tuple[str, str], str]()
    for name, layout in workbook.layouts(data, names).items():
        kind = "enemy" if fold(name) in ("bestiary", "enemies", "monsters") else "hero"
        part, where = Roster(), f"{name}: " * (len(names) > 1)
        _read_rows(part, _as_shown(part, tabs[name], layout), kind)
        for cells in part.characters:
            if (first := seen.setdefault(_identity(cells), name)) != name and "name" in cells:
                part.problems.append(f"{cells['name']} is also on the tab {first}.")
        whole.characters += part.characters
        whole.problems += [where + problem for problem in part.problems]
        whole.warnings += [where + warning for warning in part.warnings]
        _require_rows(len(whole.characters))
    if lacking := [f"“{name}”" for name in tabs if 1 < scores[name] < best]:
        whole.warnings.append(
            f"Tabs without a name and four suits were left out: {listed(lacking)}."
        )
    return whole


def _as_shown(roster: Roster, rows: Rows, layout: Layout) -> Rows:
    at, filled = _find_header(rows)[1], {number - 1 for number, _ in _body(rows)}
    columns = {n: name for n, each in enumerate(_headings(rows, at)) if (name := column_for(each))}
    layout.fill_merged(rows, filled, columns)
    roster.warnings += layout.warnings(at, filled, columns)
    roster.problems += layout.problems(rows, at, columns)
    return [[] if n > at and n in layout.hidden else row for n, row in enumerate(rows)]


def _read_rows(roster: Roster, rows: Rows, kind: str = "hero", commas: bool = False) -> Roster:
    at, body = _find_header(rows)[1], _body(rows)
    columns = _read_header(roster, _headings(rows, at), at + 1)
    if roster.problems:
        return roster
    if len(body) > 1 and _is_total(body[-1][1], columns):
        roster.warnings.append(f"Row {body.pop()[0]} looks like a total, and was left out.")
    _require_rows(len(body))
    if not body:
        roster.problems.append(f"There are no characters under the header in row {at + 1}.")
    if commas:
        roster.warnings += _shifted(body, len(columns))
    seen: dict[tuple[str, str], int] = {}
    for number, row in body:
        cells, faults = roster_row.read(columns, row, kind)
        roster.warnings += [f"Row {number}, {doubt}" for doubt in roster_row.doubts(cells)]
        roster.problems += [f"Row {number}, {column}: {why}" for column, why in faults.items()]
        if (first := seen.setdefault(_identity(cells), number)) != number and "name" in cells:
            roster.problems.append(f"Row {number}, name: {cells['name']} is also in row {first}.")
        roster.characters.append(cells)
    return roster


def _require_rows(count: int) -> None:
    if count > limits.ROSTER_ROWS:
        raise Refused(f"A roster can have {limits.ROSTER_ROWS:,} rows at most, not {count:,}.")


def _identity(cells: Cells) -> tuple[str, str]:
    return cells["kind"], fold(cells.get("name", ""))


def _find_header(rows: Rows) -> tuple[int, int]:
    """How many of the required columns the best row has, and its place."""
    scores = [len({column_for(c) for c in row[:300] if c} & set(REQUIRED)) for row in rows[:50]]
    return (max(scores), scores.index(max(scores))) if scores else (0, 0)


def _body(rows: Rows) -> list[tuple[int, list[str]]]:
    at = _find_header(rows)[1]
    numbered = enumerate(rows[at:], at + 1)
    return [(n, row) for n, row in numbered if row != rows[at] and not _is_blank(row)]


def _is_blank(row: list[str]) -> bool:
    """A row also counts if it is only a line, as under the header of a table in Markdown."""
    return not "".join(row).strip("-–—=:`")


def _headings(rows: Rows, at: int) -> list[str]:
    """A header of two rows, such as HP over the suits, has its other headings in the upper one."""
    own = {column_for(heading) for heading in rows[at] if heading} | {None}
    both = zip_longest(rows[at], rows[at - 1][:300] if at else [], fillvalue="")
    headings = [low or (high if high and column_for(high) not in own else "") for low, high in both]
    return headings if any(headings[len(rows[at]) :]) else headings[: len(rows[at])]


def _read_header(roster: Roster, headings: list[str], number: int) -> list[str | None]:
    """For each position its column, None if it is unknown, or "" if it has no heading."""
    columns = [heading and column_for(heading) for heading in headings]
    if unknown := [f"“{h}”" for h, column in zip(headings, columns, strict=True) if column is None]:
        roster.warnings.append(f"Unknown columns were left out: {listed(unknown)}.")
    counts = Counter(filter(None, columns))
    for column in dict.fromkeys([*REQUIRED, *counts]):
        if counts[column] > 1:
            roster.problems.append(f"Row {number}, {column}: two columns have this heading.")
        elif not counts[column]:
            roster.problems.append(f"Row {number}, {column}: this column is missing.")
    return columns


def _shifted(body: list[tuple[int, list[str]]], width: int) -> list[str]:
    """An unquoted decimal comma pushes the cells along, unnoticed if the last is empty."""
    return [
        f"Row {number} has more cells than the header. If it has a number like 3,5, quote it."
        for number, row in body
        if len(row) > width and "5" in row
    ]


def _is_total(row: list[str], columns: list[str | None]) -> bool:
    cells = dict(zip(columns, row, strict=False))
    named = fold(cells.get("name", "")).rstrip(":") in ("total", "totals", "sum")
    return named and not cells.get("kind")
