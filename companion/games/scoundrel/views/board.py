"""What the templates need to draw a position. The dungeon's order never reaches them."""

from typing import Any, NamedTuple

from companion.cards import Card, Suit
from companion.games.scoundrel import words
from companion.games.scoundrel.rules import CARDS, FLEE, FULL_HP, ROOM, Game, View, is_monster


class SuitToCome(NamedTuple):
    suit: Suit
    cards: list[tuple[Card, str]]  # each is unseen, fled or gone


def board(game: Game) -> dict[str, Any]:
    view = game.view()
    cleared = len(CARDS) - len(game.left)
    to_come = view.unseen | set(view.bottom)
    return {
        "table": view,
        "hp": max(0, game.hp),
        "full_hp": FULL_HP,
        "places": words.places(view),
        "reach": words.reach(game.limit),
        "why_not_flee": game.why_not(FLEE),
        "final_room": game.final_room,
        "to_play": len(game.cards) - (not game.final_room),
        "room_number": (cleared - game.lost) // (ROOM - 1) + 1,
        "rooms": len(CARDS) // (ROOM - 1) + 1,
        "cleared": cleared,
        "deck_size": len(CARDS),
        "in_dungeon": len(to_come),
        "suits": [
            _suit(view, suit) for suit in (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
        ],
        "danger": sum(card.rank for card in to_come if is_monster(card)),
        "healing": sum(card.rank for card in to_come if card.suit is Suit.HEARTS),
    }


def _suit(view: View, suit: Suit) -> SuitToCome:
    states = dict.fromkeys(view.unseen, "unseen") | dict.fromkeys(view.bottom, "fled")
    return SuitToCome(suit, [(c, states.get(c, "gone")) for c in CARDS if c.suit is suit])
