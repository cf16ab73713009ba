"""An adventure's text as HTML, with its buttons as they stand at this table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from companion.adventures import documents, links, pictures, syntax
from companion.adventures.finder import Button, Written
from companion.adventures.sections import Backlinks
from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.models import Adventure, Showing, Thread, UsedButton
from companion.text.words import loose
from companion.web.templatetags.icons import icon

if TYPE_CHECKING:
    from markdown_it.token import Token

_USED = mark_safe('<span class="used-mark" role="img" aria-label="(used)">✓</span>')


class Script:
    """Only `live` buttons can be pressed. They submit the form in adventures/panel.html."""

    def __init__(self, table: Table, adventure: Adventure, live: bool = False) -> None:
        self.table, self.adventure, self.live = table, adventure, live
        self.campaign_id = table.campaign.pk
        self.document = documents.read(adventure.text)
        self._closing: list[str] = []  # for each quotation or list item that is open
        self._backlinks: Mapping[str, Backlinks] | None = None

    def html(self, tokens: Sequence["Token"]) -> SafeString:
        from markdown_it.renderer import RendererHTML

        rules: dict[str, Callable[[Token], str]] = {
            "blockquote_open": self._quotation,
            "blockquote_close": lambda _: self._closing.pop(),
            "list_item_open": self._item,
            "list_item_close": lambda _: self._closing.pop(),
            "heading_open": self._heading,
            "heading_close": lambda _: self._closing.pop(),
            "code_inline": self._code,
            "fence": self._fence,
            "image": self._picture,
            "wikilink": self._link,
            "link_open": lambda token: format_html(
                '<a href="{}" target="_blank" rel="noreferrer">', token.attrs["href"]
            ),
            "comment": lambda token: format_html('<small class="muted">{}</small>', token.content),
            "front_matter": lambda _: "",
        }
        renderer: Any = RendererHTML()
        renderer.rules |= dict.fromkeys(rules, lambda all, at, *_: rules[all[at].type](all[at]))
        html = renderer.render(tokens, syntax.parser().options, {})
        return mark_safe(f'<div class="prose script">{html}</div>')

    def whole(self, backlinks: Mapping[str, Backlinks]) -> SafeString:
        """All of it, with each heading a place to link to, over a list of what does."""
        self._backlinks = backlinks
        return self.html(self.document.tokens)

    # What the table says of it. A scene that has no link or picture asks for none.

    @cached_property
    def targets(self) -> links.Targets:
        adventure = self.adventure
        return links.Targets(self.table, adventure.pk, adventure.title, self.document.outline)

    @cached_property
    def _keys(self) -> dict[str, str]:
        return pictures.keys(self.campaign_id, self.document.files, self.adventure.pictures)

    @cached_property
    def _used(self) -> set[str]:
        used = UsedButton.objects.filter(adventure=self.adventure.pk or 0)
        return set(used.values_list("key", flat=True))

    @cached_property
    def _done(self) -> dict[str, bool]:
        return {loose(thread.text): thread.done for thread in self.table.fetch(Thread)}

    @cached_property
    def _shown(self) -> Showing | None:
        return showing.now(self.table)

    # A rule for each kind of token.

    def _heading(self, token: "Token") -> str:
        level = max(int(token.tag[1]), 2)
        if not (part := self.document.part(token.meta.get("anchor", ""))):
            self._closing.append("</b></p>")
            return "<p><b>"
        if self._backlinks is None:
            self._closing.append(f"</h{level}>")
            return format_html('<h{} data-line="{}">', level, part.line)
        found = self._backlinks[links.key(part.name)]
        context = {"campaign": self.table.campaign, "found": found}
        listed = render_to_string("adventures/backlinks.html", context) if any(found) else ""
        self._closing.append(f"</h{level}>{listed}")
        return format_html('<h{} id="at-{}">', level, part.anchor)

    def _quotation(self, token: "Token") -> str:
        if callout := token.meta.get("callout"):
            self._closing.append("</details>")
            kind, title = callout
            return format_html(
                '<details class="callout" data-kind="{}">'
                '<summary><span class="eyebrow">{}</span> {}</summary>',
                kind.lower(),
                kind,
                title,
            )
        button = token.meta.get("button")
        self._closing.append(f"</div>{self._show_button(button) if button else ''}</blockquote>")
        return '<blockquote class="aloud"><div>'

    def _item(self, token: "Token") -> str:
        if not (button := token.meta.get("button")):
            self._closing.append("</li>")
            return "<li>"
        pinned = self._done.get(loose(button.text))
        done = token.meta["ticked"] if pinned is None else pinned
        if done:
            pin = ""
        elif pinned is None:
            pin = self._button(button, "btn btn-sm", format_html("{}Pin", icon("flag")))
        else:
            pin = '<span class="chip good">Pinned</span>'
        self._closing.append(f"</div>{pin}</li>")
        what = f"Open again: {button.text}" if done else f"Tick off: {button.text}"
        label = format_html('<span role="img" aria-label="{}">{}</span>', what, "✓" * done)
        box = self._button(button, "tick-box", label, "press" if done else "tick")
        return f'<li class="task{" done" * done}">{box}<div>'

    def _code(self, token: "Token") -> str:
        if button := token.meta.get("button"):
            return self._command(button, "cue", token.content)
        return format_html("<code>{}</code>", token.content)

    def _fence(self, token: "Token") -> str:
        if button := token.meta.get("button"):
            label = format_html("<b>{}</b>{}", button.text or "Play", _lines(button.commands))
            return self._command(button, "cue cue-block", label) + self._forecast(button)
        if "prep" in token.meta:
            return format_html(
                '<details class="callout"><summary class="eyebrow">Prep</summary>{}</details>',
                _lines(token.meta["prep"]),
            )
        return format_html("<pre><code>{}</code></pre>", token.content)

    def _picture(self, token: "Token") -> str:
        button = token.meta["button"]
        if not (key := self._keys.get(button.file)):
            return format_html(
                '<span class="missing">Missing picture: {}</span>', button.file[:200]
            )
        return format_html(
            '<span class="figure"><img src="{}" alt="{}" loading="lazy">{}</span>',
            reverse("picture", args=[self.campaign_id, key]),
            button.text or "A picture",
            self._show_button(button, key),
        )

    def _link(self, token: "Token") -> str:
        if not self.targets.find(token.info):
            return format_html('<span class="missing">{}</span>', token.content)
        query = {"adventure": self.adventure.pk or "", "name": token.info}
        address = reverse("adventure-peek", args=[self.campaign_id], query=query)
        return format_html('<a href="{}" data-peek>{}</a>', address, token.content)

    def _forecast(self, block: Button) -> str:
        """A link for a block that brings on enemies."""
        lines = [command.text for command in block.commands]
        verbs = {line.partition(" ")[0].lower() for line in lines}
        if not verbs & {"add", "encounter"}:
            return ""
        query = {"commands": "\n".join(lines)}
        address = reverse("forecast-block", args=[self.campaign_id], query=query)
        if self.live:
            button = '<button type="button" class="btn btn-sm" data-panel="{}">Forecast it</button>'
            return format_html(f"<p>{button}</p>", address)
        return format_html('<p><a href="{}">Forecast it</a></p>', address)

    # Buttons.

    def _command(self, button: Button, style: str, label: str) -> SafeString:
        used = button.key in self._used
        mark = _USED if used else icon("caret-right-fill")
        return self._button(
            button, style + " used" * used, format_html("{}<span>{}</span>", mark, label)
        )

    def _show_button(self, button: Button, picture: str = "") -> SafeString:
        if self._shown and (self._shown.text, self._shown.picture) == (button.text, picture):
            label = format_html("{}Take down", icon("tv"))
            return self._button(button, "btn btn-sm btn-primary", label, "take_down")
        used = button.key in self._used
        return self._button(
            button, "btn btn-sm", format_html("{}Show", _USED if used else icon("tv"))
        )

    def _button(self, button: Button, style: str, label: str, name: str = "press") -> SafeString:
        if not self.live:
            return format_html('<span class="{} inert">{}</span>', style, label)
        return format_html(
            '<button class="{}" form="script-form" name="{}" value="{} {}">{}</button>',
            style,
            name,
            self.adventure.pk,
            button.key,
            label,
        )


def _lines(commands: Iterable[Written]) -> SafeString:
    return format_html_join("", '<code class="d-block">{}</code>', ((c.text,) for c in commands))
