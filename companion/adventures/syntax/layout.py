"""Marks that lay out a page in Homebrewery or Jekyll, and are left out here."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

_WHOLE_LINE = re.compile(
    r"\\(?:page|column)(?:break)?(?: ?\{[^{}]*\})?|:+|\}\}|\{\{[^{}]*|\{[\w-]+:[^{}]*\}"
    r"|\{\{(?:pageNumber|footnote)\b[^{}]*\}\}"
)
_WITHIN_A_LINE = re.compile(r"\{:[^{}]*\}|\{\{[\w-][^\s{}]*+ ([^{}]*)\}\}|(?<= ):: ")
_AFTER_A_PICTURE = re.compile(r" ?\{[^{}:]*:[^{}]*\}")
_BREAKS = ("softbreak", "hardbreak")


def plugin(parser: "MarkdownIt") -> None:
    parser.core.ruler.push("layout", _leave_out)


def _leave_out(state: "StateCore") -> None:
    for inline in state.tokens:
        if inline.children and re.search(r"[{}\\]|^:|::", inline.content, re.MULTILINE):
            for at, token in enumerate(inline.children):
                if token.type == "text":
                    before = inline.children[max(at - 1, 0) : at]
                    _clean(before, token, inline.children[at + 1 : at + 2])


def _clean(before: list["Token"], text: "Token", after: list["Token"]) -> None:
    breaks = [each for each in after + before if each.type in _BREAKS or each.type == "space"]
    alone = len(breaks) == len(before + after)
    words = "" if alone and _WHOLE_LINE.fullmatch(text.content) else text.content
    if before and before[0].type == "image" and (style := _AFTER_A_PICTURE.match(words)):
        words = words[style.end() :]
    if (words := _WITHIN_A_LINE.sub(lambda mark: mark[1] or "", words)) == text.content:
        return
    text.meta["typed"], text.content = text.content, words
    if alone and not words and breaks:  # or an empty line would be left
        breaks[0].type, breaks[0].content, breaks[0].meta["typed"] = "space", " ", "\n"
