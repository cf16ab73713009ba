"""Workbooks: .xlsx, .xls and .ods in, and .xlsx out. Only those who use one pay for the imports."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence

from companion import limits
from companion.errors import Refused
from companion.exchange.spreadsheet import require_size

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
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    found, cells = {}, 0
    try:
        if data.startswith(_ZIP):
            _require_small(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in book.sheets_metadata:
            sheet = book.get_sheet_by_name(tab.name)
            if tab.visible == SheetVisibleEnum.Visible and sheet.end:
                height, width = (last + 1 for last in sheet.end)
                require_size(height, cells := cells + height * width)
                rows = sheet.to_python(skip_empty_area=False)
                found[tab.name] = [list(map(_as_text, row)) for row in rows]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise Refused(_UNREADABLE) from None
    except BaseException as error:  # a panic in the reader's Rust is no Exception
        if type(error).__name__ == "PanicException":
            raise Refused(_UNREADABLE) from None
        raise
    return found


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


def _as_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def _require_small(archive: zipfile.ZipFile) -> None:
    """The reader makes room for every cell up to the furthest, and dies if there is none."""
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refused(f"A workbook can unpack to {limits.UNPACKED_BYTES >> 20} MB at most.")
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size + 1)  # which fails if it is larger than it says
        if part.filename == "content.xml":
            extents = [_ods_extent(table) for table in xml.split(b"<table:table ")]
        else:
            extents = [_xlsx_extent(xml)] if "worksheets/" in part.filename else []
        for height, width in extents:
            require_size(height, height * width)


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    height = width = 0
    for cell in re.finditer(rb' r="([A-Z]{1,4})([0-9]{1,9})"[^<>]*(?<!/)><[^/]', xml):
        column = sum((letter - 64) * 26**n for n, letter in enumerate(cell[1][::-1]))
        height, width = max(height, int(cell[2])), max(width, column)
    return height, width


def _ods_extent(table: bytes) -> tuple[int, int]:
    rows = _filled_part(table).split(b"<table:table-row")[1:]
    widths = (_count(_filled_part(row), b"<table:table-cell", b"columns") for row in rows)
    return _count(_filled_part(table), b"<table:table-row", b"rows"), max(widths, default=0)


def _filled_part(xml: bytes) -> bytes:
    """Up to its last value: a million empty rows after that are usual, and cost nothing."""
    last = xml.rfind(b"office:value-type")
    return xml[: xml.find(b">", last) + 1] if last >= 0 else b""


def _count(xml: bytes, tag: bytes, kind: bytes) -> int:
    repeats = re.findall(rb'number-%b-repeated="([0-9]{1,18})"' % kind, xml)
    return xml.count(tag) + sum(int(times) - 1 for times in repeats)
