"""The laptop's addresses, for the choice on the Players page."""

from typing import Any

from django import template
from django.conf import settings

from companion.web import lan

register = template.Library()


@register.simple_tag
def lan_addresses() -> list[dict[str, Any]]:
    return [
        {"origin": origin, "adapter": adapter, "chosen": origin == settings.LAN_ORIGIN}
        for origin, adapter in lan.origins().items()
    ]
