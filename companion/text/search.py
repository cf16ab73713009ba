"""Finding words in many texts at once, as `words.loose` would compare them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from companion import limits
from companion.text.words import loose

SEPARATOR = b"\xff"  # which UTF-8 never holds
_ASCII = bytes(range(128)) + SEPARATOR
_WORDS = 12


class Piece(NamedTuple):
    text: str
    found: bool


class Query:
    """A text matches if it has every word, in any order, whole or as part of a longer one."""

    def __init__(self, typed: str) -> None:
        self.words = list(dict.fromkeys(loose(typed[: limits.LINE]).split()))[:_WORDS]

    def __bool__(self) -> bool:
        return bool(self.words)

    def among(self, texts: Sequence[str]) -> list[int]:
        """The indexes of those that match."""
        return self.among_joined(SEPARATOR.join(map(str.encode, texts))) if texts else []

    def among_joined(self, block: bytes) -> list[int]:
        """The same for texts in UTF-8 with `SEPARATOR` between them."""
        block, words = self._loosened(block), list(map(str.encode, self.words))
        if not all(word in block for word in words):
            return []
        texts = block.split(SEPARATOR)
        found = list(range(len(texts)))
        for word in sorted(words, key=len, reverse=True):
            found = [index for index in found if texts[index].find(word) >= 0]
        return found

    def starting(self, texts: Sequence[str]) -> set[int]:
        """The indexes of those where each word starts one, as “rest” does “rested”."""
        loosened = self._loosened(SEPARATOR.join(map(str.encode, texts))).split(SEPARATOR)
        found = set(range(len(texts)))
        for word in (re.escape(each.encode()) for each in self.words):
            start = re.compile(word + rb"(?<![a-z0-9]" + word + rb")")
            found = {index for index in found if start.search(loosened[index])}
        return found

    def best(self, names: Sequence[str]) -> list[int]:
        """The indexes of those that match: first where each word starts one, the shortest first."""
        found = self.among(names)
        starting = {found[n] for n in self.starting([names[index] for index in found])}
        return sorted(found, key=lambda index: (index not in starting, len(names[index])))

    def excerpt(self, text: str, length: int = 140) -> list[Piece]:
        """The part of a text around its best match, with the matches marked."""
        text = " ".join(text.split())
        spans = self._spans(text)
        left, right = _best(text, spans)
        first = left if right > length * 2 // 3 else 0
        start = text.rfind(" ", 0, max(first - length // 4, 0)) + 1 if len(text) > length else 0
        start = max(start, first - length // 2) if len(text) > length else 0
        end = min(start + length, len(text))
        pieces, done = [Piece("…" * bool(start), False)], start
        for left, right in spans:
            if start <= left < end:
                pieces += [Piece(text[done:left], False), Piece(text[left:right], True)]
                done = right
        pieces.append(Piece(text[done:end] + "…" * (max(done, end) < len(text)), False))
        return [piece for piece in pieces if piece.text]

    def as_written(self, text: str) -> str:
        """The best match, as the text spells it."""
        return text[slice(*_best(text, self._spans(text)))]

    def _loosened(self, block: bytes) -> bytes:
        """`loose` goes a character at a time, far too slowly for years of journal. A campaign has
        few distinct characters beyond ASCII, so each that could matter is replaced throughout."""
        wanted = set("".join(self.words))
        for char in {*block.translate(None, _ASCII).decode(), "`"}:
            plain = _plain(char)
            if plain != char and (not plain or wanted.intersection(plain)):
                block = block.replace(char.encode(), plain.encode())
        return block.lower()

    def _spans(self, text: str) -> list[tuple[int, int]]:
        plain = list(map(_plain, text))
        origin = [index for index, chars in enumerate(plain) for _ in chars]
        words = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        spans: list[tuple[int, int]] = []
        for found in re.finditer(words, "".join(plain)) if self else ():
            left = max(origin[found.start()], spans[-1][1] if spans else 0)  # ß is two letters
            spans.append((left, origin[found.end() - 1] + 1))
        return spans


def _best(text: str, spans: list[tuple[int, int]]) -> tuple[int, int]:
    """The first that starts a word, or else the first."""
    return min(spans, key=lambda span: text[span[0] - 1 : span[0]].isalnum(), default=(0, 0))


@cache
def _plain(char: str) -> str:
    return " " if char.isspace() else loose(char)
