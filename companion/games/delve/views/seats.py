"""Whose match it is: the host's by who they are, the guest's by a key in their device's cookie."""

import re
from secrets import compare_digest

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from companion.web.access import hero_owners, visitor

from ..models import Match

DEVICE_COOKIE = "companion_delve_device"


def find(request: HttpRequest, pk: int, side: str) -> Match:
    match = get_object_or_404(Match, pk=pk)
    if side != side_of(request, match):
        raise Http404
    return match


def side_of(request: HttpRequest, match: Match) -> str | None:
    """One side at most, so that no browser can read both hands."""
    if match.owner == visitor(request).owner:
        return "host"
    if same_key(match.guest, device(request)):
        return "guest"
    return "host" if kept_by(request).filter(pk=match.pk).exists() else None


def kept_by(request: HttpRequest) -> QuerySet[Match]:
    """One's own matches. The GM also keeps a deleted hero's, until an undo brings the hero back."""
    if visitor(request).is_gm:
        return Match.objects.exclude(owner__in=hero_owners())
    return Match.objects.filter(owner=visitor(request).owner)


def listed_for(request: HttpRequest) -> QuerySet[Match]:
    """Those that they keep, and those in which this device is the guest."""
    joined = Match.objects.filter(guest=device(request)).exclude(guest="")
    return kept_by(request) | joined


def device(request: HttpRequest) -> str:
    return as_key(request.COOKIES.get(DEVICE_COOKIE, ""))


def as_key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]{32}", text) else ""


def same_key(kept: str, offered: str) -> bool:
    return bool(kept) and offered.isascii() and compare_digest(kept, offered)
