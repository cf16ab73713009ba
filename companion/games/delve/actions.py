"""All that changes a match. Callers hold a transaction in which they fetched it."""

import secrets
from random import Random

from companion.errors import Refused

from . import computer, lessons
from .models import AGAINST_COMPUTER, GUEST, HOST, Match
from .prompts import public_prompt
from .rules import ending, moves, saves
from .rules.dungeons import cards_of
from .rules.game import new_game
from .rules.view import view_of

_DOES_NOT_PAY = "Pick cards that pay for it. Press “Hold to peek” to see its cost."


def start(match: Match) -> Match:
    """Deal, and save the match for the first time."""
    match.game = new_game(cards_of(match.dungeon), secrets.randbits(128))
    match.covered = match.shares_screen
    played = Match.objects.filter(owner=match.owner, mode__in=AGAINST_COMPUTER)
    if match.against_computer and not played.exists():
        match.lessons = lessons.NAMES
    if match.on_two_devices and not match.guest:
        match.invitation = new_key()
    _save(match)
    return match


def play(match: Match, seat: int, move: moves.Move) -> None:
    game = match.game
    if match.covered or match.invitation:
        raise Refused("Wait until the other player is ready.")
    reveals, learner = game.reveals, view_of(game, HOST)
    try:
        moves.play(game, seat, move)
    except Refused:
        # The reason would tell whoever is watching what a face-down item costs.
        hidden = isinstance(move, moves.Claim) and public_prompt(view_of(game, seat))
        if hidden and match.shares_screen:
            raise Refused(_DOES_NOT_PAY) from None
        raise
    match.lessons = lessons.left_after(learner, match.lessons, move)
    match.earlier = [*match.earlier, match.state] if game.reveals == reveals else []
    match.covered = match.shares_screen and game.seat != seat
    _save(match)


def take_back(match: Match, seat: int) -> None:
    if seat != match.game.seat or not match.earlier:
        raise Refused("Only a move of yours that revealed nothing can be taken back.")
    match.game = saves.load(match.earlier.pop())
    match.game.note("took back a move.")
    _save(match)


def concede(match: Match, seat: int) -> None:
    ending.concede(match.game, seat)
    match.earlier, match.covered = [], False
    _save(match)


def cover(match: Match, seat: int) -> None:
    if not match.shares_screen:
        raise Refused("Only a shared screen can be covered.")
    match.covered = True
    _save(match)


def uncover(match: Match, seat: int) -> None:
    match.covered = False
    _save(match)


def teach(match: Match, seat: int) -> None:
    if not match.against_computer:
        raise Refused("Tips are for games against the computer.")
    match.lessons = lessons.NAMES
    _save(match)


def stop_teaching(match: Match, seat: int) -> None:
    match.lessons = []
    _save(match)


def computer_move(match: Match, seat: int) -> None:
    if not match.computer_to_move:
        raise Refused("It is not the computer's turn.")
    move = computer.next_move(match.game, computer.LEVELS[match.mode], Random(match.version))
    play(match, GUEST, move)


def computer_turn(match: Match, seat: int) -> None:
    computer_move(match, seat)
    while match.computer_to_move:
        computer_move(match, seat)


def invite_again(match: Match, seat: int) -> None:
    """For a guest who has lost their place. The device that held it is shut out."""
    if not match.on_two_devices or seat != HOST:
        raise Refused("Only the host of a game on two devices can invite someone.")
    if match.game.ending:
        raise Refused("The game is over.")
    if match.guest:
        match.former_guests.append(match.guest)
        _tell_both(match, f"{match.names[HOST]} made a new invitation to the guest's seat.")
    match.invitation, match.guest = new_key(), ""
    _save(match)


def accept(match: Match, device: str, name: str) -> None:
    """Spend the invitation, so that the host, who has seen it, cannot open the guest's hand."""
    match.invitation, match.guest = "", device
    match.names[GUEST] = name
    if match.former_guests:
        which = "the same" if device == match.former_guests[-1] else "another"
        _tell_both(match, f"{name} took the guest's seat and hand, on {which} device.")
    _save(match)


def _tell_both(match: Match, text: str) -> None:
    match.game.announce(text)
    match.earlier = []  # or a take-back would wipe it from the log


def rematch(match: Match) -> Match:
    """The same new game, whoever asks and however often."""
    if not match.game.ending:
        raise Refused("Finish this game before a rematch.")
    if match.rematch is None:
        kept = ("owner", "mode", "dungeon", "names", "memory_aid", "guest")
        match.rematch = start(Match(**{field: getattr(match, field) for field in kept}))
        match.version += 1
        match.save(update_fields=["rematch", "version"])
    return match.rematch


def new_key() -> str:
    return secrets.token_urlsafe(24)


def _save(match: Match) -> None:
    match.state = saves.dump(match.game)
    match.summary = _summary(match)
    match.version += 1
    match.save()


def _summary(match: Match) -> str:
    game = match.game
    if not game.ending:
        return "Waiting for a guest" if match.invitation else f"Turn {game.turn}"
    winner = ending.winner(game)
    if winner is None:
        return "A draw"
    if game.conceder is not None:
        return f"{match.names[game.conceder]} conceded"
    won, lost = (ending.score(game, seat).gold for seat in (winner, 1 - winner))
    return f"{match.names[winner]} won, {won} to {lost}"
