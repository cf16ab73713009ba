"""CSV as people really save it, and as spreadsheets can safely open it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from companion.errors import Refused

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A spreadsheet would run these as formulas. Leading apostrophes count, so that adding one and
# taking one off always gives back the text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refused("This is a spreadsheet’s own format. Save it as CSV, and bring that.")
    if data.startswith(b"SQLite format 3"):
        raise Refused("This is a backup. Restore it instead of importing it.")
    encodings = [name for bom, name in _BOMS.items() if data.startswith(bom)][:1]
    if not encodings and data[:200].count(0) > len(data[:200]) // 4:
        encodings = ["utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
        except UnicodeDecodeError:
            continue
    raise Refused("This is not a text file in UTF-8, UTF-16 or Windows-1252.")


def rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[_unguarded(cell.strip()) for cell in row] for row in reader]
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None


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
