"""One match, from the host's side or the guest's. Open to all: `find` guards the seat."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.web.access import Role, open_to
from companion.web.errors import problem

from .. import actions
from ..board import screen
from ..forms import read_move
from ..models import HOST, Match
from .seats import device, find, side_of

# The buttons that are not moves in the game.
BUTTONS = {
    "take-back": actions.take_back,
    "concede": actions.concede,
    "cover": actions.cover,
    "uncover": actions.uncover,
    "teach": actions.teach,
    "stop-teaching": actions.stop_teaching,
    "computer-move": actions.computer_move,
    "computer-turn": actions.computer_turn,
    "invite-again": actions.invite_again,
}


@open_to(*Role)
@require_safe
def board(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=pk)
    if not side_of(request, match) and device(request) in match.former_guests:
        return _unseated(request, match)
    return render(request, "delve/game.html", screen(find(request, pk, side), side))


def _unseated(request: HttpRequest, match: Match) -> HttpResponse:
    host = match.names[HOST]
    now = "Nobody has used it yet." if match.invitation else "Another device has your hand now."
    advice = f"{now} To play on here, ask {host} to invite this device."
    return problem(request, 404, f"{host} made a new invitation to your seat", advice)


@open_to(*Role)
@require_safe
def follow(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    match = find(request, pk, side)
    if request.GET.get("version") == str(match.version):
        return HttpResponse(status=204)
    return render(request, "delve/board.html", screen(match, side))


@open_to(*Role)
@require_POST
def act(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    try:
        with transaction.atomic():
            match = find(request, pk, side)
            stale = request.POST.get("version") != str(match.version)
            if not stale:
                _press(request, match, match.seat_for(side))
    except Refused as refusal:
        # Only the message is swapped in, so the picked cards stay picked.
        response = render(request, "delve/refusal.html", {"refusal": refusal}, status=422)
        response["HX-Retarget"] = "#refusal"
        return response
    notice = {"refusal": "The game had moved on. Here it is now." if stale else ""}
    return render(request, "delve/board.html", screen(match, side, attended=not stale) | notice)


def _press(request: HttpRequest, match: Match, seat: int) -> None:
    if button := BUTTONS.get(request.POST.get("do", "")):
        button(match, seat)
    else:
        actions.play(match, seat, read_move(request.POST))


@open_to(*Role)
@require_POST
@transaction.atomic
def rematch(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    return redirect("delve:board", actions.rematch(find(request, pk, side)).pk, side)
