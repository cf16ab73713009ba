"""The only code that changes a saved game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from companion.errors import Refused
from companion.games.scoundrel.models import Help, Result, SavedGame
from companion.games.scoundrel.review import Review
from companion.games.scoundrel.rules import Move


@transaction.atomic
def start(game: SavedGame) -> SavedGame:
    """Save a new game, unless the same request has already started one."""
    mine = SavedGame.objects.filter(owner=game.owner)
    if started := mine.filter(ticket=game.ticket).first():
        return started
    todays = mine.filter(daily=True, number=game.number, variant=game.variant)
    if game.daily and (begun := todays.filter(result=Result.UNFINISHED).first()):
        return begun
    game.save()
    return game


def start_again(
    saved: SavedGame,
    owner: str,
    ticket: str,
    line: Sequence[Move] | None = None,
    wins: Sequence[Move] = (),
) -> SavedGame:
    """The same deal as a new game: from the top, or, assisted, after the moves in `line`.

    `wins` are the moves that win from there, if the player has been shown them.
    """
    game = SavedGame(owner=owner, ticket=ticket, assisted=line is not None)
    game.cards, game.number, game.variant = saved.cards, saved.number, saved.variant
    game.winnable_only = saved.winnable_only
    _set_line(game, line or [])
    _keep_winning_line(game, game.line, wins)
    return start(game)


def play(saved: SavedGame, version: str, move: Move) -> None:
    with _changing(saved, version):
        _must_be_unfinished(saved)
        _set_line(saved, [*saved.line, move])


def why_no_undo(saved: SavedGame) -> str:
    if saved.result == Result.WON:
        return "A win stands. Replay the deal to better it."
    return "" if saved.moves or saved.finished else "There is no move to undo."


def undo(saved: SavedGame, version: str, found: Review | None = None) -> None:
    """Taking back a loss keeps the way to win that its review found."""
    with _changing(saved, version):
        if reason := why_no_undo(saved):
            raise Refused(reason)
        if found and found.line:
            _keep_winning_line(saved, saved.line[: found.turn], found.line)
        _set_line(saved, saved.line if saved.result == Result.GAVE_UP else saved.line[:-1])
        saved.assisted = True


def give_up(saved: SavedGame, version: str) -> None:
    with _changing(saved, version):
        _must_be_unfinished(saved)
        saved.result, saved.score = Result.GAVE_UP, saved.position().score


def ask(saved: SavedGame, version: str, whom: Help) -> None:
    with _changing(saved, version):
        _must_be_unfinished(saved)
        saved.asked, saved.assisted = whom, True


@contextmanager
def _changing(saved: SavedGame, version: str) -> Iterator[None]:
    """Change a game only if it is still as the player saw it."""
    with transaction.atomic():
        saved.refresh_from_db()
        if version != str(saved.version):
            raise Refused("The game had moved on, so nothing was changed. This is where it stands.")
        saved.asked = ""
        yield
        saved.version += 1
        saved.save()


def _must_be_unfinished(saved: SavedGame) -> None:
    if saved.finished:
        raise Refused("This game is over.")


def _keep_winning_line(saved: SavedGame, made: Sequence[Move], wins: Sequence[Move]) -> None:
    if wins:
        saved.winning_moves, saved.winning_from = " ".join(map(str, (*made, *wins))), len(made)


def _set_line(saved: SavedGame, line: Sequence[Move]) -> None:
    saved.moves = " ".join(map(str, line))
    game = saved.position()  # refuses a move that breaks the rules
    saved.result = Result.WON if game.won else Result.LOST if game.lost else Result.UNFINISHED
    saved.score = game.score if game.over else None
