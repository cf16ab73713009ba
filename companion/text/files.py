"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import json
from typing import NamedTuple

from companion.errors import Refused


class Decoded(NamedTuple):
    text: str
    is_unicode: bool  # Read as Windows-1252, letters of other alphabets come out wrong.


def decode(data: bytes) -> str:
    return read(data).text


def read(data: bytes) -> Decoded:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    from charset_normalizer import from_bytes  # only those who read a file pay for the import

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refused("This is a spreadsheet’s own format. Save it as CSV, and bring that.")
    if data.startswith(b"SQLite format 3"):
        raise Refused("This is a backup. Restore it instead of importing it.")
    # The first of these that fits. Left to judge a text by its looks, the library takes a roster
    # with "1½" in it for Windows-1252, and a short line for Chinese.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    text = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=encodings,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise Refused(
            "This is not a text file in UTF-8, UTF-16 or Windows-1252. "
            "If a spreadsheet wrote it, save it as “CSV UTF-8”."
        )
    return Decoded(str(text).lstrip("\ufeff").rstrip("\x1a"), text.encoding != "cp1252")
