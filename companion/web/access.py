"""Who is asking, and whether this route lets them in. Routes are GM only by default."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from companion.models import Character
from companion.web import guests, keys
from companion.web.errors import forbidden
from companion.web.htmx import is_htmx

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
_SEAT = ("campaign_id", "hero_id")


class Role(Enum):
    GM = "gm"
    PLAYER = "player"
    DISPLAY = "display"
    GUEST = "guest"  # who has been invited to make a hero
    STRANGER = "stranger"


@dataclass(frozen=True)
class Visitor:
    role: Role
    name: str = ""
    campaign_id: int | None = None
    hero_id: int | None = None
    retired: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def owner(self) -> str:
        """What a saved game is filed under."""
        return f"hero:{self.hero_id}" if self.role is Role.PLAYER else self.role.value


GM = Visitor(Role.GM, "GM")
STRANGER = Visitor(Role.STRANGER)


def hero_owners() -> dict[str, str]:
    """Each hero's name, by their `owner`. A deleted hero is not among them."""
    heroes = Character.objects.filter(kind=Character.HERO).values_list("pk", "name")
    return {Visitor(Role.PLAYER, hero_id=pk).owner: name for pk, name in heroes}


def open_to(*roles: Role) -> Callable[[View], View]:
    """Let these roles use a view, besides the GM."""

    def declare(view: View) -> View:
        view.open_to = frozenset(roles)  # type: ignore[attr-defined]
        return view

    return declare


def visitor(request: HttpRequest) -> Visitor:
    """Templates have the same as `request.visitor`."""
    return getattr(request, "visitor", STRANGER)


def identify(request: HttpRequest) -> Visitor:
    """By cookie alone: the address that a request comes from proves nothing."""
    if not settings.LAN or keys.is_gm_key(request.COOKIES.get(keys.GM_COOKIE, "")):
        return GM
    return next(map(_seated, keys.seats(request)), STRANGER)


def _seated(seat: keys.Seat) -> Visitor:
    role = Role.PLAYER if seat.hero_id else Role.DISPLAY
    return Visitor(role, seat.name, seat.campaign_id, seat.hero_id or None, seat.retired)


class Gate(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.visitor = identify(request)  # type: ignore[attr-defined]

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, route: dict[str, Any]
    ) -> HttpResponse | None:
        if _admitted(visitor(request), view, route):
            return None
        for other in _everyone_in(request):
            if _admitted(other, view, route):
                request.visitor = other  # type: ignore[attr-defined]
                return None
        if _hero_is_gone(route) and not is_htmx(request) and any(_everyone_in(request)):
            return redirect("home")  # which leads to whoever else they are
        return forbidden(request)


def _hero_is_gone(route: dict[str, Any]) -> bool:
    return "hero_id" in route and not keys.seat(route["campaign_id"], route["hero_id"])


def _everyone_in(request: HttpRequest) -> Iterator[Visitor]:
    """A browser may hold several links, and an invitation."""
    yield from map(_seated, keys.seats(request))
    if guest := guests.of(request):
        yield Visitor(Role.GUEST, campaign_id=guest.campaign_id)


def _admitted(asking: Visitor, view: Any, route: dict[str, Any]) -> bool:
    """A link is good for its own campaign and its own hero, whatever the view goes on to do.
    Of a campaign's pages, a retired hero's link opens only that hero's."""
    if asking.retired and "campaign_id" in route and "hero_id" not in route:
        return False
    own = all(route.get(name) in (None, getattr(asking, name)) for name in _SEAT)
    return asking.is_gm or (own and asking.role in getattr(view, "open_to", ()))
