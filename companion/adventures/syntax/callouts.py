"""Callouts: `> [!kind] Title` as Obsidian writes them, and Notion's `<aside>`."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_CALLOUT = re.compile(r"\[!([^\]\n]{1,100})\](?![(\[])([+-]?)[ \t]*(.*)")
_ASIDE = re.compile(r"(?ms)^([ \t>]*+)<aside>[ \t]*$((?:(?!</?aside>).)*+)</aside>[ \t]*$")
_ICON = re.compile(r"\A(\s*)<img [^<>\n]*>")


def plugin(parser: "MarkdownIt") -> None:
    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "callout", _callout, {"alt": ends})


def from_asides(text: str) -> str:
    return _ASIDE.sub(_as_callout, text)


def _as_callout(aside: re.Match[str]) -> str:
    margin = aside[1]  # of the list or the quotation that it is in
    inside = (line.removeprefix(margin.rstrip() or margin) for line in aside[2].split("\n"))
    return f"{margin}> [!note]" + _ICON.sub(r"\1", "\n".join(inside)).replace("\n", f"\n{margin}> ")


def _callout(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """It takes the rest of its quotation, even where its mark does not come first in that.
    The tokens are `callout_open`, the title, `callout_body`, the body and `callout_close`."""
    start = state.bMarks[line] + state.tShift[line]
    found = _CALLOUT.match(state.src, start, state.eMarks[line])
    if not found or not state.src[max(start - 99, 0) : start].rstrip(" \t").endswith(">"):
        return False
    if silent:
        return True
    if state.tokens and state.tokens[-1].type == "blockquote_open":
        state.tokens[-1].meta["is_callout"] = True
    opening = state.push("callout_open", "", 1)
    kind = found[1].partition("|")[0].strip().lower()
    opening.info, opening.markup, opening.map = kind, found[2], [line, end]
    opening.meta["aloud"] = re.sub(r"[ _-]", "", kind) in ("read", "readaloud")
    title = state.push("inline", "", 0)
    title.content, title.children, title.map = found[3].strip(), [], [line, line + 1]
    state.push("callout_body", "", 0).meta["aloud"] = opening.meta["aloud"]
    state.line = line + 1
    if state.line < end and state.sCount[state.line] < 0:  # it goes on without a `>`
        state.sCount[state.line] = state.blkIndent
    state.md.block.tokenize(state, state.line, end)
    state.push("callout_close", "", -1)
    return True
