"""The large cards of beats and moments; moments.css draws them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from companion.cards import Card

register = template.Library()

_BACK = mark_safe('<span class="leaf back" role="img" aria-label="Face-down card"></span>')


@register.filter
def leaf(card: Card | None) -> SafeString:
    """No card gives a card's back."""
    if card is None:
        return _BACK
    return format_html(
        '<span class="leaf {0}" role="img" aria-label="{1}"><b>{2}</b><b>{2}</b></span>',
        card.suit.word,
        card.spoken,
        card.label,
    )


@register.filter
def turning(card: Card | None) -> SafeString:
    """It turns face-up as it comes onto the page."""
    return format_html('<span class="turning">{}{}</span>', _BACK, leaf(card)) if card else _BACK


@register.filter
def torn(card: Card | None, depth: int) -> SafeString:
    """In three pieces: what is still whole, and each side of the tear."""
    pieces = format_html(
        '<i>{0}</i><i aria-hidden="true">{0}</i><i aria-hidden="true">{0}</i>', leaf(card)
    )
    return format_html('<span class="torn tear-{}">{}</span>', int(depth), pieces)
