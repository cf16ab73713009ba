"""Whose match it is: the host's by who they are, the guest's by a key in their device's cookie."""

from secrets import compare_digest

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from companion.web.access import visitor

from ..models import Match

DEVICE_COOKIE = "companion_delve_device"


def find(request: HttpRequest, pk: int, side: str) -> Match:
    match = get_object_or_404(Match, pk=pk)
    if side == "host" and match.owner == visitor(request).owner:
        return match
    if side == "guest" and same_key(match.guest, request.COOKIES.get(DEVICE_COOKIE, "")):
        return match
    raise Http404


def same_key(kept: str, offered: str) -> bool:
    return bool(kept) and offered.isascii() and compare_digest(kept, offered)
