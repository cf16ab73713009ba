"""An adventure's text, read: its headings, buttons, links, pictures and preparation."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from django.utils.text import slugify

from companion import limits
from companion.adventures import notes, syntax
from companion.commands import COMMANDS
from companion.engine.adventures import Outlined
from companion.errors import Refused
from companion.text.words import loose, tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

_CONTAINERS = ("blockquote_open", "list_item_open")
# A break after a long line that ends no sentence was made by the editor, and not by the writer.
_WRAPPED = re.compile(r"(?<=[^\n]{59}[^.!?…:”\"\n])\n(?!\n)")
_NOT_A_DESCRIPTION = re.compile(r"(?i)[0-9]+(x[0-9]+)?|untitled|image|.*\.[a-z]{3,4}")


class Written(NamedTuple):
    line: int  # from 1
    text: str


class Button(NamedTuple):
    """`key` is the same after an edit elsewhere, so that the button stays used."""

    key: str
    kind: str  # play, words, picture or thread
    line: int
    text: str = ""  # the words to show, the picture's description, or the thread
    commands: tuple[Written, ...] = ()
    file: str = ""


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
    document = Document(syntax.tokens(text))
    _require_shallow(document.tokens)
    _take_title(document)
    document.parts = _with_scenes(_headings(document.tokens), document.tokens)
    _Finder(document).find()
    for things, most, what in (
        (document.parts, limits.HEADINGS, "headings"),
        (document.buttons, limits.BUTTONS, "buttons"),
        ([c for b in document.buttons.values() for c in b.commands], limits.BUTTONS, "commands"),
        (document.prep, limits.BUTTONS, "lines of preparation"),
    ):
        if len(things) > most:
            raise Refused(f"An adventure can have {most:,} {what} at most. Split it in two.")
    return document


def plain(tokens: Iterable["Token"] | None) -> str:
    """The words of a paragraph, without its marks, comments, pictures and buttons."""
    words = []
    for token in tokens or ():
        if token.type in ("softbreak", "hardbreak"):
            words.append("\n")
        elif token.type not in ("image", "comment") and "button" not in token.meta:
            words.append(token.content)
    return "\n".join(map(tidy, "".join(words).strip().split("\n")))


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
        if depth > notes.NESTING and token.map:
            raise Refused(
                f"Line {token.map[0] + 1}: lists and quotations can nest {notes.NESTING} deep."
            )


def _take_title(document: Document) -> None:
    tokens = document.tokens
    first = next((n for n, t in enumerate(tokens) if t.type == "heading_open" and not t.level), -1)
    if first >= 0 and tokens[first].tag == "h1":
        document.title = _name(tokens[first + 1])
        del tokens[first : first + 3]


def _name(inline: "Token") -> str:
    return tidy(plain(inline.children))[: limits.LINE].strip()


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
    """Scenes are `##`, or with none the highest headings. One above them is a scene as well,
    of whatever text it has of its own."""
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


class _Finder:
    """Lists a document's buttons and links, and marks each button's token with its key."""

    def __init__(self, document: Document) -> None:
        self.document, self.tokens = document, document.tokens
        self.anchor = ""
        self.seen = Counter[tuple[str, ...]]()

    def find(self) -> None:
        for token in self.tokens:
            self.anchor = token.meta.get("anchor", self.anchor)
            if token.type == "inline":
                self.in_paragraph(token)
            elif token.type == "fence":
                self.in_fence(token)
        for at, token in enumerate(self.tokens):  # now that it is known which code is no prose
            self.anchor = token.meta.get("anchor", self.anchor)
            if token.type in _CONTAINERS and token.map:
                self.in_container(at, token, token.map[0] + 1)

    def in_paragraph(self, inline: "Token") -> None:
        line = inline.map[0] + 1 if inline.map else 1
        for token in inline.children or ():
            if token.type in ("softbreak", "hardbreak"):
                line += 1
            elif token.type == "wikilink":
                self.document.links.append(Written(line, token.info))
            elif token.type == "image":
                words = tidy(token.content).split("|")[0][: limits.LINE]
                words = "" if _NOT_A_DESCRIPTION.fullmatch(words) else words
                self.add(token, "picture", line, words, file=unquote(str(token.attrs["src"])))
            elif token.type == "code_inline" and _is_command(token.content):
                self.add(token, "play", line, commands=(Written(line, tidy(token.content)),))

    def in_fence(self, fence: "Token") -> None:
        kind, _, label = tidy(fence.info).partition(" ")
        line = fence.map[0] + 1 if fence.map else 1
        numbered = enumerate(map(tidy, fence.content.split("\n")), line + 1)
        commands = tuple(Written(n, text) for n, text in numbered if text and text[0] != "#")
        if kind.lower() == "prep":
            fence.meta["prep"] = commands
            self.document.prep += commands
        elif kind.lower() == "play" and commands:
            self.add(fence, "play", line, label, commands)

    def in_container(self, at: int, opening: "Token", line: int) -> None:
        if "ticked" in opening.meta:
            if words := tidy(plain(self.tokens[at + 2].children)):
                self.add(opening, "thread", line, words)
        elif opening.type == "blockquote_open" and "callout" not in opening.meta:
            words = _WRAPPED.sub(" ", "\n\n".join(filter(None, self.paragraphs(at))))
            if words:
                self.add(opening, "words", line, words)

    def paragraphs(self, at: int) -> Iterator[str]:
        """Of a quotation. A callout within it is the GM's, and is passed over."""
        level, secret = self.tokens[at].level, None
        for token in (self.tokens[n] for n in range(at + 1, len(self.tokens))):
            if token.level == level:
                return
            if secret is None and "callout" in token.meta:
                secret = token.level
            elif token.level == secret:
                secret = None
            elif secret is None and token.type == "inline":
                # Without an empty line before it, a callout is read as more of the quotation.
                words, callout, _ = f"\n{plain(token.children)}".partition("\n[!")
                yield words.strip()
                if callout:
                    return

    def add(
        self,
        token: "Token",
        kind: str,
        line: int,
        text: str = "",
        commands: tuple[Written, ...] = (),
        file: str = "",
    ) -> None:
        what = (self.anchor, kind, text, file, *(command.text for command in commands))
        self.seen[what] += 1
        key = hashlib.sha256(ascii((what, self.seen[what])).encode()).hexdigest()[:12]
        token.meta["button"] = self.document.buttons[key] = Button(
            key, kind, line, text, commands, file
        )


def _is_command(code: str) -> bool:
    """A command's bare name, where it needs more, is only being talked about."""
    verb, _, rest = tidy(code).lower().partition(" ")
    if not (command := COMMANDS.get(verb)) or not command.handler:
        return False
    return bool(rest) or command.usage.partition(" ")[2][:1] in ("", "[")
