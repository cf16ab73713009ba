"""An adventure's text, read: its headings, buttons, links, pictures and preparation."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.utils.text import slugify

from companion import limits
from companion.adventures import syntax
from companion.adventures.finder import Button, Finder, Written
from companion.engine.campaign.adventures import Outlined
from companion.errors import Refused, RefusedLine
from companion.text import markdown
from companion.text.words import loose, tidy

if TYPE_CHECKING:
    from markdown_it.token import Token


class Part(NamedTuple):
    """A heading, and the tokens from after it to the next that is as high."""

    name: str
    anchor: str
    line: int  # from 0
    level: int
    start: int
    end: int = 0
    is_scene: bool = False


@dataclass
class Document:
    tokens: list["Token"]
    cells: markdown.Cells
    title: str = ""
    parts: list[Part] = field(default_factory=list)
    buttons: dict[str, Button] = field(default_factory=dict)
    links: list[Written] = field(default_factory=list)
    prep: list[Written] = field(default_factory=list)

    @property
    def scenes(self) -> list[Part]:
        return [part for part in self.parts if part.is_scene]

    @property
    def outline(self) -> list[Outlined]:
        return [Outlined(part.name, part.anchor, part.line, part.is_scene) for part in self.parts]

    @property
    def pictures(self) -> list[Button]:
        return [button for button in self.buttons.values() if button.kind == "picture"]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(button.file for button in self.pictures))

    @property
    def opening(self) -> list["Token"]:
        """What comes before the first scene."""
        return self.tokens[: self.scenes[0].start - 3] if self.scenes else self.tokens

    def part(self, anchor: str) -> Part | None:
        return next((part for part in self.parts if part.anchor == anchor), None)

    def under(self, part: Part) -> list["Token"]:
        return self.tokens[part.start : part.end]


@lru_cache(maxsize=4)
def read(text: str) -> Document:
    """Shared between requests, so not to be changed."""
    _require_size(text)
    cells = markdown.Cells(limits.ADVENTURE_CELLS)
    document = Document(syntax.tokens(text, cells), cells)
    _require_shallow(document.tokens)
    _take_title(document)
    document.parts = _with_scenes(_headings(document.tokens), document.tokens)
    finder = Finder(document.tokens)
    finder.find()
    document.buttons, document.links, document.prep = finder.buttons, finder.links, finder.prep
    _require_counts(document)
    return document


def read_new(text: str) -> Document:
    """A text that is yet to be stored is also held to the limit on cells."""
    document = read(text)
    if line := document.cells.passed_at:
        raise RefusedLine(line, document.cells.reason)
    return document


def _require_counts(document: Document) -> None:
    for things, most, what in (
        (document.parts, limits.HEADINGS, "headings"),
        (document.buttons, limits.BUTTONS, "buttons"),
        ([c for b in document.buttons.values() for c in b.commands], limits.BUTTONS, "commands"),
        (document.prep, limits.BUTTONS, "lines of preparation"),
    ):
        if len(things) > most:
            raise Refused(f"An adventure can have {most:,} {what} at most. Split it in two.")


def _require_size(text: str) -> None:
    if len(text) > limits.ADVENTURE:
        raise Refused(f"An adventure can be {limits.ADVENTURE:,} characters at most.")
    if text.count("\n") + text.count("\r") - text.count("\r\n") > limits.ADVENTURE_LINES:
        raise Refused(f"An adventure can be {limits.ADVENTURE_LINES:,} lines at most.")
    if text.count("[") + text.count("{") > limits.ADVENTURE_MARKS:
        raise Refused(f"An adventure can open {limits.ADVENTURE_MARKS:,} brackets at most.")
    if "\0" in text:
        raise Refused("This is not a text file.")


def _require_shallow(tokens: list["Token"]) -> None:
    depth = 0
    for token in tokens:
        if token.tag in ("blockquote", "li"):
            depth += token.nesting
        if depth > markdown.NESTING and token.map:
            reason = f"Lists and quotations can nest {markdown.NESTING} deep."
            raise RefusedLine(token.map[0] + 1, reason)


def _take_title(document: Document) -> None:
    tokens = document.tokens
    first = next((n for n, t in enumerate(tokens) if t.type == "heading_open" and not t.level), -1)
    if first >= 0 and tokens[first].tag == "h1":
        document.title = _name(tokens[first + 1])
        del tokens[first : first + 3]


def _name(inline: "Token") -> str:
    return tidy(syntax.plain(inline.children))[: limits.LINE].strip()


def _headings(tokens: list["Token"]) -> list[Part]:
    found, taken = [], Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and (name := _name(tokens[at + 1])):
            if token.level:  # within a quotation, a callout or a list
                continue
            stem = slugify(loose(name), allow_unicode=True)[: limits.LINE] or "part"
            taken[stem] += 1
            token.meta["anchor"] = stem if taken[stem] == 1 else f"{stem}--{taken[stem]}"
            found.append(Part(name, token.meta["anchor"], token.map[0], int(token.tag[1]), at + 3))
    return found


def _with_scenes(parts: list[Part], tokens: list["Token"]) -> list[Part]:
    """Each `##` heading is a scene; with no `##`, each of the highest level is. A heading above
    that level is a scene too, if it has text of its own before the next scene."""
    levels = {part.level for part in parts}
    level = 2 if 2 in levels else min(levels, default=2)
    ends = dict.fromkeys(range(1, 7), len(tokens))
    done = []
    for part in reversed(parts):
        end = ends[max(part.level, level)]
        is_scene = part.level == level or (part.level < level and end > part.start)
        done.append(part._replace(end=end, is_scene=is_scene))
        ends |= dict.fromkeys(range(part.level, 7), part.start - 3)
    return done[::-1]
