"""HTML in a note, reduced to text and plain formatting. Markdown within it is still read."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token
    from nh3 import Cleaner

_INLINE = {"b", "strong", "i", "em", "u", "s", "del", "ins", "sub", "sup", "mark", "small", "kbd"}
_INLINE |= {"code", "cite", "q"}
_CELLS = {"td", "th"}
_LINES = {"br", "li", "tr", "dt", "dd"}
_BLOCKS = {"p", "div", "hr", "ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "blockquote"}
_BLOCKS |= {"caption", "h6"} | _CELLS | _LINES
# Its headings are no part of the page's outline, and what it folds is left open.
_BECOMES = dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "summary"], "h6") | dict.fromkeys(
    ["details", "section", "article", "aside", "center", "figure", "figcaption", "pre"], "div"
)
_NAME = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)")
_ATTRIBUTE = re.compile(r"""(?i)\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_HIDDEN = re.compile(
    r"(?is)<(?!img|input)(\w++)[^<>]*?(?:\shidden[\s=>]|display: ?none).*?(?:</\1>|\Z)"
)
_MOST_TAGS = 2_000  # in a paragraph. Balancing more can take long, so only its text is kept.


def plugin(parser: "MarkdownIt") -> None:
    parser.inline.ruler.after("autolink", "tag", _tag)
    parser.block.ruler.at("lheading", _underlined_heading)
    parser.core.ruler.push("spaces_between_tags", _spaces_between_tags)


def is_block(tag: str) -> bool:
    found = _NAME.match(tag)
    return found is not None and _name(found[2]) in _BLOCKS


def as_space(tag: "Token") -> str:
    """What a tag leaves in plain text."""
    if tag.tag in _CELLS:
        return " "
    if tag.tag in _LINES:
        return "" if tag.markup else "\n"
    return "\n\n" if tag.tag in _BLOCKS else ""


def has_blocks(tokens: list["Token"]) -> bool:
    return any(each.type == "tag" and each.tag in _BLOCKS - {"br"} for each in tokens)


def sanitized(tokens: list["Token"], rendered: list[str]) -> str:
    """A paragraph, given each token's HTML. Ours waits behind a number while the note's own tags
    are cleaned and balanced, so that no tag reaches past its paragraph."""
    if not 0 < sum(token.type == "tag" for token in tokens) <= _MOST_TAGS:
        return "".join(rendered)
    cleaned = _cleaner().clean("".join(map(_stand_in, range(len(tokens)), tokens)))
    return re.sub(r"\{([0-9]+)\}", lambda number: rendered[int(number[1])], cleaned)


def _stand_in(number: int, token: "Token") -> str:
    if token.type == "tag":
        return f"<{token.markup}{token.tag}>" if token.tag in _INLINE | _BLOCKS else ""
    is_space = token.type == "space" or (token.type == "text" and not token.content.strip())
    return " " * bool(token.content) if is_space else f"{{{number}}}"


@cache
def _cleaner() -> "Cleaner":
    import nh3  # only notes with HTML pay for the import

    return nh3.Cleaner(tags=_INLINE | _BLOCKS, attributes={"*": set()}, link_rel=None)


def _name(typed: str) -> str:
    return _BECOMES.get(typed.lower(), typed.lower())


def _tag(state: "StateInline", silent: bool) -> bool:
    if not (found := _any_tag().match(state.src, state.pos, state.posMax)):
        return False
    if hidden := _HIDDEN.match(state.src, state.pos, state.posMax):
        found = hidden
    if hidden and not silent:
        token = state.push("comment", "", 0)
        token.content = token.meta["typed"] = hidden[0]
    elif not silent:
        _push(state, found[0])
    state.pos = found.end()
    return True


@cache
def _any_tag() -> re.Pattern[str]:
    from markdown_it.common.html_re import close_tag, open_tag

    return re.compile(rf"{open_tag}|{close_tag}|<(?:[?]|![A-Za-z]|!\[CDATA\[)[^<>]*>")


def _push(state: "StateInline", typed: str) -> None:
    """A picture that is named by a tag is looked for among the note's files, as any other."""
    closing, name = found.groups() if (found := _NAME.match(typed)) else ("", "")
    given = {
        key.lower(): html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(typed)
    }
    if name.lower() == "img" and re.fullmatch(r"(?!//)[^:]+", given.get("src", "")):
        token = state.push("image", "img", 0)
        token.attrs["src"], token.content = given["src"], given.get("alt", "")
    else:
        token = state.push("tag", _name(name), 0)
        token.markup = closing
    token.meta["typed"] = typed


def _underlined_heading(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """Dashes under a block of HTML do not make it a heading."""
    from markdown_it.rules_block import lheading

    at = state.bMarks[start] + state.tShift[start]
    return not is_block(state.src[at : at + 20]) and lheading(state, start, end, silent)


def _spaces_between_tags(state: "StateCore") -> None:
    """A line's end is a break in Markdown, but only a space beside a block's tag or within one."""
    for inline in state.tokens:
        tokens = inline.children or []
        if not any(token.type == "tag" for token in tokens):
            continue
        within, depth = [], 0
        for token in tokens:
            if token.type == "tag" and token.tag in _BLOCKS - {"br", "hr"}:
                depth = max(depth + (-1 if token.markup else 1), 0)
            within.append(depth > 0)
        for at, token in enumerate(tokens):
            beside = any(
                t.type == "tag" and t.tag in _BLOCKS for t in tokens[max(at - 1, 0) : at + 2]
            )
            if token.type in ("softbreak", "hardbreak") and (within[at] or beside):
                token.type, token.tag, token.content, token.meta["typed"] = "space", "", " ", "\n"
