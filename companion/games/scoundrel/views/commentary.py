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
from companion.games.scoundrel.solver import Verdict
from companion.games.scoundrel.views.board import board
from companion.games.scoundrel.views.chart import chart
from companion.games.scoundrel.views.common import moved_on, my_game, new_nonce, step_in, ticket
from companion.games.scoundrel.views.review import review_of
from companion.web.access import Role, open_to, visitor

# Stepping through a game asks the same question at every step.
_remembered = lru_cache(maxsize=16)(commentary)


@open_to(Role.PLAYER)
@require_safe
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    saved = my_game(request, pk)
    if not saved.reviewable:
        return HttpResponse(status=204)  # the loss was undone while this was on its way
    notes = _notes(saved)
    context = {"saved": saved, "chart": chart(notes), "worst": _worst_luck(saved, notes)}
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
        "worst": _worst_luck(saved, notes),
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
    """The solver's hindsight overrules the coach, so that a loss has one verdict."""
    futile = saved.defeated and review_of(saved).verdict is Verdict.UNWINNABLE
    notes = _remembered(tuple(saved.positions()), tuple(saved.line))
    return [note._replace(futile=futile) for note in notes]


def _worst_luck(saved: SavedGame, notes: list[Note]) -> dict[str, Any] | None:
    """The move after which the cards took most from the chance of winning."""
    step, note = min(enumerate(notes), key=lambda each: each[1].luck)
    if note.luck > -0.01:
        return None
    return {"number": step + 1, **_outcome(saved, step, note)}


def _outcome(saved: SavedGame, step: int, note: Note) -> dict[str, Any]:
    before, after = saved.positions()[step : step + 2]
    return {
        "left": words.percent(note.left),
        "then": words.percent(note.then),
        "turned_up": [card for card in after.cards if note.dealt and card not in before.cards],
    }


def _move(saved: SavedGame, step: int, note: Note) -> dict[str, Any]:
    before, move = saved.positions()[step], saved.line[step]
    context = {
        **_outcome(saved, step, note),
        "best": words.percent(note.advice.chance),
        "chosen": move,
        "order": words.order(before, move),
        "kinds": [kind for kind, _, _ in note.changes()],
    }
    if note.cost < 0.01:
        return context
    better, why = note.advice.move, reason(before.view(), note.advice)
    return context | {"advised": better, "better": words.order(before, better), "reason": why}
