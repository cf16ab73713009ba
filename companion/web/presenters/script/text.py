"""A note's paragraphs, quotations, callouts and embedded notes, as HTML."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from companion import limits
from companion.adventures import finder, links, syntax
from companion.adventures.backlinks import Backlinks
from companion.adventures.syntax import markup
from companion.engine.table import Table
from companion.models import Adventure
from companion.web.presenters.script.controls import lines
from companion.web.presenters.script.inline import Inline, Page

if TYPE_CHECKING:
    from markdown_it.token import Token

_FOLDED = ("secret", "spoiler", "gm", "dm")  # kinds of callout, even on a page for reading


class Script(Inline):
    """With `folded`, a callout is open only if it has a `+`."""

    def __init__(
        self,
        table: Table,
        adventure: Adventure,
        live: bool = False,
        folded: bool = False,
        within: "Script | None" = None,
    ) -> None:
        page = within.page if within else Page(table, live, folded)
        super().__init__(page, adventure, secret=bool(within and within.secret))
        self._places: tuple[links.Place, ...] = within._places if within else ()
        self._backlinks: Mapping[str, Backlinks] | None = None
        self._showable = self.document.paragraphs if page.live else {}

    def html(self, tokens: Sequence["Token"]) -> SafeString:
        self.footnotes = {}
        return mark_safe(f'<div class="prose script">{self._blocks(tokens)}{self._notes()}</div>')

    def added(self, tokens: Sequence["Token"], anchor: str) -> list[dict[str, str]]:
        """The lines from the table that belong with this part of the note."""
        anchors = {anchor, *(token.meta.get("anchor") for token in tokens)} - {None}
        return [
            line
            for line in self.adventure.added
            if (line["anchor"] if self.document.part(line["anchor"]) else "") in anchors
        ]

    def whole(self, backlinks: Mapping[str, Backlinks]) -> SafeString:
        """All of it, with each heading a place to link to, over a list of what does."""
        self._backlinks = backlinks
        return self.html(self.document.tokens)

    def at(self, heading: str) -> Sequence["Token"]:
        """What a link's heading or `^block` names, or else all of it."""
        if heading.startswith("^"):
            return self.document.block(heading[1:]) or self.document.tokens
        part = self.document.heading(heading) if heading else None
        return self.document.section(part) if part else self.document.tokens

    def _blocks(self, tokens: Sequence["Token"]) -> str:
        html, closing, skipping = [], list[tuple[str, bool]](), None
        for at, token in enumerate(tokens):
            if skipping is not None:
                skipping = None if token.level == skipping else skipping
            elif token.type == "footnote_reference_open":  # it goes under the text that has it
                skipping = token.level
            elif token.nesting > 0:
                opening, ending = self._pair(token, tokens[at + 1])
                html.append(opening)
                closing.append((ending, self.secret))
                self.secret = self.secret or finder.is_secret(token)
            elif token.nesting < 0:
                ending, self.secret = closing.pop()
                html.append(ending)
            elif token.type == "inline":
                html.append(self.inline(token.children))
            else:
                html.append(self._leaf(token))
        return "".join(html)

    def _notes(self) -> str:
        """The footnotes that were referred to, of which one may refer to another."""
        secret, self.secret, items = self.secret, True, list[str]()
        while len(items) < len(self.footnotes):
            for label in list(self.footnotes)[len(items) :]:
                text = self.document.footnotes.get(label)
                items.append(f"<li>{self._blocks(text) if text else escape(label)}</li>")
        self.secret = secret
        return f'<ol class="footnotes unshown">{"".join(items)}</ol>' if items else ""

    # Blocks that hold others. Each rule gives what comes before those, and what after.

    def _pair(self, token: "Token", first: "Token") -> tuple[str, str]:
        if token.type == "paragraph_open":
            return self._paragraph(token, first.children or [])
        if token.type == "heading_open":
            return self._heading(token)
        if token.type == "callout_open" and not token.meta["aloud"]:
            return self._callout(token)
        if token.type in ("blockquote_open", "callout_open"):
            return self._quotation(token)
        if "ticked" in token.meta and "button" in token.meta:
            return self.controls.task(token.meta["button"], token.meta["ticked"])
        if drawn := token.meta.get("table"):
            return f'<div class="random">{self.controls.draw(drawn)}<table>', "</table></div>\n"
        given = "".join(f' {name}="{value}"' for name, value in token.attrs.items())
        return f"<{token.tag}{given}>", f"</{token.tag}>\n"

    def _paragraph(self, token: "Token", inside: list["Token"]) -> tuple[str, str]:
        has_blocks = markup.has_blocks(inside) or any(each.type == "embed" for each in inside)
        opening, ending = ('<div class="blocks">', "</div>\n") if has_blocks else ("<p>", "</p>\n")
        if token.hidden:  # in a tight list
            opening, ending = "", "\n"
        if self._showable and not self.secret and (button := token.meta.get("button")):
            show = self.controls.show_paragraph(button)
            return f'<div class="showable">{opening}', f"{ending}{show}</div>"
        return opening, ending

    def _heading(self, token: "Token") -> tuple[str, str]:
        tag = f"h{max(int(token.tag[1]), 2)}"
        if self._places or not (part := self.document.part(token.meta.get("anchor", ""))):
            return '<p class="subhead">', "</p>"
        if self._backlinks is None:
            return f'<{tag} data-line="{part.line}">', f"</{tag}>"
        found = self._backlinks[part.anchor]
        context = {
            "campaign": self.page.table.campaign,
            "found": found,
            "adventure": self.adventure,
        }
        listed = render_to_string("adventures/backlinks.html", context) if any(found) else ""
        return f'<{tag} id="at-{escape(part.anchor)}">', f"</{tag}>{listed}"

    def _callout(self, token: "Token") -> tuple[str, str]:
        is_open = token.markup == "+" or not (
            token.markup or self.page.folded or token.info in _FOLDED
        )
        kind = escape(token.info)
        opening = f'<details class="callout unshown" data-kind="{kind}"{" open" * is_open}>'
        return f'{opening}<summary><span class="eyebrow">{kind}</span> ', "</details>"

    def _quotation(self, token: "Token") -> tuple[str, str]:
        if "is_callout" in token.meta:
            return "", ""
        button = None if self.secret else token.meta.get("button")
        if not button and token.type == "blockquote_open":
            return "<blockquote>", "</blockquote>"
        ending = f"</div>{self.controls.show(button) if button else ''}</blockquote>"
        title = '<p class="subhead">' if token.type == "callout_open" else ""
        return f'<blockquote class="aloud"><div>{title}', ending

    # Blocks that hold none.

    def _leaf(self, token: "Token") -> str:
        if token.type == "callout_body":
            return "</p>" if token.meta["aloud"] else "</summary>"
        if token.type == "front_matter":
            is_unwanted = self.page.folded or self._places
            return "" if is_unwanted else self._code("Properties", token)
        if token.type != "fence":
            return "<hr>\n"
        if button := token.meta.get("button"):
            return self.controls.block(button)
        if "prep" in token.meta:
            return "" if self.page.folded else _box("Prep", lines(token.meta["prep"]))
        if finder.is_sign(token):
            return f"<pre><code>{escape(token.content)}</code></pre>\n"
        return self._code(token.info.split()[0], token)

    def _code(self, kind: str, block: "Token") -> str:
        """Another tool's, which is folded unless the note has nothing else to read."""
        if not block.content.strip():
            return ""
        name = re.search(r"(?m)^(?:title|name): *(.{1,80})", block.content)
        label = f"{kind} · {syntax.bare(name[1])}" if name and block.type == "fence" else kind
        is_all = not any(each.type == "paragraph_open" for each in self.document.tokens[:200])
        return _box(label, f"<pre><code>{escape(block.content)}</code></pre>", is_all)

    def _embed(self, token: "Token") -> str:
        """It is a link where it would go round in a circle, or past a limit."""
        page, place = self.page, self.page.names.find(token.info, self.origin)
        deep = len(self._places) >= limits.EMBED_DEPTH or place in self._places
        if not isinstance(place, links.Place) or deep or min(page.embeds_left, page.text_left) <= 0:
            return self._wikilink(token)
        is_own = place.adventure_id == self.origin.pk
        note = self.adventure if is_own else page.table.get(Adventure, place.adventure_id)
        if (is_own and not place.heading) or not page.document(note).tokens:
            return self._wikilink(token)
        inner = Script(page.table, note, within=self)
        inner._places, tokens = (*self._places, place), inner.at(place.heading)
        if place.heading and tokens is inner.document.tokens:
            return self._wikilink(token)
        page.embeds_left -= 1
        page.text_left -= sum(len(each.content) for each in tokens)
        source = f'<a class="source unshown" href="{self.address(token.info)}" data-peek>'
        text = inner._blocks(tokens) + inner._notes()
        return f'<div class="embed">{source}{escape(token.content)}</a>{text}</div>'


def _box(label: str, html: str, is_open: bool = False) -> str:
    summary = f'<summary class="eyebrow">{escape(label)}</summary>'
    return f'<details class="callout unshown"{" open" * is_open}>{summary}{html}</details>\n'
