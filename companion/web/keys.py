"""The GM's key, and the links that let players and table displays in."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from companion.store import links
from companion.store.folder import stored_key

GM_COOKIE, LINK_COOKIE = "companion_gm", "companion_link"
COOKIE_AGE = 365 * 24 * 60 * 60
DISPLAY = 0  # in place of a hero's id
LINKS_IN_A_BROWSER = 8


class Seat(NamedTuple):
    campaign_id: int
    hero_id: int
    name: str
    key: str
    retired: bool


@cache
def gm_key() -> str:
    return stored_key(settings.DATA_DIR / "gm-key")


def is_gm_key(key: str) -> bool:
    return constant_time_compare(key, gm_key())


def seat(campaign_id: int, hero_id: int) -> Seat | None:
    created, name, retired, revoked = links.facts(campaign_id, hero_id)
    if not created or (hero_id != DISPLAY and not name):
        return None
    place = f"{campaign_id}-{hero_id}"
    proof = salted_hmac("link", f"{place} {created} {revoked}", algorithm="sha256").hexdigest()
    key = f"{place}-{proof[:32]}"
    return Seat(campaign_id, hero_id, name or "Table display", key, bool(retired))


def first_seat(campaign_id: int, hero_id: int) -> Seat | None:
    """For whoever made the hero, unless the GM has revoked that link since."""
    return None if links.facts(campaign_id, hero_id)[-1] else seat(campaign_id, hero_id)


def seat_of(key: str) -> Seat | None:
    place = re.match(r"([0-9]{1,15})-([0-9]{1,15})-", key)
    found = seat(int(place[1]), int(place[2])) if place else None
    return found if found and constant_time_compare(key, found.key) else None


def seats(request: HttpRequest) -> Iterator[Seat]:
    """Those of this browser's links that work now, the last opened first."""
    return filter(None, map(seat_of, _held(request)))


def give(request: HttpRequest, response: HttpResponse, key: str) -> None:
    """A link that does not work is kept too, since an undo or a restore may bring it back."""
    held = ".".join(list(dict.fromkeys([key, *_held(request)]))[:LINKS_IN_A_BROWSER])
    response.set_cookie(LINK_COOKIE, held, COOKIE_AGE, httponly=True, samesite="Lax")


def _held(request: HttpRequest) -> list[str]:
    return re.findall(r"[0-9a-f-]+", request.COOKIES.get(LINK_COOKIE, ""))[:LINKS_IN_A_BROWSER]
