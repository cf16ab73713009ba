"""Numbers and sentences as pages show them."""

import re
import secrets

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from companion.cards import RANK_LABELS, parse_suit
from companion.rules.amounts import show_amount, show_amounts
from companion.rules.odds import percent

register = template.Library()
register.filter("halves", show_amount)
register.filter("amounts", show_amounts)
register.filter("percent", percent)


@register.filter
def rank(number: int) -> str:
    return RANK_LABELS[number]


@register.filter
def suited(text: object) -> SafeString:
    """Escaped text, with each card and amount in the colour of its suit."""

    def colour(found: re.Match[str]) -> str:
        return f'<span class="suited {parse_suit(found[1]).word}">{found[0]}</span>'

    return mark_safe(re.sub(r"(?:[0-9½]+ ?|\b[JQKA])?([♠♦♣♥])", colour, escape(text)))


@register.simple_tag(takes_context=True)
def post_token(context: template.Context) -> SafeString:
    """For every form that posts: the CSRF token, and the request id."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        context["csrf_token"],
        secrets.token_urlsafe(9),
    )
