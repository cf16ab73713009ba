"""Workbooks: .xlsx, .xls and .ods in, and .xlsx out. Only those who use one pay for the imports."""

import io
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.errors import Refused
from companion.exchange import workbook_layout, workbook_parts
from companion.exchange.spreadsheet import require_size
from companion.exchange.workbook_layout import Layout

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = (
    "This is not a workbook that can be read: it may be damaged, or have a password. "
    "Save it again as .xlsx or .ods."
)


def is_one(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def tabs(data: bytes) -> dict[str, list[list[str]]]:
    """The visible ones, by name. A formula gives the value that was last worked out for it."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    found, cells = {}, 0
    with _reading():
        book = CalamineWorkbook.from_filelike(io.BytesIO(_checked(data)))
        for tab in book.sheets_metadata:
            if tab.visible != SheetVisibleEnum.Visible:
                continue
            if (sheet := book.get_sheet_by_name(tab.name)).end:
                height, width = (last + 1 for last in sheet.end)
                require_size(height, cells := cells + height * width)
                found[tab.name] = list(_rows(sheet, height, width))
    return found


def layouts(data: bytes, names: Collection[str]) -> dict[str, Layout]:
    """Of these visible tabs. An .xlsb has none that can be read."""
    read = workbook_layout.of_zip if data.startswith(_ZIP) else workbook_layout.of_xls
    try:
        with _reading():
            found = read(_checked(data), names)
    except Refused:
        if data.startswith(_ZIP):
            raise
        return {name: Layout(unread=True) for name in names}  # xlrd is stricter than calamine.
    return {name: found.get(name, Layout()) for name in names}


def write(rows: Sequence[Sequence[object]], title: str) -> bytes:
    """The first row is the header. Text stays text, even when it is typed over."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, int | float):
                    sheet.write_number(down, across, cell)
                elif cell:
                    sheet.write_string(down, across, str(cell), text if down else bold)
        for across, column in enumerate(zip(*rows, strict=True)):
            sheet.set_column(across, across, min(max(len(str(cell)) for cell in column), 40) + 2)
        sheet.freeze_panes(1, 1)
    return out.getvalue()


def _checked(data: bytes) -> bytes:
    return workbook_parts.checked(data) if data.startswith(_ZIP) else data


@contextmanager
def _reading() -> Iterator[None]:
    """The readers have no one exception for a damaged file, and a panic in Rust is no Exception."""
    try:
        yield
    except Refused:
        raise
    except BaseException as error:
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise Refused(_UNREADABLE) from None
        raise


def _rows(sheet: "CalamineSheet", height: int, width: int) -> Iterator[list[str]]:
    """A row with a time that is too long for Python has no cells at all."""
    rows = sheet.iter_rows()
    for _ in range(height):
        try:
            row = next(rows)
        except OverflowError:
            yield []
        else:
            yield [""] * (width - len(row)) + list(map(_as_text, row))


def _as_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()
