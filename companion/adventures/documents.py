"""A note's text, read: its names, headings, buttons, links, pictures and preparation."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from companion import limits
from companion.adventures import finder, random_tables, syntax
from companion.adventures.finder import Button, Finder, Written
from companion.adventures.syntax import front_matter
from companion.engine.campaign.adventures import Outlined, anchor_of, key
from companion.errors import Refused, RefusedLine
from companion.models import Adventure
from companion.text import markdown
from companion.text.words import tidy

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
    front: front_matter.Names = field(default_factory=front_matter.Names)
    title: str = ""  # the first heading, if that has one `#`
    opens: bool = False  # and it comes before all else, and no other has one `#`
    headed: bool = False  # it is taken for the title, and is no part of the text
    parts: list[Part] = field(default_factory=list)
    buttons: dict[str, Button] = field(default_factory=dict)
    links: list[Written] = field(default_factory=list)
    prep: list[Written] = field(default_factory=list)
    tables: list[random_tables.RandomTable] = field(default_factory=list)
    faults: list[Written] = field(default_factory=list)  # of its headings and its tables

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

    @cached_property
    def paragraphs(self) -> dict[str, Button]:
        """Those that can be shown though they are not read aloud, by the keys that they get."""
        found, hidden_from = {}, None
        for token, inline in zip(self.tokens, self.tokens[1:], strict=False):
            if hidden_from is not None:
                hidden_from = None if token.level == hidden_from else hidden_from
            elif finder.is_secret(token) or finder.is_read_aloud(token) or "ticked" in token.meta:
                hidden_from = token.level
            elif token.type == "paragraph_open":
                words = finder.unwrapped(syntax.plain(inline.children))
                if any(map(str.isalpha, words)):
                    button = Button(f"p{finder.key_of(words)}", "words", 0, words)
                    token.meta["button"] = found[button.key] = button
        return found

    @cached_property
    def footnotes(self) -> dict[str, list["Token"]]:
        return {
            token.meta["label"].lower(): self._block(at)[1:-1]
            for at, token in enumerate(self.tokens)
            if token.type == "footnote_reference_open"
        }

    @cached_property
    def named(self) -> dict[str, list[Part]]:
        """The headings, by the keys of their names."""
        found: dict[str, list[Part]] = {}
        for part in self.parts:
            found.setdefault(key(part.name), []).append(part)
        return found

    @cached_property
    def _by_anchor(self) -> dict[str, Part]:
        return {part.anchor: part for part in self.parts}

    def part(self, anchor: str) -> Part | None:
        return self._by_anchor.get(anchor)

    def heading(self, name: str) -> Part | None:
        """`Cellar#Loot` is the first Loot from Cellar on."""
        found, line = None, -1
        for wanted in map(key, name.partition("^")[0].split("#")):
            found = next((part for part in self.named.get(wanted, ()) if part.line > line), None)
            line = found.line if found else line
        return found

    def under(self, part: Part) -> list["Token"]:
        """A scene's text ends at the next scene."""
        return self.tokens[part.start : part.end]

    def section(self, part: Part) -> list["Token"]:
        """All that is under a heading, with any scenes."""
        later = (p for p in self.parts if p.line > part.line and p.level <= part.level)
        return self.tokens[part.start : next((p.start - 3 for p in later), len(self.tokens))]

    def block(self, name: str) -> list["Token"]:
        """What ends with `^name`. On a line of its own, that marks the block before it."""
        starts: list[int] = []
        for at, token in enumerate(self.tokens):
            if token.level == 0 and token.nesting >= 0:
                starts.append(at)
            elif name in token.meta.get("ids", ()):
                alone = not token.content.strip() and token.level == 1
                return self._block(starts[-2:][0] if alone else starts[-1])
        return []

    def without_tokens(self) -> "Document":
        """All that an import needs, in a fraction of the memory."""
        return replace(self, tokens=[], tables=[t._replace(rows=[]) for t in self.tables])

    def _block(self, start: int) -> list["Token"]:
        level, later = self.tokens[start].level, range(start, len(self.tokens))
        ends = (at for at in later if self.tokens[at].level == level)
        return self.tokens[start : next(at for at in ends if self.tokens[at].nesting <= 0) + 1]


def of(adventure: Adventure) -> Document:
    return read(adventure.text, adventure.headed)


def or_empty(adventure: Adventure | None) -> Document:
    """An edited export can bring a text that cannot be read at all."""
    with suppress(Refused):
        if adventure:
            return of(adventure)
    return read("")


@lru_cache(maxsize=6)
def read(text: str, headed: bool | None = True) -> Document:
    """Shared between requests, so not to be changed. With `headed` None, the first heading is the
    title only if it opens the note, is its only one, and the front matter gives no other."""
    _require_size(text)
    cells = markdown.Cells(limits.ADVENTURE_CELLS, text.count("|"))
    document = Document(syntax.tokens(text, cells), cells)
    _require_shallow(document.tokens)
    _take_title(document, headed)
    document.parts = _with_scenes(_headings(document.tokens), document.tokens)
    found = Finder(document.tokens)
    found.find()
    document.buttons, document.links = found.buttons, found.links
    document.prep, document.tables = found.prep, random_tables.tables(document.tokens)
    document.faults = found.faults + [each for t in document.tables for each in t.warnings()]
    _require_counts(document)
    return document


def read_new(text: str, headed: bool | None = True) -> Document:
    """A text that is yet to be stored is also held to the limit on cells."""
    document = read(text, headed)
    if line := document.cells.passed_at:
        raise RefusedLine(line, document.cells.reason)
    return document


def _require_counts(document: Document) -> None:
    for things, most, what in (
        (document.parts, limits.HEADINGS, "headings"),
        (document.buttons, limits.BUTTONS, "buttons"),
        (
            [c for b in document.buttons.values() if not b.doubtful for c in b.commands],
            limits.COMMANDS,
            "commands",
        ),
        (document.prep, limits.COMMANDS, "lines of preparation"),
    ):
        if len(things) > most:
            raise Refused(f"A note can have {most:,} {what} at most. Split it in two.")


def _require_size(text: str) -> None:
    if len(text) > limits.ADVENTURE:
        raise Refused(f"A note can be {limits.ADVENTURE:,} characters at most.")
    if text.count("\n") + text.count("\r") - text.count("\r\n") > limits.ADVENTURE_LINES:
        raise Refused(f"A note can be {limits.ADVENTURE_LINES:,} lines at most.")
    if text.count("[") + text.count("{") > limits.ADVENTURE_MARKS:
        raise Refused(f"A note can open {limits.ADVENTURE_MARKS:,} brackets at most.")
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


def _take_title(document: Document, headed: bool | None) -> None:
    tokens = document.tokens
    if has_front := bool(tokens) and tokens[0].type == "front_matter":
        document.front = front_matter.names(tokens[0].content)
    headings = [at for at, t in enumerate(tokens) if t.type == "heading_open" and not t.level]
    if not headings or tokens[first := headings[0]].tag != "h1":
        return
    document.title = _name(tokens[first + 1])
    is_alone = first == has_front and all(tokens[at].tag != "h1" for at in headings[1:])
    document.opens = is_alone and not front_matter.is_placeholder(document.title)
    if headed is None:
        headed = document.opens and key(document.front.title or document.title) == key(
            document.title
        )
    if headed:
        document.headed = True
        del tokens[first : first + 3]


def _name(inline: "Token") -> str:
    return _fitted(syntax.plain(inline.children))


def _fitted(words: str) -> str:
    return tidy(words)[: limits.LINE].strip()


def _headings(tokens: list["Token"]) -> list[Part]:
    """Not those within a quotation, a callout or a list."""
    found, taken = [], Counter[str]()
    for at, token in enumerate(tokens):
        is_heading = token.type == "heading_open" and not token.level
        if is_heading and token.map and (name := _name(tokens[at + 1])):
            stem = anchor_of(_fitted(syntax.as_typed(tokens[at + 1].children)))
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
