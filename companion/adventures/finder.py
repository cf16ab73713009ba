"""Finding the buttons, links and preparation among a note's tokens."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from companion import limits
from companion.adventures import syntax
from companion.commands import COMMANDS
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

# A break after a long line that ends no sentence was made by the editor, and not by the writer.
_WRAPPED = re.compile(r"(?<=[^\n]{59}[^.!?…:”\"\n])\n(?!\n)")
_NOT_A_DESCRIPTION = re.compile(r"(?i)[0-9]+(x[0-9]+)?|untitled|image|.*\.[a-z]{3,4}")
_SIGNS = ("", "text", "txt", "plain", "plaintext")  # any other language is some tool's

Reader = Callable[[list["Token"] | None], str]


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
    anchor: str = ""  # of the heading above it
    typed: str = ""  # its text with any tags and marks
    secret: bool = False  # a picture in a callout or a footnote, which cannot be shown
    doubtful: bool = False  # it may be prose, so it is a button only while what it names exists

    @property
    def what(self) -> tuple[str, ...]:
        return (self.kind, self.typed, self.file, *(command.text for command in self.commands))


class Finder:
    """Lists a document's buttons and links, and marks each button's token with it."""

    def __init__(self, tokens: list["Token"]) -> None:
        self.tokens = tokens
        self.buttons: dict[str, Button] = {}
        self.links: list[Written] = []
        self.prep: list[Written] = []
        self.faults: list[Written] = []
        self.anchor, self.secret = "", False
        self.seen = Counter[tuple[str, ...]]()

    def find(self) -> None:
        for _, token in self.each():
            if token.type == "inline":
                self.in_paragraph(token)
            elif token.type == "fence":
                self.in_fence(token)
        # A second pass, because a quotation's words leave out the buttons that the first marked.
        for at, token in self.each():
            if "ticked" in token.meta:
                self.add_words(token, "thread", partial(self.task, at))
            elif is_read_aloud(token) and not self.secret:
                self.add_words(token, "words", partial(self.quotation, at))

    def each(self) -> Iterator[tuple[int, "Token"]]:
        """`anchor` is not reset for the second pass: the keys that are stored were made so."""
        secret_from = None
        for at, token in enumerate(self.tokens):
            self.anchor = token.meta.get("anchor", self.anchor)
            if token.level == secret_from:
                secret_from = None
            elif secret_from is None and is_secret(token):
                secret_from = token.level
            self.secret = secret_from is not None
            yield at, token

    def in_paragraph(self, inline: "Token") -> None:
        line = _line(inline)
        for number, text in enumerate(inline.content.split("\n"), line):
            if marks := re.match(r"#{2,6}(?=\w)", text):  # with one `#`, it is a tag in Obsidian
                fault = f"To be a heading, this needs a space after {marks[0]}."
                self.faults.append(Written(number, fault))
        for token in inline.children or ():
            if token.type in ("wikilink", "embed") and token.info:
                self.links.append(Written(line, token.info))
            elif token.type == "image":
                words = tidy(token.content).split("|")[0][: limits.LINE]
                words = "" if _NOT_A_DESCRIPTION.fullmatch(words) else words
                file = unquote(str(token.attrs["src"]))
                self.add(token, Button("", "picture", line, _caption(words), (), file, typed=words))
            elif token.type == "code_inline" and _is_command(token.content):
                self.in_code(token, Written(line, tidy(token.content)))
            line += token.meta.get("typed", "").count("\n") + token.type.endswith("break")

    def in_code(self, code: "Token", command: Written) -> None:
        if doubtful := bool(COMMANDS[command.text.split()[0].lower()].span):
            code.meta["typed"] = code.content
        self.add(code, Button("", "play", command.line, "", (command,), doubtful=doubtful))

    def in_fence(self, fence: "Token") -> None:
        kind, _, label = tidy(fence.info).partition(" ")
        numbered = enumerate(map(tidy, fence.content.split("\n")), _line(fence) + 1)
        commands = tuple(Written(n, text) for n, text in numbered if text and text[0] != "#")
        if kind.lower() == "prep":
            fence.meta["prep"] = commands
            self.prep += commands
        elif kind.lower() == "play" and commands:
            self.add(fence, Button("", "play", _line(fence), label, commands, typed=label))

    def task(self, at: int, read: Reader) -> str:
        return tidy(read(self.tokens[at + 2].children))

    def quotation(self, at: int, read: Reader) -> str:
        """A read-aloud callout's title is a label, unless it is all that there is."""
        paragraphs = list(self.paragraphs(at, read))
        if self.tokens[at].type == "callout_open" and any(paragraphs[1:]):
            del paragraphs[0]
        return unwrapped("\n\n".join(filter(None, paragraphs)))

    def paragraphs(self, at: int, read: Reader) -> Iterator[str]:
        """Those of the quotation that opens `at`, without any callout or footnote in it."""
        level, skipping = self.tokens[at].level, None
        for token in (self.tokens[n] for n in range(at + 1, len(self.tokens))):
            if token.level == level:
                return
            if skipping is not None:
                skipping = None if token.level == skipping else skipping
            elif token.type in ("callout_open", "footnote_reference_open"):
                skipping = token.level
            elif token.type == "inline":
                words, mistyped_callout, _ = f"\n{read(token.children)}".partition("\n[!")
                yield words.strip()
                if mistyped_callout:
                    return
            elif token.type == "fence" and not token.meta:
                yield token.content.strip("\n") * (is_sign(token) or read is syntax.as_typed)

    def add_words(self, token: "Token", kind: str, words: Callable[[Reader], str]) -> None:
        if text := words(syntax.plain):
            self.add(token, Button("", kind, _line(token), text, typed=words(syntax.as_typed)))

    def add(self, token: "Token", button: Button) -> None:
        what = (self.anchor, *button.what)
        self.seen[what] += 1
        key = key_of((what, self.seen[what]))
        button = button._replace(key=key, anchor=self.anchor, secret=self.secret)
        token.meta["button"] = self.buttons[key] = button


def key_of(what: object) -> str:
    return hashlib.sha256(ascii(what).encode()).hexdigest()[:12]


def unwrapped(words: str) -> str:
    return _WRAPPED.sub(" ", words)


def is_read_aloud(token: "Token") -> bool:
    if token.type == "blockquote_open":
        return "is_callout" not in token.meta
    return token.type == "callout_open" and token.meta["aloud"]


def is_secret(token: "Token") -> bool:
    """Whether nothing within what this opens can be shown."""
    if token.type == "callout_open":
        return not token.meta["aloud"]
    return token.type == "footnote_reference_open"


def is_sign(fence: "Token") -> bool:
    return fence.info.strip().lower() in _SIGNS


def _line(token: "Token") -> int:
    return token.map[0] + 1 if token.map else 1


def _caption(words: str) -> str:
    """Players see it, so it ends where a comment begins."""
    return syntax.bare(re.split(r"%%|<!--|\^\[", words)[0])


def _is_command(code: str) -> bool:
    """`rest` is a button, but `attack` alone is not: without its arguments it is only prose."""
    verb, _, rest = tidy(code).lower().partition(" ")
    if not (command := COMMANDS.get(verb)) or not command.handler:
        return False
    if command.span:
        return bool(re.fullmatch(command.span, rest))
    return bool(rest) or command.usage.partition(" ")[2][:1] in ("", "[")
