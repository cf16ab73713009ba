"""A note's buttons. Only live ones can be pressed: they submit the GM screen's `script-form`."""

from collections.abc import Iterable
from functools import cached_property

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from companion.adventures.finder import Button, Written
from companion.adventures.random_tables import RandomTable
from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.models import Showing, Thread, UsedButton
from companion.text.words import loose
from companion.web.templatetags.icons import icon

_USED = mark_safe('<span class="used-mark" role="img" aria-label="(used)">✓</span>')


class Controls:
    def __init__(self, table: Table, adventure_id: int, live: bool) -> None:
        self.table, self.adventure_id, self.live = table, adventure_id, live

    def cue(self, button: Button, style: str, label: str) -> SafeString:
        used = button.key in self._used
        mark = _USED if used else icon("caret-right-fill")
        label = format_html("{}<span>{}</span>", mark, label)
        return self._button(button, style + " used" * used, label)

    def block(self, button: Button) -> str:
        label = format_html("<b>{}</b>{}", button.text or "Play", lines(button.commands))
        return self.cue(button, "cue cue-block", label) + self._forecast(button)

    def show(self, button: Button, picture: str = "") -> SafeString:
        if self._shown and (self._shown.text, self._shown.picture) == (button.text, picture):
            label = format_html("{}Take down", icon("tv"))
            return self._button(button, "btn btn-sm btn-primary", label, "take_down")
        label = format_html("{}Show", _USED if button.key in self._used else icon("tv"))
        return self._button(button, "btn btn-sm", label)

    def show_paragraph(self, button: Button) -> SafeString:
        """Out of sight until the paragraph is pointed at."""
        if self._shown and self._shown.text == button.text:
            return self.show(button)
        label = format_html(
            '<span role="img" aria-label="Show this paragraph">{}</span>', icon("tv")
        )
        return self._button(button, "btn btn-sm on-hover", label)

    def draw(self, table: RandomTable) -> SafeString:
        if not self.live:
            return format_html('<small class="muted">{}</small>', "You can draw from this in play.")
        label = format_html("{}Draw", icon("suit-spade-fill"))
        return self._button(Button(table.key, "draw", table.line), "btn btn-sm", label)

    def task(self, button: Button, ticked: bool) -> tuple[str, str]:
        """What comes before its words, and what after."""
        pinned = self._done.get(loose(button.typed), self._done.get(loose(button.text)))
        done = ticked if pinned is None else pinned
        if done:
            pin = ""
        elif pinned is None:
            pin = self._button(button, "btn btn-sm", format_html("{}Pin", icon("flag")))
        else:
            pin = '<span class="chip good">Pinned</span>'
        what = f"Open again: {button.text}" if done else f"Tick off: {button.text}"
        label = format_html('<span role="img" aria-label="{}">{}</span>', what, "✓" * done)
        box = self._button(button, "tick-box", label, "press" if done else "tick")
        return f'<li class="task{" done" * done}">{box}<div>', f"</div>{pin}</li>"

    # What the table says of them. A text that has no such button asks nothing.

    @cached_property
    def _used(self) -> set[str]:
        used = UsedButton.objects.filter(adventure=self.adventure_id)
        return set(used.values_list("key", flat=True))

    @cached_property
    def _done(self) -> dict[str, bool]:
        return {loose(thread.text): thread.done for thread in self.table.fetch(Thread)}

    @cached_property
    def _shown(self) -> Showing | None:
        return showing.now(self.table)

    def _forecast(self, block: Button) -> str:
        """A link for a block that brings on enemies."""
        typed = [command.text for command in block.commands]
        verbs = {line.partition(" ")[0].lower() for line in typed}
        if not verbs & {"add", "encounter"}:
            return ""
        query = {"commands": "\n".join(typed)}
        address = reverse("forecast-block", args=[self.table.campaign.pk], query=query)
        if self.live:
            button = '<button type="button" class="btn btn-sm" data-panel="{}">Forecast it</button>'
            return format_html(f"<p>{button}</p>", address)
        return format_html('<p><a href="{}">Forecast it</a></p>', address)

    def _button(self, button: Button, style: str, label: str, name: str = "press") -> SafeString:
        if not self.live:
            return format_html('<span class="{} inert">{}</span>', style, label)
        return format_html(
            '<button class="{}" form="script-form" name="{}" value="{} {}">{}</button>',
            style,
            name,
            self.adventure_id,
            button.key,
            label,
        )


def lines(commands: Iterable[Written]) -> SafeString:
    return format_html_join("", '<code class="d-block">{}</code>', ((c.text,) for c in commands))
