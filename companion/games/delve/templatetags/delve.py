"""Delve's pictures and signs, which are symbols in two SVG files."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from ..rules.cards import Card, Pay

register = template.Library()
register.filter("minus", lambda number, less: number - less)


@register.simple_tag
def art(name: str) -> SafeString:
    return _symbol("dv-art", "delve/art.svg", name)


@register.simple_tag
def mark(name: str) -> SafeString:
    return _symbol("icon", "delve/marks.svg", name)


@register.simple_tag
def badge(name: str, amount: int | None = None) -> SafeString:
    """A sign and its number, which a screen reader says as "3 strength"."""
    return format_html(
        '<span class="dv-badge dv-{0}" title="{1} {0}">{2}{1}'
        '<span class="visually-hidden"> {0}</span></span>',
        name,
        "" if amount is None or name == Pay.LOCK else amount,
        mark(name),
    )


@register.filter
def gives(card: Card) -> str:
    """What the card adds to each sort of payment, for delve.js to sum: "energy:1 lock:0 …"."""
    return " ".join(f"{pay}:{card.gives[pay]}" for pay in Pay)


def _symbol(classes: str, file: str, name: str) -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', classes, static(file), name
    )
