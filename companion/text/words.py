"""Small helpers for reading what people type and writing plain sentences."""

import re
import unicodedata
from collections.abc import Iterable

from companion.errors import Refused

# Marks that keyboards swap for one another, and letters whose accent Unicode does not split off.
_ALIKE = str.maketrans("’‘‚ʼ′`´“”„«»‐‑–—−łøđħı", "'''''''\"\"\"\"\"-----lodhi")


def tidy(text: str) -> str:
    """One line with single spaces, and no control characters."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))


def fold(text: str) -> str:
    """What is compared when case and spacing do not matter."""
    return tidy(text).casefold()


def loose(text: str) -> str:
    """What matching and searching compare: no case or accents, and one kind of quote and dash."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().replace("`", "'").split())
    letters = unicodedata.normalize("NFD", fold(text).translate(_ALIKE))
    return "".join(char for char in letters if not unicodedata.combining(char))


def natural(text: str) -> list[str | int]:
    """A sort key that puts Sentry 2 before Sentry 10."""
    parts = re.split(r"([0-9]+)", fold(text))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = [str(thing) for thing in things] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def whole_number(text: str, what: str, least: int, most: int) -> int:
    match = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", text.strip().replace("−", "-"))
    if not match or not least <= int(match[1]) <= most:
        raise Refused(f"{what} must be a whole number from {least} to {most}, not “{text}”.")
    return int(match[1])
