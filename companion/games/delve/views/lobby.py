from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from companion.errors import Refused
from companion.web.access import Role, open_to, visitor
from companion.web.errors import forbidden

from .. import actions
from ..forms import NewGameForm
from ..models import Match
from ..rules.cards import Card, Kind
from ..rules.dungeons import DUNGEONS, FIRST, cards_of
from . import seats

GAMES_A_PAGE = 10


@open_to(*Role)
def home(request: HttpRequest) -> HttpResponse:
    """A guest with no hero gets the list of the games that they have joined, and no more."""
    if visitor(request).role in (Role.GM, Role.PLAYER):
        return _lobby(request)
    if request.method in ("GET", "HEAD") and seats.listed_for(request).exists():
        return render(request, "delve/lobby.html", _games(request))
    return forbidden(request)


@require_http_methods(["GET", "HEAD", "POST"])
def _lobby(request: HttpRequest) -> HttpResponse:
    asking = visitor(request)
    if request.method != "POST":
        name = "" if asking.is_gm else asking.name
        form = NewGameForm(initial={"name": name, "ticket": actions.new_key()})
    elif (form := NewGameForm(request.POST)).is_valid():
        try:
            return redirect("delve:board", _start(asking.owner, form).pk, "host")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = _games(request) | {"form": form, "lan": settings.LAN}
    return render(request, "delve/lobby.html", context, status=422 if form.errors else 200)


def _games(request: HttpRequest) -> dict[str, Any]:
    matches = seats.listed_for(request).defer("state", "earlier")
    page = Paginator(matches, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "games": [(match, seats.side_of(request, match)) for match in page]}


@transaction.atomic
def _start(owner: str, form: NewGameForm) -> Match:
    """A form sent twice starts one game."""
    fields = ("mode", "dungeon", "memory_aid", "ticket")
    asked = {"owner": owner} | {field: form.cleaned_data[field] for field in fields}
    started = Match.objects.filter(**asked).first() if asked["ticket"] else None
    return started or actions.start(Match(**asked, names=form.names()))


@open_to(Role.PLAYER)
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    seats.kept_by(request).filter(pk=pk).delete()
    return redirect("delve:home")


@open_to(*Role)
@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    dungeon = request.GET.get("dungeon", FIRST)
    if dungeon not in DUNGEONS:
        raise Http404
    context = {"dungeon": dungeon, "dungeons": DUNGEONS, "back": reverse("delve:home")}
    return _card_list(request, cards_of(dungeon).values(), context)


@open_to(*Role)
@require_safe
def dealt_cards(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    """A game's own, which the card file may no longer match."""
    match = seats.find(request, pk, side)
    context = {"dungeon": match.dungeon, "back": reverse("delve:board", args=[pk, side])}
    return _card_list(request, match.game.cards.values(), context)


def _card_list(
    request: HttpRequest, every: Collection[Card], context: dict[str, Any]
) -> HttpResponse:
    kinds = [(kind, [card for card in every if card.kind is kind]) for kind in Kind]
    return render(request, "delve/cards.html", context | {"kinds": kinds})
