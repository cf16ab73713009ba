"""CSV as people really save it, and as spreadsheets can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from companion import limits
from companion.errors import Refused

# A spreadsheet would run these as formulas. Leading apostrophes count, so that adding one and
# taking one off always gives back the text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def rows(text: str, delimiter: str) -> list[list[str]]:
    return list(each_row(text, delimiter))


def each_row(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    cells = 0
    try:
        for number, row in enumerate(reader, 1):
            require_size(number, cells := cells + len(row))
            yield [cell and _unguarded(cell.strip()) for cell in row]
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None


def require_size(height: int, cells: int) -> None:
    if height > limits.SPREADSHEET_ROWS or cells > limits.SPREADSHEET_CELLS:
        raise Refused(
            f"A spreadsheet can have {limits.SPREADSHEET_ROWS:,} rows and "
            f"{limits.SPREADSHEET_CELLS:,} cells at most, counting the empty ones. "
            "Copy the roster alone into a new one."
        )


def open_quote(text: str, delimiter: str) -> int | None:
    """The row of a quote that is never closed, and so has swallowed every row after it."""
    read = rows(f"{text}\n\nend", delimiter)
    return None if read[-1] == ["end"] else len(read)


def write(table: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in table)
    return out.getvalue().encode("utf-8-sig")


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
