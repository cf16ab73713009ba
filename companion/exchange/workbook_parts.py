"""The zip of XML that an .xlsx or an .ods is, checked before the reader is given it."""

import io
import posixpath
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile, ZipInfo

from companion import limits
from companion.errors import Refused
from companion.exchange.spreadsheet import require_size

ODS_CELLS = "content.xml"
_ODS_TAB, _ODS_TAB_END = b"<table:table ", b"</table:table>"


def checked(data: bytes) -> bytes:
    """The reader makes room for every cell up to the furthest, and dies if there is none. It
    loads all the tabs of an .ods at once, so that comes back without its hidden ones."""
    archive = ZipFile(io.BytesIO(data))
    _require_small([part for part in archive.infolist() if "worksheets/" not in part.filename])
    unread = {*xlsx_tabs(archive, hidden=True).values()} - {*xlsx_tabs(archive).values()}
    parts = [part for part in archive.infolist() if part.filename.lower() not in unread]
    _require_small(parts)
    for part in parts:
        with archive.open(part) as stream:
            xml = stream.read(part.file_size + 1)  # which fails if it is larger than it says
        if part.filename == ODS_CELLS:
            pieces = _shown_ods_tabs(xml)
            extents, data = list(map(_ods_extent, pieces)), _repacked(archive, b"".join(pieces))
        else:
            extents = [_xlsx_extent(xml)] if "worksheets/" in part.filename else []
        for height, width in extents:
            require_size(height, height * width)
    return data


def xlsx_tabs(archive: ZipFile, hidden: bool = False) -> dict[str, str]:
    """The part that holds each tab, in lower case, since writers are careless of it."""
    targets = {
        link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/").lower()
        for link in elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    return {
        tab.get("name", ""): targets.get(attributes(tab).get("id"), "")
        for tab in elements(archive, "xl/workbook.xml", "sheet")
        if (tab.get("state") in ("hidden", "veryHidden")) == hidden
    }


def elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each with all that is in it, and forgotten once the next is asked for."""
    for name in (each for each in archive.namelist() if each.lower() == part):
        with archive.open(name) as stream:
            for _, element in iterparse(stream):
                if local(element.tag) in tags:
                    yield element
                    element.clear()


def attributes(element: Element) -> dict[str, str]:
    return {local(name): value for name, value in element.items()}


def local(name: str) -> str:
    """Without its namespace, which differs between the versions of a format."""
    return name.rpartition("}")[2]


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(letters)))


def _require_small(parts: list[ZipInfo]) -> None:
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise Refused(f"A workbook can unpack to {limits.UNPACKED_BYTES >> 20} MB at most.")


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    height = width = 0
    for cell in re.finditer(rb' r="([A-Z]{1,4})([0-9]{1,9})"[^<>]*(?<!/)><[^/]', xml):
        height, width = max(height, int(cell[2])), max(width, column_number(cell[1].decode()))
    return height, width


def _shown_ods_tabs(xml: bytes) -> list[bytes]:
    """The text in pieces, of which each has one tab at most. It is a tab's style that hides it."""
    head, *tabs = xml.split(_ODS_TAB)
    styles = (s for s in head.split(b"<style:style ") if b'table:display="false"' in s)
    hidden = {_attribute(style, b"style:name") for style in styles} - {None}
    return [head] + [
        tab.rpartition(_ODS_TAB_END)[2]
        if _attribute(tab, b"table:style-name") in hidden and _ODS_TAB_END in tab
        else _ODS_TAB + tab
        for tab in tabs
    ]


def _attribute(xml: bytes, name: bytes) -> bytes | None:
    """Of the tag that the text begins in."""
    found = re.search(rb'%b="([^"]*)"' % name, xml.partition(b">")[0])
    return found[1] if found else None


def _repacked(archive: ZipFile, cells: bytes) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w") as copy:
        for name in {"mimetype", "META-INF/manifest.xml"} & set(archive.namelist()):
            copy.writestr(name, archive.read(name))
        copy.writestr(ODS_CELLS, cells)
    return out.getvalue()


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
