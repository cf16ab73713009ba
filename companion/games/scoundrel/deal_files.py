"""Files of deals, as editors and spreadsheets save them."""

import re
import sys
from pathlib import Path

from companion.cards import find_card
from companion.errors import Refused
from companion.games.scoundrel import deals
from companion.games.scoundrel.rules import Game, Variant
from companion.text import files


def games(name: str, variant: str) -> list[Game]:
    """Every line is checked before any is played, so that answers never stop halfway."""
    source = "standard input" if name == "-" else name
    found: list[Game] = []
    for number, line in enumerate(_read(name).splitlines(), 1):
        text = line.partition("#")[0]
        if not re.search(r"\w", text) or (not found and _is_heading(text)):
            continue
        try:
            found.append(Game.deal(deals.parse(text), Variant(variant)))
        except Refused as fault:
            raise Refused(f"{source}, line {number}: {fault}") from None
    if not found:
        raise Refused(f"There is no deal in {source}. Put the 44 cards on one line, top first.")
    return found


def _is_heading(line: str) -> bool:
    """A few words without a card among them. A broken deal is refused, never passed over."""
    words = re.findall(r"[\w♠♦♣♥]+", line)
    wordy = any(len(word) > 3 and word.isalpha() for word in words)
    return wordy and len(line) < 80 and not any(map(find_card, words))


def _read(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise Refused(f"Cannot read {name}: {error.strerror}.") from None
    return files.decode(data).replace("\ufeff", "")  # files joined end to end have several
