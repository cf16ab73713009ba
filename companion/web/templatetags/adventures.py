"""Notes as Markdown, and portraits."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from companion.adventures import notes, syntax
from companion.models import Sheet

register = template.Library()
register.filter("unlinked", syntax.unlinked)


@register.filter
def markdown(text: str) -> SafeString:
    """A block, so not for the inside of a paragraph."""
    return mark_safe(f'<div class="prose">{notes.html(text)}</div>' if text else "")


def portrait_address(who: Sheet) -> str:
    return reverse("picture", args=[who.campaign_id, who.portrait]) if who.portrait else ""


@register.simple_tag
def portrait(who: Sheet | str) -> str:
    """Of a character or bestiary entry, or from its address. Its width is `--portrait`."""
    address = who if isinstance(who, str) else portrait_address(who)
    return format_html('<img class="portrait" src="{}" alt="">', address) if address else ""
