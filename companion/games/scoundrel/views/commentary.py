"""After any game: how the chance of winning went, and each move beside the coach's."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.games.scoundrel import actions, words
from companion.games.scoundrel.coach.commentary import Note, commentary
from companion.games.scoundrel.coach.reasons import reason
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.views.board import board
from companion.games.scoundrel.views.chart import chart
from companion.games.scoundrel.views.common import moved_on, my_game, new_nonce, step_in, ticket
from companion.web.access import Role, open_to, visitor

# Stepping through a game asks the same question at every step.
_remembered = lru_cache(maxsize=16)(commentary)


@open_to(Role.PLAYER)
@require_safe
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if not saved.reviewable:
        return HttpResponse(status=204)  # the loss was undone while this was on its way
    context = {"saved": saved, "chart": chart(_notes(saved))}
    return render(request, "scoundrel/parts/commentary.html", context)


@open_to(Role.PLAYER)
@require_safe
def step_through(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if not saved.reviewable:
        return redirect(saved)
    notes = _notes(saved)
    step = step_in(request.GET, last=len(notes))
    context = {
        **board(saved.positions()[step]),
        **(_move(saved, step, notes[step]) if step < len(notes) else {}),
        "saved": saved,
        "step": step,
        "chart": chart(notes, step),
        "nonce": new_nonce(),
    }
    return render(request, "scoundrel/moves.html", context)


@open_to(Role.PLAYER)
@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if request.POST.get("version") != str(saved.version) or not saved.reviewable:
        return moved_on(request)
    line = saved.line[: step_in(request.POST, last=len(saved.line) - 1)]
    return redirect(actions.start_again(saved, visitor(request).owner, ticket(request), line))


def _notes(saved: SavedGame) -> list[Note]:
    return _remembered(tuple(saved.positions()), tuple(saved.line))


def _move(saved: SavedGame, step: int, note: Note) -> dict[str, Any]:
    (before, after), move = saved.positions()[step : step + 2], saved.line[step]
    context = {
        "best": words.percent(note.advice.chance),
        "left": words.percent(note.left),
        "then": words.percent(note.then),
        "chosen": move,
        "order": words.order(before, move),
        "turned_up": [card for card in after.cards if note.dealt and card not in before.cards],
        "kinds": [kind for kind, _, _ in note.changes()],
    }
    if note.cost < 0.01:
        return context
    better, why = note.advice.move, reason(before.view(), note.advice)
    return context | {"advised": better, "better": words.order(before, better), "reason": why}
