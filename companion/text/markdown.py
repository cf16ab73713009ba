"""Markdown as every text here is read, with a bound on what its tables can cost."""

import re
from functools import cache
from typing import TYPE_CHECKING

from companion import limits
from companion.errors import Refused

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore

NESTING = 20  # levels of lists and quotations that the parser follows


class Cells:
    """The room that is left in one text's tables. The parser finds it in its `env`."""

    def __init__(self, most: int, written: int = 0) -> None:
        """Cells that are `written` out cost no more than other text, up to a point."""
        self.most, self.written = most, written
        self.left = min(most + written, limits.MOST_CELLS)
        self.passed_at = 0  # the line, from 1, of the first table that did not fit

    @property
    def reason(self) -> str:
        more = f"more than are written out, and {limits.MOST_CELLS:,} " * bool(self.written)
        cells = f"{self.most:,} cells {more}in all"
        return f"The tables in this text can have {cells}, counting empty ones."


def new_parser() -> "MarkdownIt":
    """Line breaks are kept, HTML stays text, and an indented line is prose."""
    from markdown_it import MarkdownIt  # only those who read Markdown pay for the import

    options = {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": 2 * NESTING + 2}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.core.ruler.after("normalize", "spaces", _plain_spaces)
    parser.core.ruler.push("alignment", _align_by_class)
    return parser


def require_few_cells(note: str) -> None:
    cells = Cells(limits.NOTE_CELLS)
    if "|" in note:  # which spares most notes the parser
        _parser().parse(note, {"cells": cells})
    if cells.passed_at:
        raise Refused(cells.reason)


@cache
def _parser() -> "MarkdownIt":
    return new_parser()


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Short rows are filled out, so a few characters can ask for any number of cells. A table
    that does not fit stays text, with those after it, so that what is already stored opens."""
    from markdown_it.rules_block import table

    cells: Cells = state.env["cells"]
    if cells.passed_at or not table(state, start, end, True):
        return False
    if silent:
        return True
    dashes = state.getLines(start + 1, start + 2, 0, False)
    columns = len(re.findall("-+", dashes))
    cells.left -= columns * (1 + _rows(state, start + 2, end))
    if cells.left < 0:
        cells.passed_at = start + 1
        return False
    return table(state, start, end, False)


def _rows(state: "StateBlock", start: int, end: int) -> int:
    """A table's body ends at an empty line, or where another kind of block begins."""
    others = state.md.block.ruler.getRules("blockquote")
    for line in range(start, end):
        left = state.isEmpty(line) or state.sCount[line] < state.blkIndent
        if left or any(begins(state, line, end, True) for begins in others):
            return line - start
    return end - start


def _plain_spaces(state: "StateCore") -> None:
    """A web page, a Mac's Option key or a Japanese keyboard can leave another kind after `##`."""
    state.src = re.sub("[\xa0\u3000]", " ", state.src)


def _align_by_class(state: "StateCore") -> None:
    """The Content-Security-Policy allows no inline style."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            side = str(style).removeprefix("text-align:")
            token.attrs["class"] = {"left": "text-start", "right": "text-end"}.get(
                side, "text-center"
            )
