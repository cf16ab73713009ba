"""One match, from the host's side or the guest's. Open to all: `find` guards the seat."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.web.access import Role, open_to

from .. import actions
from ..board import screen
from ..forms import read_move
from ..models import Match
from .seats import find

# The buttons that are not moves in the game.
BUTTONS = {
    "take-back": actions.take_back,
    "concede": actions.concede,
    "uncover": actions.uncover,
    "computer-move": actions.computer_move,
    "computer-turn": actions.computer_turn,
    "invite-again": actions.invite_again,
}


@open_to(*Role)
@require_safe
def board(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    return render(request, "delve/game.html", screen(find(request, pk, side), side))


@open_to(*Role)
@require_safe
def follow(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    match = find(request, pk, side)
    if request.GET.get("version") == str(match.version):
        return HttpResponse(status=204)
    return _board(request, match, side)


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
    return _board(request, match, side, "The game had moved on. Here it is now." if stale else "")


def _press(request: HttpRequest, match: Match, seat: int) -> None:
    if button := BUTTONS.get(request.POST.get("do", "")):
        button(match, seat)
    else:
        actions.play(match, seat, read_move(request.POST))


def _board(request: HttpRequest, match: Match, side: str, refusal: str = "") -> HttpResponse:
    return render(request, "delve/board.html", screen(match, side) | {"refusal": refusal})


@open_to(*Role)
@require_POST
@transaction.atomic
def rematch(request: HttpRequest, pk: int, side: str) -> HttpResponse:
    return redirect("delve:board", actions.rematch(find(request, pk, side)).pk, side)
