"""Yes or no, from the cards. This is our own aid, and no rule of the game."""

from collections.abc import Sequence

from companion.cards import Card

CARDS = {"": 1, "likely": 2, "unlikely": 2}


def answer(odds: str, cards: Sequence[Card]) -> str:
    """Red is yes. The first card of the answer's colour may add “but” or “and”."""
    reds = [card.suit.red for card in cards]
    yes = all(reds) if odds == "unlikely" else any(reds)
    telling = cards[reds.index(yes)]
    more = ", but" if telling.rank <= 4 else ", and" if telling.face else ""
    return ("yes" if yes else "no") + more
