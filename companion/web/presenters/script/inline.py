"""What is within a paragraph, as HTML."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

from django.urls import reverse

from companion import limits
from companion.adventures import documents, links, notes, pictures, problems, syntax
from companion.adventures.syntax import markup
from companion.engine.table import Table
from companion.models import Adventure
from companion.web.presenters.script.controls import Controls

if TYPE_CHECKING:
    from markdown_it.token import Token

_SIMPLE = {"softbreak": "<br>\n", "hardbreak": "<br>\n", "space": " ", "tag": ""}


class Page:
    """What a note shares with those that it embeds."""

    def __init__(self, table: Table, live: bool, folded: bool) -> None:
        self.table, self.live, self.folded = table, live, folded
        self.names, self.library = links.Names(table), pictures.Library(table.campaign.pk)
        self.peek = reverse("adventure-peek", args=[table.campaign.pk])
        self.embeds_left, self.text_left = limits.EMBEDS, limits.ADVENTURE
        self._documents: dict[int, documents.Document] = {}

    def document(self, note: Adventure) -> documents.Document:
        """Read once, however many times it is embedded."""
        if note.pk not in self._documents:
            self.text_left -= len(note.text) * bool(self._documents) // 2
            read = documents.or_empty if self._documents else documents.of
            self._documents[note.pk] = read(note)
        return self._documents[note.pk]


class Inline:
    def __init__(self, page: Page, adventure: Adventure, secret: bool) -> None:
        self.page, self.adventure, self.secret = page, adventure, secret
        self.document = page.document(adventure)
        self.origin = links.origin(adventure, self.document)
        self.controls = Controls(page.table, adventure.pk or 0, page.live)
        self._reads = cache(partial(problems.reads, page.table, adventure))
        self.footnotes: dict[str, int] = {}  # those referred to so far, with their numbers

    def inline(self, tokens: Sequence["Token"] | None) -> str:
        return markup.sanitized(list(tokens or ()), [self._one(token) for token in tokens or ()])

    def _one(self, token: "Token") -> str:
        if token.type in _SIMPLE:
            return _SIMPLE[token.type]
        if rule := getattr(self, f"_{token.type}", None):
            return str(rule(token))
        return (
            f"<{'/' * (token.nesting < 0)}{token.tag}>" if token.nesting else escape(token.content)
        )

    @cached_property
    def _keys(self) -> dict[str, str]:
        return self.page.library.keys(self.document.files, self.adventure.pictures)

    # A rule for each kind of token that is more than a pair of tags, named after it.

    def _code_inline(self, token: "Token") -> str:
        button = token.meta.get("button")
        if button and (not button.doubtful or self._reads(button.commands[0].text)):
            return self.controls.cue(button, "cue", token.content)
        return f"<code>{escape(token.content)}</code>"

    def _comment(self, token: "Token") -> str:
        return f'<small class="muted unshown">{escape(syntax.bare(token.content))}</small>'

    def _footnote(self, token: "Token") -> str:
        number = self.footnotes.setdefault(token.content.lower(), len(self.footnotes) + 1)
        return f'<sup class="unshown">{number}</sup>'

    def _link_open(self, token: "Token") -> str:
        return f'<a href="{escape(str(token.attrs["href"]))}" target="_blank" rel="noreferrer">'

    def _wikilink(self, token: "Token") -> str:
        words = self.inline(token.children) if token.children else escape(token.content)
        if not token.info or not words:
            return words
        if self.page.names.find(token.info, self.origin):
            return f'<a href="{self.address(token.info)}" data-peek>{words}</a>'
        if links.is_attachment(token.info):
            return f'<span class="missing">{words}</span>'
        address = f'href="{self.address(token.info)}" title="Start this note"'
        return f'<a class="missing" {address} data-peek>{words}</a>'

    def address(self, name: str) -> str:
        return f"{self.page.peek}?adventure={self.adventure.pk or ''}&amp;name={quote(name)}"

    def _image(self, token: "Token") -> str:
        button = token.meta["button"]
        if not (key := self._keys.get(button.file)):
            what = "A picture on the web" if notes.leads_outside(button.file) else "Missing picture"
            name = button.text or button.file.rpartition("/")[2][:200]
            return f'<span class="missing unshown">{what}: {escape(name)}</span>'
        source = reverse("picture", args=[self.page.table.campaign.pk, key])
        image = f'<img src="{source}" alt="{escape(button.text or "A picture")}" loading="lazy">'
        show = "" if self.secret or button.secret else self.controls.show(button, key)
        return f'<span class="figure">{image}{show}</span>'
