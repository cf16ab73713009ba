"""Letting people in: links, their QR codes, and taking one back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from companion.engine.campaign.settings import configure
from companion.errors import Refused
from companion.store import receipts, tables
from companion.store.links import revoke as revoke_link
from companion.store.transactions import writing
from companion.web import guests, keys, lan
from companion.web.access import Role, visitor
from companion.web.errors import problem
from companion.web.forms.campaign import PlayersForm
from companion.web.views.common import find_hero, form_page, get_or_post, request_id, submit
from companion.web.views.following import followed


def trade_key_for_cookie(request: HttpRequest) -> HttpResponse:
    """No page is ever shown at an address with a key in it, so none sends one as its Referer."""
    key, response = request.GET["key"], redirect("home")
    if keys.is_gm_key(key):
        response.set_cookie(keys.GM_COOKIE, key, keys.COOKIE_AGE, httponly=True, samesite="Lax")
    elif keys.seat_of(key):
        keys.give(request, response, key)
    else:
        messages.error(request, "That link is no longer good.")
    return response


def trade_invitation_for_cookie(request: HttpRequest) -> HttpResponse:
    known = guests.of(request)
    if known and guests.is_accepted(known):
        known = None  # they are making another
    try:
        guest = guests.let_in(request.GET["join"], known)
    except Refused as refusal:
        return problem(request, 403, "You cannot join just now", str(refusal))
    response = redirect("join", guest.campaign_id)
    guests.remember(response, guest)
    return response


def land(request: HttpRequest) -> HttpResponse:
    guest = visitor(request)
    if guest.role is Role.PLAYER:
        return redirect("phone", guest.campaign_id, guest.hero_id)
    if guest.role is Role.DISPLAY:
        return redirect("display", guest.campaign_id)
    if invited := guests.of(request):
        return redirect("join", invited.campaign_id)
    return render(request, "players/stranger.html")


@followed
@get_or_post
def links(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table, form = submit(
        request,
        campaign_id,
        lambda table, data: PlayersForm(data, vars(table.campaign)),
        lambda table, form: configure(table, form.changes),
    )
    retired = [hero.pk for hero in table.heroes if hero.retired]
    places = [*(hero.pk for hero in table.heroes if not hero.retired), keys.DISPLAY, *retired]
    seats = [seat for place in places if (seat := keys.seat(campaign_id, place))]
    urls = [lan.lan_url(f"{reverse('home')}?key={seat.key}") for seat in seats]
    cards = [
        (seat, seat.hero_id in retired, url, lan.qr_code(url))
        for seat, url in zip(seats, urls, strict=True)
        if url
    ]
    return form_page(request, (table, form), request.path, "players/links.html", cards=cards)


@require_POST
def revoke(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    with writing():
        table = tables.load(campaign_id)
        whose = "The display" if pk == keys.DISPLAY else find_hero(table, pk).name
        if not receipts.is_repeat(request_id(request)):
            revoke_link(campaign_id, pk)
            messages.success(request, f"{whose}’s old link no longer works. Here is a new one.")
    return redirect("links", campaign_id)
