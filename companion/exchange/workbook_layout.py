"""What a tab's values do not show, and their reader does not tell. All is counted from 0."""

import io
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from companion import limits
from companion.exchange import workbook_parts as parts
from companion.exchange.spreadsheet import require_size
from companion.text.words import listed

Place = tuple[int, int]  # a row and a column
Columns = dict[int, str]  # the names of those that are read
_LONGEST_TIME = 999_999_999  # days, in Python


@dataclass
class Layout:
    hidden: set[int] = field(default_factory=set)  # rows, by hand or by a filter
    merged: dict[Place, int] = field(default_factory=dict)  # the last row that each covers
    valueless: list[Place] = field(default_factory=list)  # never worked out, or an error
    huge: list[Place] = field(default_factory=list)  # numbers that cannot be read as a time
    unread: bool = False  # the tab's values could be read, but none of this

    def fill_merged(self, rows: list[list[str]], filled: set[int], columns: Columns) -> None:
        """A row that has nothing of its own is only the lower half of the one above."""
        covered = 0
        for (top, column), last in self.merged.items():
            if top in filled and column in columns:
                below = range(top + 1, min(last + 1, len(rows)))
                require_size(0, covered := covered + len(below))
                for row in filled.intersection(below):
                    rows[row][column] = rows[top][column]

    def warnings(self, header: int, filled: set[int], columns: Columns) -> Iterator[str]:
        if self.unread:
            yield "Hidden rows and merged cells could not be told in this file. Save it as .xlsx."
        if hidden := [str(row + 1) for row in sorted(filled & self.hidden)]:
            rows = f"Rows {_some(hidden)} are" if hidden[1:] else f"Row {hidden[0]} is"
            yield f"{rows} hidden, and so left out."
        read = [place for place in self.valueless if place[1] in columns]
        if cells := self._named(read, header, columns):
            yield (
                f"A formula with no stored value, or with an error, counts as empty: {_some(cells)}"
                ". Open the workbook in a spreadsheet, check it, and save it."
            )

    def problems(self, rows: list[list[str]], header: int, columns: Columns) -> Iterator[str]:
        unread = {number for number, row in enumerate(rows) if not row}
        for cell in self._named([p for p in self.huge if p[0] in unread], header, columns):
            yield f"Cell {cell} is formatted as a time, and is too large for one."

    def _named(self, places: list[Place], header: int, columns: Columns) -> list[str]:
        from xlsxwriter.utility import xl_rowcol_to_cell

        return [
            xl_rowcol_to_cell(row, column) + (f" ({columns[column]})" if column in columns else "")
            for row, column in places
            if row > header and row not in self.hidden
        ]


def of_zip(data: bytes, names: Collection[str]) -> dict[str, Layout]:
    archive = ZipFile(io.BytesIO(data))
    tabs = parts.xlsx_tabs(archive)
    return _of_ods(archive) | {name: _of_xlsx(archive, tabs[name]) for name in tabs.keys() & names}


def of_xls(data: bytes, names: Collection[str]) -> dict[str, Layout]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    found = {name: Layout() for name in names}
    for name, layout in found.items():
        sheet = book.sheet_by_name(name)
        layout.hidden = {row for row, facts in sheet.rowinfo_map.items() if facts.hidden}
        layout.merged = {(top, left): end - 1 for top, end, left, _ in sheet.merged_cells}
        for row in range(min(sheet.nrows, limits.SPREADSHEET_ROWS)):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    layout.valueless.append((row, column))
                elif isinstance(value := sheet.cell_value(row, column), float) and _is_huge(value):
                    layout.huge.append((row, column))
    return found


def _of_xlsx(archive: ZipFile, part: str) -> Layout:
    layout, row = Layout(), -1
    for element in parts.elements(archive, part, "row", "mergeCell"):
        if span := element.get("ref"):
            layout.merged[_place(span.partition(":")[0])] = _place(span.rpartition(":")[2])[0]
            continue
        row, column = int(element.get("r", row + 2)) - 1, -1
        if element.get("hidden") in ("1", "true"):
            layout.hidden.add(row)
        for cell in element:
            column = _place(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            _note_xlsx_cell(layout, (row, column), cell)
    return layout


def _note_xlsx_cell(layout: Layout, place: Place, cell: Element) -> None:
    """A formula that gives the empty text has a value, which is empty."""
    kind, within = cell.get("t", "n"), {parts.local(each.tag): each.text for each in cell}
    stored = within.get("v") or "is" in within or (kind == "str" and "v" in within)
    if kind == "e" or ("f" in within and not stored):
        layout.valueless.append(place)
    elif kind == "n" and (number := within.get("v")):
        with suppress(ValueError):  # which the reader takes for text
            layout.huge += [place] * _is_huge(float(number))


def _of_ods(archive: ZipFile) -> dict[str, Layout]:
    found, layout, row = {}, Layout(), 0
    for element in parts.elements(archive, parts.ODS_CELLS, "table-row", "table"):
        facts = parts.attributes(element)
        if parts.local(element.tag) == "table":  # which comes after its rows
            found[facts.get("name", "")], layout, row = layout, Layout(), 0
            continue
        end = min(row + int(facts.get("number-rows-repeated", 1)), limits.SPREADSHEET_ROWS)
        if facts.get("visibility") in ("collapse", "filter"):
            layout.hidden.update(range(row, end))
        _note_ods_cells(layout, row, element)
        row = end
    return found


def _note_ods_cells(layout: Layout, row: int, cells: Element) -> None:
    column = 0
    for cell in cells:
        facts = parts.attributes(cell)
        never = "formula" in facts and "value-type" not in facts and not len(cell)
        if never or facts.get("value-type") == "error":
            layout.valueless.append((row, column))
        if (height := int(facts.get("number-rows-spanned", 1))) > 1:
            layout.merged[row, column] = row + height - 1
        column += int(facts.get("number-columns-repeated", 1))


def _place(name: str) -> Place:
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, parts.column_number(letters.upper()[:4]) - 1


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 12 else [*names[:10], f"{len(names) - 10:,} more"])


def _is_huge(number: float) -> bool:
    return abs(number) >= _LONGEST_TIME
