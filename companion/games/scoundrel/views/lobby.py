"""The pages around a game: starting one, the record and the rules."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from companion.games.scoundrel import actions, deals
from companion.games.scoundrel.forms import NewGameForm
from companion.games.scoundrel.models import Result
from companion.games.scoundrel.records import records
from companion.games.scoundrel.rules import Variant
from companion.games.scoundrel.views.common import left_behind, my_games, new_nonce, ticket
from companion.web.access import Role, open_to, visitor


@open_to(Role.PLAYER)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    last_choices: Any = my_games(request).values("variant", "winnable_only").first()
    return _home(request, NewGameForm(initial=last_choices))


@open_to(Role.PLAYER)
@require_POST
def new(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return _home(request, form, status=422)
    return redirect(actions.start(form.new_game(visitor(request).owner, ticket(request))))


def _home(request: HttpRequest, form: NewGameForm, status: int = 200) -> HttpResponse:
    games, today = my_games(request), timezone.localdate()
    context = {
        "form": form,
        "nonce": new_nonce(),
        "today": today,
        "daily": games.filter(daily=True, number=deals.number_of_the_day(today)).first(),
        "unfinished": games.filter(result=Result.UNFINISHED)[:3],
        "games": games.exclude(result=Result.UNFINISHED)[:5],
        "records": records(visitor(request).owner),
        "left_behind": left_behind(request).count(),
    }
    return render(request, "scoundrel/home.html", context, status=status)


@open_to(Role.PLAYER)
@require_safe
def deal(request: HttpRequest, number: int) -> HttpResponse:
    """Where a shared link leads. Opening it starts nothing."""
    if not 1 <= number <= deals.LAST_NUMBER:
        raise Http404
    context = {
        "number": number,
        "form": NewGameForm(initial={"variant": request.GET.get("variant", "standard")}),
        "nonce": new_nonce(),
        "games": my_games(request).filter(number=number)[:20],
    }
    return render(request, "scoundrel/deal.html", context)


@open_to(Role.PLAYER)
@require_safe
def history(request: HttpRequest) -> HttpResponse:
    games = Paginator(my_games(request), 25).get_page(request.GET.get("page"))
    context = {"games": games, "records": records(visitor(request).owner)}
    return render(request, "scoundrel/history.html", context)


@require_safe
def deleted_heroes(request: HttpRequest) -> HttpResponse:
    games = Paginator(left_behind(request), 25).get_page(request.GET.get("page"))
    return render(request, "scoundrel/deleted_heroes.html", {"games": games})


@open_to(Role.PLAYER)
@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "scoundrel/how_to_play.html", {"variant": Variant.STANDARD})
