"""Reading a roster, with every problem found and none acted on."""

from dataclasses import dataclass, field
from typing import Any

from companion import limits
from companion.errors import Refused
from companion.exchange import spreadsheet
from companion.exchange.roster_columns import READERS, REQUIRED, column_for
from companion.rules.sheets import SUITS
from companion.text import files
from companion.text.words import fold, listed

Cells = dict[str, Any]  # by column; an empty cell is left out


@dataclass
class Roster:
    characters: list[Cells] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def decode(data: bytes) -> str:
    if len(data) > limits.ROSTER_BYTES:
        raise Refused(f"A roster can be {limits.ROSTER_BYTES >> 20} MB at most.")
    return files.decode(data)


def read(text: str) -> Roster:
    delimiter, at = _find_header(text)
    rows, roster = spreadsheet.rows(text, delimiter), Roster()
    if unclosed := spreadsheet.open_quote(text, delimiter):
        roster.problems.append(f"Row {unclosed}: a quotation mark is opened and never closed.")
    columns = _read_header(roster, rows[at], at + 1)
    body = [
        (n, row) for n, row in enumerate(rows, 1) if n > at + 1 and any(row) and row != rows[at]
    ]
    if len(body) > limits.ROSTER_ROWS:
        raise Refused(f"A roster can have {limits.ROSTER_ROWS} rows at most, not {len(body):,}.")
    if roster.problems:
        return roster
    if len(body) > 1 and _is_total(body[-1][1], columns):
        roster.warnings.append(f"Row {body.pop()[0]} looks like a total, and was left out.")
    if not body:
        roster.problems.append(f"There are no characters under the header in row {at + 1}.")
    if delimiter == ",":
        roster.warnings += _shifted(body, len(columns))
    seen: dict[tuple[str, str], int] = {}
    for number, row in body:
        cells = _read_row(roster, number, columns, row)
        first = seen.setdefault((cells["kind"], fold(cells.get("name", ""))), number)
        if "name" in cells and first != number:
            roster.problems.append(f"Row {number}, name: {cells['name']} is also in row {first}.")
        roster.characters.append(cells)
    return roster


def _find_header(text: str) -> tuple[str, int]:
    """The separator and the row that give most of the required columns."""
    best = (0, "", 0)
    for delimiter in ",;\t|":
        for at, row in enumerate(spreadsheet.rows(text, delimiter)[:50]):
            score = len(set(map(column_for, row[:200])) & set(REQUIRED))
            if score > best[0]:
                best = score, delimiter, at
    if not best[0]:
        raise Refused(f"No header row was found. A roster needs the columns {listed(REQUIRED)}.")
    return best[1], best[2]


def _read_header(roster: Roster, headings: list[str], number: int) -> list[str | None]:
    """For each position its column, None if it is unknown, or "" if it has no heading."""
    columns = [heading and column_for(heading) for heading in headings]
    if unknown := [f"“{h}”" for h, column in zip(headings, columns, strict=True) if column is None]:
        roster.warnings.append(f"Unknown columns were left out: {listed(unknown)}.")
    for column in READERS:
        if columns.count(column) > 1:
            roster.problems.append(f"Row {number}, {column}: two columns have this heading.")
        elif column in REQUIRED and column not in columns:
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


def _read_row(roster: Roster, number: int, columns: list[str | None], row: list[str]) -> Cells:
    cells: Cells = {"kind": "hero"}
    faults = dict.fromkeys(REQUIRED, "This cannot be empty.")
    for position, cell in enumerate(row):
        column = columns[position] if position < len(columns) else ""
        if cell and column == "" and position > columns.index("name"):
            hint = "If it is half of a number like 1,5, put that number in quotes."
            faults[f"column {position + 1}"] = f"“{cell[:40]}” has no heading. {hint}"
        elif cell and column:
            try:
                if (value := READERS[column](cell)) != "":
                    cells[column] = value
                    faults.pop(column, None)
            except Refused as refusal:
                faults[column] = str(refusal)
    faults = _game_faults(cells) | faults
    roster.problems += [f"Row {number}, {column}: {why}" for column, why in faults.items()]
    return cells


def _game_faults(cells: Cells) -> dict[str, str]:
    empty = [suit for suit in SUITS if cells.get(suit) == 0]
    if cells["kind"] == "hero":
        return dict.fromkeys(empty, "A hero needs some HP in every suit.")
    faults = {"scars": "Only heroes have scars."} if cells.get("scars") else {}
    return faults | ({"spades": "An enemy needs HP in some suit."} if empty == SUITS else {})
