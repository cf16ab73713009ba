"""Finding the buttons, links and preparation among an adventure's tokens."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from companion import limits
from companion.adventures import syntax
from companion.commands import COMMANDS
from companion.text.words import tidy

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


class Finder:
    """Lists a document's buttons and links, and marks each button's token with its key."""

    def __init__(self, tokens: list["Token"]) -> None:
        self.tokens = tokens
        self.buttons: dict[str, Button] = {}
        self.links: list[Written] = []
        self.prep: list[Written] = []
        self.anchor = ""
        self.seen = Counter[tuple[str, ...]]()

    def find(self) -> None:
        for token in self.tokens:
            self.anchor = token.meta.get("anchor", self.anchor)
            if token.type == "inline":
                self.in_paragraph(token)
            elif token.type == "fence":
                self.in_fence(token)
        # A second pass, because a quotation's words leave out the buttons that the first marked.
        for at, token in enumerate(self.tokens):
            self.anchor = token.meta.get("anchor", self.anchor)
            if token.type in _CONTAINERS and token.map:
                self.in_container(at, token, token.map[0] + 1)

    def in_paragraph(self, inline: "Token") -> None:
        line = inline.map[0] + 1 if inline.map else 1
        for token in inline.children or ():
            if token.type in ("softbreak", "hardbreak"):
                line += 1
            elif token.type == "wikilink":
                self.links.append(Written(line, token.info))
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
            self.prep += commands
        elif kind.lower() == "play" and commands:
            self.add(fence, "play", line, label, commands)

    def in_container(self, at: int, opening: "Token", line: int) -> None:
        if "ticked" in opening.meta:
            if words := tidy(syntax.plain(self.tokens[at + 2].children)):
                self.add(opening, "thread", line, words)
        elif opening.type == "blockquote_open" and "callout" not in opening.meta:
            words = _WRAPPED.sub(" ", "\n\n".join(filter(None, self.paragraphs(at))))
            if words:
                self.add(opening, "words", line, words)

    def paragraphs(self, at: int) -> Iterator[str]:
        """The paragraphs of the quotation that opens `at`, without callouts, which are the GM's."""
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
                words, callout, _ = f"\n{syntax.plain(token.children)}".partition("\n[!")
                yield words.strip()
                if callout:
                    return
            elif secret is None and token.type == "fence" and not token.meta:  # such as a sign
                yield token.content.strip("\n")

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
        token.meta["button"] = self.buttons[key] = Button(key, kind, line, text, commands, file)


def _is_command(code: str) -> bool:
    """`rest` is a button, but `attack` alone is not: without its arguments it is only prose."""
    verb, _, rest = tidy(code).lower().partition(" ")
    if not (command := COMMANDS.get(verb)) or not command.handler:
        return False
    return bool(rest) or command.usage.partition(" ")[2][:1] in ("", "[")
