"""What the views share: whose games a request may reach, and how a repeated request is known."""

import secrets
from hashlib import sha256

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from companion.games.scoundrel.models import SavedGame
from companion.web.access import hero_owners, visitor
from companion.web.errors import problem


def my_games(request: HttpRequest) -> QuerySet[SavedGame]:
    return SavedGame.objects.filter(owner=visitor(request).owner)


def left_behind(request: HttpRequest) -> QuerySet[SavedGame]:
    """The GM keeps a deleted hero's games. They stay the hero's, whom an undo may bring back."""
    asking = visitor(request)
    if not asking.is_gm:
        return SavedGame.objects.none()
    return SavedGame.objects.exclude(owner__in=[asking.owner, *hero_owners()])


def my_game(request: HttpRequest, pk: int) -> SavedGame:
    return get_object_or_404(my_games(request) | left_behind(request), pk=pk)


def moved_on(request: HttpRequest) -> HttpResponse:
    return problem(request, 409, "That game has moved on", "Open it again from your history.")


def step_in(query: QueryDict, last: int) -> int:
    try:
        return min(max(0, int(query.get("step", ""))), last)
    except ValueError:
        return 0


def new_nonce() -> str:
    """For a form that starts a game."""
    return secrets.token_hex(8)


def ticket(request: HttpRequest) -> str:
    """The same for one form sent twice with the same choices, and for nothing else."""
    nonce = request.POST.get("nonce") or new_nonce()
    return sha256(f"{nonce} {request.path} {request.POST.urlencode()}".encode()).hexdigest()
