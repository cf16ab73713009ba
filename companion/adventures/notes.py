"""Markdown for notes: on sheets, in the bestiary and on encounters."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from companion import limits
from companion.text import markdown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SAFE_ADDRESS = re.compile(r"(?i)https?:|mailto:")


def leads_outside(address: str) -> bool:
    return bool(_SAFE_ADDRESS.match(address))


@lru_cache(maxsize=256)
def html(text: str) -> str:
    tokens = _parser().parse(text, {"cells": markdown.Cells(limits.NOTE_CELLS)})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # a note is no part of a page's outline
            token.tag = "p"
            token.attrs = {"class": "fw-bold"} if token.nesting > 0 else {}
    return str(_parser().renderer.render(tokens, _parser().options, {}))


@cache
def _parser() -> "MarkdownIt":
    # A line of dashes, or one like "[Tack]: owes", is not meant to change or hide what is near it.
    parser = markdown.new_parser().disable(["image", "lheading", "reference"])
    parser.validateLink = leads_outside  # type: ignore[method-assign,assignment]
    return parser
