"""Cards and suits as HTML; cards.css draws them."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from companion.cards import Card, Suit, parse_card

register = template.Library()
register.filter("card", parse_card)


@register.filter
@cache
def playing_card(card: Card | None, classes: str = "") -> SafeString:
    """`{{ card|playing_card:"pc-lg" }}`. No card gives an empty place for one."""
    if card is None:
        return format_html('<span class="pc pc-none {}"></span>', classes)
    return format_html(
        '<span class="pc {} {}" role="img" aria-label="{}">{}</span>',
        card.suit.word,
        classes,
        card.spoken,
        card.label,
    )


@register.simple_tag
def card_back(classes: str = "", rank: str = "") -> SafeString:
    name = f"Face-down {rank or 'card'}"
    return format_html(
        '<span class="pc pc-back {}" role="img" aria-label="{}">{}</span>', classes, name, rank
    )


@register.filter
@cache
def pip(suit: Suit) -> SafeString:
    return format_html('<span class="pip {0}" role="img" aria-label="{0}"></span>', suit.word)
