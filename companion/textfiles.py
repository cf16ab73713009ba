"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import codecs

from companion.errors import Refused

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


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
