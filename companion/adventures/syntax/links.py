"""Links between notes, embedded notes, and pictures."""

import re
from typing import TYPE_CHECKING
from urllib.parse import unquote

from companion import limits
from companion.adventures import notes
from companion.text.links import WIKILINK

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

PICTURE = re.compile(r"(?i)\.(png|jpe?g|webp|gif|bmp|svg|avif|hei[cf]|tiff?)$")
_TABLE_ROW = re.compile(r"(?m)^[ \t>]*+\|.*")
_SPACED_PICTURE = re.compile(r"!\[([^\[\]\n]{0,300})\]\(([^<>\n]{1,300}?\.[A-Za-z]{3,4})\)")
_NOTION_ID = re.compile(r" [0-9a-f]{32}$")
_EXTENSION = re.compile(r"(?i)\.(md|markdown|txt)$")
_NO_NOTE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//|www\.|#?$")  # such as obsidian://, or nothing


def plugin(parser: "MarkdownIt") -> None:
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.after("image", "spaced_picture", _spaced_picture)
    parser.core.ruler.before("inline", "short_references", _short_references)
    parser.core.ruler.push("links_to_notes", _links_to_notes)


def note_name(path: str) -> str:
    """What a file is called, without its folder, its extension or the id that Notion adds."""
    return _NOTION_ID.sub("", without_extension(path.replace("\\", "/").rpartition("/")[2]))


def without_extension(path: str) -> str:
    return _EXTENSION.sub("", path)


def words_of(name: str, words: str = "") -> str:
    return words.strip() or name.split("#^")[0].split("#")[-1].strip() or name


def whole_in_tables(text: str) -> str:
    """The bar of `[[Name|words]]` would end the cell, and push the row's last one out."""

    def escaped(row: re.Match[str]) -> str:
        return WIKILINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), row[0])

    return _TABLE_ROW.sub(escaped, text)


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
        if found[1] and PICTURE.search(file := name.partition("#")[0]):
            token = state.push("image", "img", 0)
            token.attrs["src"], token.content = file.replace("%", "%25"), words
        else:
            token = state.push("embed" if found[1] else "wikilink", "", 0)
            token.info, token.content = name, words_of(name, words)
    state.pos = found.end()
    return True


def _short_references(state: "StateCore") -> None:
    """An address that is defined once is copied to each use, so a long one could fill memory."""
    for reference in state.env.get("references", {}).values():
        reference["href"] = reference["href"][: limits.ADDRESS]


def _links_to_notes(state: "StateCore") -> None:
    for inline in state.tokens:
        if inline.children:
            inline.children = _with_links_by_name(inline.children)


def _with_links_by_name(tokens: list["Token"]) -> list["Token"]:
    """A link that does not lead outside, such as `[Gum](Gum.md)`, is a link by name.
    With no name, it is only its words."""
    kept: list[Token] = []
    link, inside = None, list["Token"]()
    for token in tokens:
        address = str(token.attrs.get("href", ""))
        if token.type == "link_open" and not notes.leads_outside(address):
            name, inside = "" if _NO_NOTE.match(address) else unquote(address), []
            kept.append(link := token.copy(type="wikilink", nesting=0, info=name, children=inside))
        elif token.type == "image":
            kept.append(_picture_or_embed(token))
        elif link is None:
            kept.append(token)
        elif token.type == "link_close":
            link = None
        else:
            link.content += token.content
            inside.append(token)
    return kept


def _picture_or_embed(image: "Token") -> "Token":
    """`![](Gum.md#Looks)` is `![[Gum#Looks]]`, and `map.png#center` is a hint for a theme."""
    address = str(image.attrs["src"])
    file = address.partition("#")[0]
    if _EXTENSION.search(file) and not _NO_NOTE.match(file):
        name = unquote(address)
        return image.copy(type="embed", info=name, content=words_of(name), children=None)
    if PICTURE.search(file):
        image.attrs["src"] = file
    return image
