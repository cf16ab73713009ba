"""A text's words, without its marks."""

import html
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from companion.adventures.syntax import markup
from companion.text.links import unlinked
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

_BREAKS = ("softbreak", "hardbreak")
_NOT_WORDS = ("image", "comment", "footnote", "embed")
_MARKS = re.compile(
    r"(?m)^[ \t>#]*(?:[-*+] (?:\[[ xX]\] )?|\[![\w|-]+\][+-]?|```.*|[-_]{3,}$)?|[*`]+|==|%%"
    r"|\[\^[^\[\]\s]+\]:?|</?[A-Za-z][^<>]*>|<!--|-->|\|[-:| ]*"
)
_ADDRESS = re.compile(r"!?\[([^\[\]\n]*)\]\([^()\n]*\)")


def plain(tokens: Iterable["Token"] | None) -> str:
    """What players may be shown of a paragraph: no comment, footnote, picture or button."""
    return re.sub(r"\n{3,}", "\n\n", _tidied(map(_shown, tokens or ())))


def as_typed(tokens: Iterable["Token"] | None) -> str:
    """With its tags and layout marks. Stored anchors and buttons' keys are made from this, so it
    must not change when the reader learns to leave out something more."""
    return _tidied(map(_typed, tokens or ()))


def bare(text: str) -> str:
    """Without most of Markdown's marks, and without parsing: good enough for a line of results."""
    words = _MARKS.sub(_space_for, _ADDRESS.sub(r"\1", unlinked(text)))
    return " ".join(html.unescape(words).split())


def _space_for(mark: re.Match[str]) -> str:
    return " " if mark[0][:1] == "|" or markup.is_block(mark[0]) else ""


def _shown(token: "Token") -> str:
    if token.type in _BREAKS:
        return "\n"
    if token.type == "tag":
        return markup.as_space(token)
    if token.type in _NOT_WORDS or "button" in token.meta:
        return ""
    return "".join(map(_shown, token.children)) if token.children else token.content


def _typed(token: "Token") -> str:
    if "typed" in token.meta:
        return str(token.meta["typed"])
    if token.type in _BREAKS:
        return "\n"
    return "" if token.type in ("image", "comment") or "button" in token.meta else token.content


def _tidied(words: Iterable[str]) -> str:
    return "\n".join(map(tidy, "".join(words).strip().split("\n")))
