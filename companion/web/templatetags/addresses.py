"""Addresses: the laptop's, for the choice on the Players page, and those of routes."""

from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from companion.web import lan

register = template.Library()


@register.simple_tag
def lan_addresses() -> list[dict[str, Any]]:
    return [
        {"origin": origin, "adapter": adapter, "chosen": origin == settings.LAN_ORIGIN}
        for origin, adapter in lan.origins().items()
    ]


@register.simple_tag
@lru_cache(maxsize=1024)
def route(name: str, *values: int) -> str:
    """As `url`, for the GM screen, which asks for the same few at every action."""
    return reverse(name, args=values)
