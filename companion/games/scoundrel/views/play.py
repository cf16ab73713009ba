"""Playing a game."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.games.scoundrel import actions, words
from companion.games.scoundrel.coach.advice import advise
from companion.games.scoundrel.coach.reasons import reason
from companion.games.scoundrel.models import Help, SavedGame
from companion.games.scoundrel.records import records
from companion.games.scoundrel.rules import Game, Move
from companion.games.scoundrel.solver import REQUEST_BUDGET, solve
from companion.games.scoundrel.views.board import board
from companion.games.scoundrel.views.common import my_game, new_nonce, ticket
from companion.games.scoundrel.views.review import review_of
from companion.web.access import Role, open_to, visitor
from companion.web.htmx import is_htmx


@open_to(Role.PLAYER)
@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "scoundrel/game.html", _context(request, my_game(request, pk)))


@open_to(Role.PLAYER)
@require_POST
def act(request: HttpRequest, pk: int) -> HttpResponse:
    saved, refusal = my_game(request, pk), ""
    try:
        _do(saved, request.POST.get("version", ""), request.POST.get("do", ""))
    except Refused as fault:
        refusal = str(fault)
        saved.refresh_from_db()
    if is_htmx(request):
        context = _context(request, saved) | {"refusal": refusal}
        return render(request, "scoundrel/parts/game.html", context, status=422 if refusal else 200)
    if refusal:
        messages.warning(request, refusal)
    return redirect(saved)


@open_to(Role.PLAYER)
@require_POST
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    owner = visitor(request).owner
    return redirect(actions.start_again(my_game(request, pk), owner, ticket(request)))


def _do(saved: SavedGame, version: str, what: str) -> None:
    if what == "undo":
        actions.undo(saved, version, review_of(saved) if saved.defeated else None)
    elif what == "give-up":
        actions.give_up(saved, version)
    elif what in Help.values:
        actions.ask(saved, version, Help(what))
    else:
        actions.play(saved, version, Move.parse(what[:20]))


def _context(request: HttpRequest, saved: SavedGame) -> dict[str, Any]:
    *earlier, now = saved.positions()
    return {
        **board(now),
        **_help(saved, now),
        "saved": saved,
        "playable": not saved.finished,
        "story": words.story(earlier[-1], saved.line[-1]) if earlier else "",
        "why_no_undo": actions.why_no_undo(saved),
        "bonus": now.score - now.hp if now.won else 0,
        "unfought": now.hp - now.score,
        "records": records(saved.owner)
        if now.won and saved.owner == visitor(request).owner
        else [],
        "nonce": new_nonce(),
    }


def _help(saved: SavedGame, now: Game) -> dict[str, Any]:
    if saved.asked == Help.SOLVER:
        return {"verdict": solve(now, REQUEST_BUDGET).verdict.value}
    hinted, wins = saved.asked == Help.COACH, saved.winning_move
    # A winning move that the player came back for outranks the coach, who has not seen the deck.
    if wins and not saved.finished and (hinted or len(saved.line) == saved.winning_from):
        return {"advised": wins, "order": words.order(now, wins), "hindsight": True}
    if not hinted:
        return {}
    view = now.view()
    advice = advise(view)
    return {
        "advised": advice.move,
        "order": words.order(view, advice.move),
        "reason": reason(view, advice),
    }
