"""Whose games a request may reach, and how a repeated request is known."""

import secrets
from hashlib import sha256

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from companion.games.scoundrel.models import SavedGame
from companion.web.access import visitor


def my_games(request: HttpRequest) -> QuerySet[SavedGame]:
    return SavedGame.objects.filter(owner=visitor(request).owner)


def my_game(request: HttpRequest, pk: int) -> SavedGame:
    return get_object_or_404(my_games(request), pk=pk)


def new_nonce() -> str:
    """For a form that starts a game."""
    return secrets.token_hex(8)


def ticket(request: HttpRequest) -> str:
    """The same for one form sent twice with the same choices, and for nothing else."""
    nonce = request.POST.get("nonce") or new_nonce()
    return sha256(f"{nonce} {request.path} {request.POST.urlencode()}".encode()).hexdigest()
