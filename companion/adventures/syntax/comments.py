"""What is for the GM's eyes, though it stands among other words: comments and footnotes."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_COMMENTS = {"%%": "%%", "<!--": "-->"}
_CODE_OR_HIDDEN = re.compile(
    r"(?msi)^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+(?P=fence)|\Z)|`[^`\n]+`"
    r"|%%(?:(?!%%).)*+%%|<!--(?:(?!<!--|-->).)*+-->"
    r"|<(?P<tag>script|style|svg|iframe)\b(?:(?!</?(?P=tag)\b).)*+</(?P=tag)>"
)
_AFTER_THE_MARGIN = re.compile(r"(?m)^([ \t>]*+)(.+)")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]{1,100})\]")
_INLINE_FOOTNOTE = re.compile(r"\^\[((?:[^\[\]]|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])++)\]")


def plugin(parser: "MarkdownIt") -> None:
    from mdit_py_plugins.footnote.index import footnote_def

    ends = ["paragraph", "reference"]
    parser.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": ends})
    parser.inline.ruler.before("emphasis", "comment", _comment)
    parser.inline.ruler.after("image", "footnote", _footnote)


def line_by_line(text: str) -> str:
    """A comment of several lines becomes one for each, or a paragraph's end would cut it short.
    Of a script, a style or a drawing, only the line ends are left."""
    return _CODE_OR_HIDDEN.sub(_by_line, text)


def _by_line(found: re.Match[str]) -> str:
    if found["tag"]:
        return _AFTER_THE_MARGIN.sub(r"\1", found[0])
    opening = next(filter(found[0].startswith, _COMMENTS), "")
    if not opening or "\n" not in found[0]:
        return found[0]
    closing = _COMMENTS[opening]
    inside = found[0].removeprefix(opening).removesuffix(closing)
    return _AFTER_THE_MARGIN.sub(rf"\1{opening}\2 {closing}", inside)


def _comment(state: "StateInline", silent: bool) -> bool:
    """One that is never closed hides the rest of its paragraph."""
    for opening, closing in _COMMENTS.items():
        if state.src.startswith(opening, state.pos):
            start = state.pos + len(opening)
            closed = (end := state.src.find(closing, start)) >= 0
            if not silent:
                token = state.push("comment", "", 0)
                token.content = state.src[start:end] if closed else state.src[start:]
                token.meta["typed"] = "" if closed else opening + token.content
            state.pos = end + len(closing) if closed else len(state.src)
            return True
    return False


def _footnote(state: "StateInline", silent: bool) -> bool:
    """`[^1]` refers to one, and `^[words]` is one, which is read as a comment is."""
    for kind, pattern in (("footnote", _FOOTNOTE), ("comment", _INLINE_FOOTNOTE)):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content, token.meta["typed"] = found[1], found[0]
            state.pos = found.end()
            return True
    return False
