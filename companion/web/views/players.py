"""The table display and the players' phones. Everything shown here has been through the filter."""

import threading
import zlib
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_POST, require_safe

from companion.commands import phone as phone_commands
from companion.engine import flow
from companion.engine.table import Table
from companion.errors import Refused
from companion.store import actions, tables, undo, versions
from companion.store.transactions import reading
from companion.web import keys
from companion.web.access import Role, open_to
from companion.web.errors import refusal
from companion.web.presenters import players
from companion.web.presenters.players import hero_story
from companion.web.views.common import find_hero, number, request_id

_VERSION = "data-version"
_filtering = threading.Lock()  # phones poll together, and one of them can do the work for all


@open_to(Role.PLAYER, Role.DISPLAY)
@require_safe
def display(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _show(request, "players/display.html", campaign_id, None)


@open_to(Role.PLAYER)
@require_safe
def phone(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    return _show(request, "players/phone.html", campaign_id, hero_id)


@open_to(Role.PLAYER)
@require_POST
def act(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    line, step = " ".join(request.POST.getlist("line")), number(request.POST.get("step"))

    def move(table: Table) -> None:
        hero = find_hero(table, hero_id)
        phone_commands.run(table, hero, line, step)
        flow.play_on(table)  # so that the notice is the newest line
        undo.tell_of_lost_redo(table, hero)

    try:
        actions.perform(campaign_id, move, request_id(request))
    except Refused as reason:
        return refusal(reason)
    return HttpResponse(_live(campaign_id, hero_id)[1])


def _show(
    request: HttpRequest, template: str, campaign_id: int, hero_id: int | None
) -> HttpResponse:
    version, html = _live(campaign_id, hero_id)
    if "version" not in request.GET:
        seats = sorted(seat for seat in keys.seats(request) if seat.hero_id)
        # Until its script knows how far the four cards have been turned, a page shows nothing.
        context: dict[str, object] = {"live": html, "seats": seats}
        context["veiled"] = ' data-tells="' in html
        if hero_id:  # It is worked out once as the page opens, and not with every action.
            table = tables.load(campaign_id)
            hero = find_hero(table, hero_id)
            context["previously"] = not hero.retired and hero_story.previously(table, hero)
            context["story"] = reverse("hero-story", args=[campaign_id, hero_id])
        return render(request, template, context)
    return HttpResponse(status=204) if request.GET["version"] == version else HttpResponse(html)


def _live(campaign_id: int, hero_id: int | None) -> tuple[str, SafeString]:
    state = versions.cache_key(campaign_id)
    with _filtering:
        return _rendered(campaign_id, state, hero_id)


@lru_cache(maxsize=32)
def _rendered(campaign_id: int, state: object, hero_id: int | None) -> tuple[str, SafeString]:
    """Its version is a digest of the page, so what players cannot see does not even tick it."""
    view = _view(campaign_id, state)
    context = {"campaign_id": campaign_id, "hero_id": hero_id}
    shared = context | {"view": view._replace(own={})}
    if hero_id is None:
        html = render_to_string("players/display_live.html", shared)
        html += view.reel.html(lambda beat: True, view.waiting)
    elif hero_id in view.own:
        html = render_to_string("players/phone_live.html", shared | {"own": view.own[hero_id]})
        html += view.reel.html(lambda beat: hero_id in beat.heroes)
    else:
        own = _retired(campaign_id, hero_id)
        html = render_to_string("players/retired_live.html", context | {"own": own})
    version = f"{zlib.crc32(html.encode()):x}"
    return version, mark_safe(html.replace(_VERSION, f'{_VERSION}="{version}"', 1))


@lru_cache(maxsize=4)
def _view(campaign_id: int, state: object) -> players.View:
    with reading():
        return players.view(tables.load(campaign_id))


def _retired(campaign_id: int, hero_id: int) -> players.retired.Retired:
    with reading():
        table = tables.load(campaign_id)
        return players.retired.of(table, find_hero(table, hero_id))
