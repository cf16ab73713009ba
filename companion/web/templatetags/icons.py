"""Bootstrap Icons, inlined so that they take the text's colour and cost no request."""

import re
from functools import cache

from django import template
from django.utils.safestring import SafeString, mark_safe

from companion import STATIC

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """`{% icon "gear" %}`, for a file in static/vendor/bootstrap-icons/."""
    svg = (STATIC / "vendor" / "bootstrap-icons" / f"{name}.svg").read_text(encoding="utf-8")
    shapes = re.sub(r"</?svg[^>]*>|\n\s*", "", svg)
    return mark_safe(f'<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">{shapes}</svg>')
