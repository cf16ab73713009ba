"""After a loss, with every card known: the last chance, and the line that wins from there."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.games.scoundrel import actions, words
from companion.games.scoundrel.coach.commentary import foreseeable
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.review import Review, review
from companion.games.scoundrel.views.board import board
from companion.games.scoundrel.views.common import moved_on, my_game, new_nonce, step_in, ticket
from companion.web.access import Role, open_to, visitor

# Stepping through a line asks the same question at every step.
_remembered = lru_cache(maxsize=16)(review)


@open_to(Role.PLAYER)
@require_safe
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if not saved.defeated:
        return HttpResponse(status=204)  # the loss was undone while this was on its way
    return render(request, "scoundrel/parts/last_chance.html", _last_chance(saved))


@open_to(Role.PLAYER)
@require_safe
def step_through(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if not saved.defeated or not (found := review_of(saved)).line:
        return redirect(saved)
    step = step_in(request.GET, last=len(found.line))
    positions = saved.positions()[found.turn].replay(found.line)
    orders = list(map(words.order, positions, found.line))
    context = {
        **board(positions[step]),
        **_last_chance(saved),
        "step": step,
        "orders": orders,
        "final_score": positions[-1].score,
    }
    if step < len(orders):
        context |= {"advised": found.line[step], "order": orders[step]}
    return render(request, "scoundrel/review.html", context)


@open_to(Role.PLAYER)
@require_POST
def play_on(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    current = request.POST.get("version") == str(saved.version)
    if not current or not saved.defeated or not (found := review_of(saved)).line:
        return moved_on(request)
    step = step_in(request.POST, last=len(found.line) - 1)
    line = [*saved.line[: found.turn], *found.line[:step]]
    owner, wins = visitor(request).owner, found.line[step:]
    return redirect(actions.start_again(saved, owner, ticket(request), line, wins))


def review_of(saved: SavedGame) -> Review:
    return _remembered(tuple(saved.positions()))


def _last_chance(saved: SavedGame) -> dict[str, Any]:
    found = review_of(saved)
    context = {"saved": saved, "review": found, "nonce": new_nonce()}
    if not found.line:
        return context
    position = saved.positions()[found.turn]
    if found.turn < len(saved.line):  # a game given up too soon has no move to blame
        move = saved.line[found.turn]
        context["slip"] = words.order(position, move)
        context["foreseeable"] = foreseeable(position, move)
    return context | {"better": words.order(position, found.line[0])}
