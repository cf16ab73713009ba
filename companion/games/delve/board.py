"""Gathers what one side's screen shows. Templates get the seat's view, and never the match."""

from itertools import groupby
from typing import Any

from django.urls import reverse

from companion.web.lan import lan_url, qr_code

from . import lessons
from .forms import NEEDS_LAN
from .models import HOST, Match
from .prompts import is_spent, prompt, public_prompt
from .rules.cards import Kind
from .rules.effects import CHOICES
from .rules.ending import score, winner
from .rules.game import CAVE_IN_TURNS, Ending, Game
from .rules.view import log_of, view_of

Context = dict[str, Any]

ENDINGS = {
    Ending.BOSS: "The boss has fallen.",
    Ending.EMPTIED: "The dungeon could not fill five rooms.",
    Ending.CAVE_IN: "A cave-in closed the dungeon.",
    Ending.CONCEDED: "The game was conceded.",
}
VERBS = {Kind.ITEM: "Take it", Kind.MONSTER: "Fight", Kind.OBSTACLE: "Clear it"}


def screen(match: Match, side: str, attended: bool = False) -> Context:
    """Anyone may be at a shared screen, unless it is `attended`: its player has just pressed."""
    seat = match.seat_for(side)
    if match.game.ending:
        shown = _score_sheet(match)
    elif match.invitation:
        shown = _invitation(match)
    elif match.covered or (match.shares_screen and not attended):
        shown = {"screen": "hand_over"}
    else:
        shown = _table(match, seat)
    return shown | {
        "pk": match.pk,
        "side": side,
        "dungeon": match.dungeon,
        "dungeon_name": match.dungeon_name,
        "version": match.version,
        "name": match.names[seat],
        "rival_name": match.names[1 - seat],
        "on_two_devices": match.on_two_devices,
        "can_invite": match.on_two_devices and seat == HOST,
        # Both players read a shared screen's log.
        "log": _log(match, None if match.shares_screen else seat),
    }


def _table(match: Match, seat: int) -> Context:
    view = view_of(match.game, seat, match.memory_aid)
    choice = CHOICES[view.pending.do] if view.pending else None
    return {
        "screen": "table",
        "view": view,
        "hand": view.hand + view.tools if view.my_turn else view.hand,
        "acting": view.my_turn and not choice,
        "prompt": prompt(view, match.names[1 - seat]),
        "public_prompt": match.shares_screen and public_prompt(view),
        "lesson": lessons.current(view, match.lessons),
        "teaching": bool(match.lessons),
        "against_computer": match.against_computer,
        "has_curses": any(card.kind is Kind.CURSE for card in view.cards),
        "spent": is_spent(view),
        "can_decline": choice and choice.optional,
        "card_options": [match.game.cards[name] for name in view.options if isinstance(name, str)],
        "verb": view.here and VERBS[view.here.kind],
        "can_take_back": view.my_turn and bool(match.earlier),
        "computer_to_move": match.computer_to_move,
        "shares_screen": match.shares_screen,
        "has_secrets": any(room.card and not room.face_up for room in view.rooms),
        "cave_in_after": CAVE_IN_TURNS - view.idle_turns,
        "latest": _latest(match.game, seat),
    }


def _latest(game: Game, seat: int) -> list[str]:
    """What the last move did, if it was one of this turn's."""
    last = (game.turn, game.moves - 1)
    return [event.text for event in log_of(game, seat) if (event.turn, event.move) == last]


def _invitation(match: Match) -> Context:
    # In the query, which unlike the path is never written to a log.
    link = lan_url(f"{reverse('delve:invitation', args=[match.pk])}?key={match.invitation}")
    return {"screen": "invite", "link": link, "qr": link and qr_code(link), "advice": NEEDS_LAN}


def _score_sheet(match: Match) -> Context:
    game, won = match.game, winner(match.game)
    scores = [score(game, seat) for seat in (0, 1)]
    return {
        "screen": "score_sheet",
        "winner": None if won is None else match.names[won],
        "reason": game.ending and ENDINGS[game.ending],
        "tied": game.conceder is None and scores[0].gold == scores[1].gold,
        "scores": [(match.names[seat], scores[seat], seat == won) for seat in (0, 1)],
        "rematch_waiting": match.rematch_id is not None,
    }


def _log(match: Match, seat: int | None) -> list[Context]:
    """Turn by turn, the latest first."""
    turns = []
    for turn, grouped in groupby(log_of(match.game, seat), key=lambda event: event.turn):
        events = list(grouped)
        mover = next((event.seat for event in events if event.seat is not None), match.game.seat)
        turns.append({"number": turn, "name": match.names[mover], "events": events})
    return turns[::-1]
