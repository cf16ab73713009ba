"""What a note has beyond CommonMark, as plug-ins for the parser."""

import re
from functools import cache
from typing import TYPE_CHECKING

from companion.adventures.syntax import callouts, comments, layout, links, markup
from companion.adventures.syntax.links import PICTURE, note_name
from companion.adventures.syntax.words import as_typed, bare, plain
from companion.text import markdown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

__all__ = ["PICTURE", "as_typed", "bare", "note_name", "plain"]

_TASK = re.compile(r"\[([ xX])\]\s+(?=\S)")
_BLOCK_ID = re.compile(r"(?m)(?:^|[ \t])\^([A-Za-z0-9-]{1,60})$")  # marks a linked paragraph
_LABEL = re.compile(r"\*\*(\w[^*\n`\[\]<\\&_=~%]{0,200}[-:–—.])\*\*(?=\w)")
_LONGEST_HIGHLIGHT = 5_000


def tokens(text: str, cells: markdown.Cells) -> list["Token"]:
    """What is rewritten first stays on its lines, since problems are listed by line."""
    text = callouts.from_asides(comments.line_by_line("\n".join(lines(text))))
    return parser().parse(links.whole_in_tables(text), {"cells": cells})


def lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


@cache
def parser() -> "MarkdownIt":
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = markdown.new_parser().use(front_matter_plugin)
    for each in (callouts, comments, markup, layout, links):
        parser.use(each.plugin)
    parser.inline.ruler.before("emphasis", "highlight", _highlight)
    parser.inline.ruler.before("emphasis", "label", _label)
    parser.core.ruler.before("inline", "tasks", _tasks)
    parser.core.ruler.before("inline", "block_ids", _block_ids)
    return parser


def _highlight(state: "StateInline", silent: bool) -> bool:
    if not state.src.startswith("==", state.pos):
        return False
    start, last = state.pos + 2, state.posMax
    end = state.src.find("==", start + 1, min(last, start + _LONGEST_HIGHLIGHT))
    if end < 0 or state.src[start] in " =" or state.src[end - 1] in " =":
        return False
    if not silent:
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = start, end
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
    state.pos, state.posMax = end + 2, last
    return True


def _label(state: "StateInline", silent: bool) -> bool:
    """`**Hit:**3 damage` is bold in Obsidian, though CommonMark wants a space after it."""
    found = _LABEL.match(state.src, state.pos, state.posMax)
    if not found or state.src[state.pos - 1 : state.pos].strip():
        return False
    if not silent:
        state.push("label_open", "strong", 1).meta["typed"] = "**"
        state.push("text", "", 0).content = found[1]
        state.push("label_close", "strong", -1).meta["typed"] = "**"
    state.pos = found.end()
    return True


def _tasks(state: "StateCore") -> None:
    """The box comes off the text, and goes into `meta` of the list's item."""
    found = state.tokens
    for item, paragraph, inline in zip(found, found[1:], found[2:], strict=False):
        is_first = item.type == "list_item_open" and paragraph.type == "paragraph_open"
        if is_first and (task := _TASK.match(inline.content)):
            item.meta["ticked"] = task[1] != " "
            inline.content = inline.content[task.end() :]


def _block_ids(state: "StateCore") -> None:
    for token in state.tokens:
        if token.type == "inline" and "^" in token.content:
            token.meta["ids"] = _BLOCK_ID.findall(token.content)
            token.content = _BLOCK_ID.sub("", token.content)
