"""Markdown for notes: on sheets, in the bestiary and on encounters."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore

NESTING = 20  # levels of lists and quotations that the parser follows
_SAFE_ADDRESS = re.compile(r"(?i)https?:|mailto:")


def new_parser() -> "MarkdownIt":
    """Line breaks are kept, HTML stays text, and an indented line is prose."""
    from markdown_it import MarkdownIt  # only those who read Markdown pay for the import

    options = {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": 2 * NESTING + 2}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    parser.core.ruler.after("normalize", "spaces", _plain_spaces)
    parser.core.ruler.push("alignment", _align_by_class)
    return parser


def leads_outside(address: str) -> bool:
    return bool(_SAFE_ADDRESS.match(address))


@lru_cache(maxsize=256)
def html(text: str) -> str:
    tokens = _parser().parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # a note is no part of a page's outline
            token.tag = "p"
            token.attrs = {"class": "fw-bold"} if token.nesting > 0 else {}
    return str(_parser().renderer.render(tokens, _parser().options, {}))


@cache
def _parser() -> "MarkdownIt":
    # A line of dashes, or one like "[Tack]: owes", is not meant to change or hide what is near it.
    parser = new_parser().disable(["image", "lheading", "reference"])
    parser.validateLink = leads_outside  # type: ignore[method-assign,assignment]
    return parser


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
