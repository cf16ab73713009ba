"""What an adventure has beyond common Markdown, as plug-ins for the parser."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from companion import limits
from companion.adventures import notes
from companion.text import markdown
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
PICTURE = re.compile(r"(?i)\.(png|jpe?g|webp|gif|bmp|svg|avif|hei[cf]|tiff?)$")
_CALLOUT = re.compile(r"\[!([^\]\n]{1,40})\][+-]?[ \t]*(.*)\n?")
_TASK = re.compile(r"\[([ xX])\]\s+(?=\S)")
_TABLE_ROW = re.compile(r"(?m)^[ \t>]*+\|.*")
_SPACED_PICTURE = re.compile(r"!\[([^\[\]\n]{0,300})\]\(([^<>\n]{1,300}?\.[A-Za-z]{3,4})\)")
_BLOCK_ID = re.compile(r"(?m)[ \t]\^[A-Za-z0-9-]{4,20}$")  # Obsidian's mark on a linked paragraph
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_ASIDE = re.compile(
    r"(?ms)^([ \t>]*+)<aside>[ \t]*$((?:(?!</?aside>).)*+)</aside>[ \t]*$"  # Notion's callout
)
_ICON = re.compile(r"\A(\s*)<img [^<>\n]*>")
_COMMENTS = {"%%": "%%", "<!--": "-->"}
_CODE_OR_COMMENT = re.compile(
    r"(?ms)^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+(?P=fence)|\Z)|`[^`\n]+`"
    r"|%%(?:(?!%%).)*+%%|<!--(?:(?!<!--|-->).)*+-->"
)


def tokens(text: str, cells: markdown.Cells) -> list["Token"]:
    """What is rewritten first stays on its lines, since problems are listed by line."""
    text = _CODE_OR_COMMENT.sub(_line_by_line, "\n".join(lines(text)))
    text = _ASIDE.sub(_as_callout, text)
    return parser().parse(_TABLE_ROW.sub(_with_whole_links, text), {"cells": cells})


def lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def unlinked(text: str) -> str:
    """With each `[[Name]]` as its words."""
    return WIKILINK.sub(lambda link: "" if link[1] else link[3] or link[2], text)


def plain(tokens: Iterable["Token"] | None) -> str:
    """The words of a paragraph, without its marks, comments, pictures and buttons."""
    words = []
    for token in tokens or ():
        if token.type in ("softbreak", "hardbreak"):
            words.append("\n")
        elif token.type not in ("image", "comment") and "button" not in token.meta:
            words.append(token.content)
    return "\n".join(map(tidy, "".join(words).strip().split("\n")))


def note_name(path: str) -> str:
    """What a file is called, without its folder, its extension or the id that Notion adds."""
    name = re.sub(r"(?i)\.(md|markdown|txt)$", "", re.split(r"[\\/]", path)[-1])
    return _NOTION_ID.sub("", name)


@cache
def parser() -> "MarkdownIt":
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = markdown.new_parser().use(front_matter_plugin)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.after("image", "spaced_picture", _spaced_picture)
    parser.inline.ruler.before("emphasis", "comment", _comment)
    parser.inline.ruler.before("emphasis", "highlight", _highlight)
    parser.core.ruler.before("inline", "callouts_and_tasks", _callouts_and_tasks)
    parser.core.ruler.before("inline", "short_references", _short_references)
    parser.core.ruler.push("links_to_notes", _links_to_notes)
    return parser


def _line_by_line(found: re.Match[str]) -> str:
    """A comment of several lines becomes one for each, or a paragraph's end would cut it short."""
    opening = next(filter(found[0].startswith, _COMMENTS), "")
    if not opening or "\n" not in found[0]:
        return found[0]
    closing = _COMMENTS[opening]
    inside = found[0].removeprefix(opening).removesuffix(closing)
    return re.sub(r"(?m)^([ \t>]*+)(.+)", rf"\1{opening}\2 {closing}", inside)


def _as_callout(aside: re.Match[str]) -> str:
    margin = aside[1]  # of the list or the quotation that it is in
    inside = (line.removeprefix(margin.rstrip() or margin) for line in aside[2].split("\n"))
    return f"{margin}> [!note]" + _ICON.sub(r"\1", "\n".join(inside)).replace("\n", f"\n{margin}> ")


def _with_whole_links(row: re.Match[str]) -> str:
    """The bar of `[[Name|words]]` would end the cell, and push the row's last one out."""
    return WIKILINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), row[0])


def _spaced_picture(state: "StateInline", silent: bool) -> bool:
    """`![](a map.png)`, which Markdown proper leaves as text."""
    found = _SPACED_PICTURE.match(state.src, state.pos, state.posMax)
    if not found or not PICTURE.search(found[2]):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs["src"], token.content = found[2].strip(), found[1]
    state.pos = found.end()
    return True


def _wikilink(state: "StateInline", silent: bool) -> bool:
    if not (found := WIKILINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        name, words = found[2].strip(), (found[3] or "").strip()
        if found[1] and PICTURE.search(name):
            token = state.push("image", "img", 0)
            token.attrs["src"], token.content = name.replace("%", "%25"), words
        else:
            token = state.push("wikilink", "", 0)
            token.info, token.content = name, words or name.split("#^")[0].split("#")[-1]
    state.pos = found.end()
    return True


def _between(state: "StateInline", opening: str, closing: str) -> str:
    if not state.src.startswith(opening, state.pos):
        return ""
    start = state.pos + len(opening)
    end = state.src.find(closing, start + 1, min(state.posMax, start + 5_000))
    return state.src[start:end] if end > 0 else ""


def _comment(state: "StateInline", silent: bool) -> bool:
    for opening, closing in _COMMENTS.items():
        if inside := _between(state, opening, closing):
            if not silent:
                state.push("comment", "", 0).content = inside
            state.pos += len(opening + inside + closing)
            return True
    return False


def _highlight(state: "StateInline", silent: bool) -> bool:
    inside = _between(state, "==", "==")
    if not inside or inside != inside.strip(" ="):
        return False
    end, last = state.pos + 2 + len(inside), state.posMax
    if not silent:
        state.push("mark_open", "mark", 1)
        state.pos, state.posMax = state.pos + 2, end
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
    state.pos, state.posMax = end + 2, last
    return True


def _callouts_and_tasks(state: "StateCore") -> None:
    """Their marks come off the text, and go into `meta` of the quotation or the list's item."""
    for opening, _, inline in _first_paragraphs(state.tokens):
        if opening.type == "blockquote_open" and (callout := _CALLOUT.match(inline.content)):
            opening.meta["callout"] = callout[1], callout[2].strip()
            inline.content = inline.content[callout.end() :]
            if inline.map:
                inline.map = [inline.map[0] + 1, inline.map[1]]
        elif opening.type == "list_item_open" and (task := _TASK.match(inline.content)):
            opening.meta["ticked"] = task[1] != " "
            inline.content = inline.content[task.end() :]
    for token in state.tokens:
        if token.type == "inline":
            token.content = _BLOCK_ID.sub("", token.content)


def _first_paragraphs(found: list["Token"]) -> Iterator[tuple["Token", "Token", "Token"]]:
    threes = zip(found, found[1:], found[2:], strict=False)
    return (three for three in threes if three[1].type == "paragraph_open")


def _short_references(state: "StateCore") -> None:
    """An address that is defined once is copied to each use, so a long one could fill memory."""
    for reference in state.env.get("references", {}).values():
        reference["href"] = reference["href"][: limits.ADDRESS]


def _links_to_notes(state: "StateCore") -> None:
    """A link that does not lead outside, such as `[Gum](Gum.md)`, is a link by name."""
    for inline in state.tokens:
        kept: list[Token] = []
        link = None
        for token in inline.children or ():
            address = str(token.attrs.get("href", ""))
            if token.type == "link_open" and not notes.leads_outside(address):
                path, mark, heading = unquote(address).partition("#")
                link = token.copy(type="wikilink", nesting=0, info=note_name(path) + mark + heading)
                kept.append(link)
            elif link is None or token.type == "image":
                kept.append(token)
            elif token.type == "link_close":
                link = None
            else:
                link.content += token.content
        inline.children = kept
