from django.conf import settings
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from companion.errors import Refused
from companion.web.access import Role, open_to, visitor

from .. import actions
from ..forms import NewGameForm
from ..models import Match
from ..rules.cardfile import standard_cards
from ..rules.cards import Kind

GAMES_A_PAGE = 10


@open_to(Role.PLAYER)
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    asking = visitor(request)
    if request.method != "POST":
        name = "" if asking.is_gm else asking.name
        form = NewGameForm(initial={"name": name, "ticket": actions.new_key()})
    elif (form := NewGameForm(request.POST)).is_valid():
        try:
            return redirect("delve:board", _start(asking.owner, form).pk, "host")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    matches = Match.objects.filter(owner=asking.owner).defer("state", "earlier")
    page = Paginator(matches, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "matches": page, "lan": settings.LAN}
    return render(request, "delve/lobby.html", context, status=422 if form.errors else 200)


@transaction.atomic
def _start(owner: str, form: NewGameForm) -> Match:
    """A form sent twice starts one game."""
    mode, aid, ticket = (form.cleaned_data[field] for field in ("mode", "memory_aid", "ticket"))
    asked = {"owner": owner, "mode": mode, "memory_aid": aid, "ticket": ticket}
    started = Match.objects.filter(**asked).first() if ticket else None
    return started or actions.start(Match(**asked, names=form.names()))


@open_to(Role.PLAYER)
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    Match.objects.filter(owner=visitor(request).owner, pk=pk).delete()
    return redirect("delve:home")


@open_to(Role.PLAYER)
@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    every = standard_cards().values()
    kinds = [(kind, [card for card in every if card.kind is kind]) for kind in Kind]
    return render(request, "delve/cards.html", {"kinds": kinds})
