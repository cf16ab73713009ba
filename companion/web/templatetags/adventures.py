"""Notes as Markdown, links, and portraits."""

import html
import re

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from companion.adventures import notes
from companion.models import Sheet
from companion.text.links import WIKILINK, unlinked
from companion.web.templatetags.text import suited

register = template.Library()
register.filter("unlinked", unlinked)
_TEXT = re.compile(r"(?s)<(a|code)\b.*?</\1>|<[^>]*>|([^<]+)")


@register.filter
def markdown(text: str, campaign_id: int | None = None) -> SafeString:
    """A block, so not for the inside of a paragraph."""
    block = with_links(notes.html(text), campaign_id) if text else ""
    return mark_safe(block and f'<div class="prose">{block}</div>')


@register.filter
def linked(text: str, campaign_id: int | None) -> SafeString:
    """As `suited`, with its links."""
    return with_links(suited(text), campaign_id)


@register.filter
def with_links(markup: str, campaign_id: int | None) -> SafeString:
    """With no campaign, as for players, a link is only its words. Where it leads is found when
    it is followed."""

    def link(found: re.Match[str]) -> str:
        words = found[3] or found[2]
        if not campaign_id:
            return words
        address = reverse(
            "adventure-peek", args=[campaign_id], query={"name": html.unescape(found[2])}
        )
        return f'<a href="{address}" data-peek>{words}</a>'

    if "[[" in markup:
        markup = _TEXT.sub(lambda part: WIKILINK.sub(link, part[2]) if part[2] else part[0], markup)
    return mark_safe(markup)


def portrait_address(who: Sheet) -> str:
    return reverse("picture", args=[who.campaign_id, who.portrait]) if who.portrait else ""


@register.simple_tag
def portrait(who: Sheet | str) -> str:
    """Of a character or bestiary entry, or from its address. Its width is `--portrait`."""
    address = who if isinstance(who, str) else portrait_address(who)
    return format_html('<img class="portrait" src="{}" alt="">', address) if address else ""
