"""The moves open to a seat, worked out from its view."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from .cards import Card, Pay
from .effects import CHOICES
from .moves import RENT, Choose, Claim, EndTurn, Move, Rent, Use, Walk
from .view import Pile, View


def legal_moves(view: View) -> Iterator[Move]:
    """All of them, but for those that pay with a card too many."""
    if view.pending:
        yield from map(Choose, view.options)
        if CHOICES[view.pending.do].optional:
            yield Choose(None)
    elif view.my_turn:
        yield EndTurn()
        yield from (Use((card.name,)) for card in dict.fromkeys(view.usable))
        yield from _paid_moves(view)


def _paid_moves(view: View) -> Iterator[Move]:
    hand = in_order(view.hand + view.tools)

    def ways(pay: Pay, amount: int) -> list[tuple[str, ...]]:
        return [tuple(card.name for card in paid) for paid in payments(hand, pay, amount)]

    for way, cost in enumerate(view.here.costs if view.here else ()):
        yield from (Claim(way, cards) for cards in ways(cost.pay, cost.amount))
    for room in view.rooms_ahead:
        yield from (Walk(room, cards) for cards in ways(Pay.MOVEMENT, room - view.position))
    for tool in view.for_rent:
        yield from (Rent(tool.name, cards) for cards in ways(RENT.pay, RENT.amount))


def in_order(cards: Iterable[Card]) -> Pile:
    return tuple(sorted(cards, key=lambda card: card.name))


def payments(hand: Pile, pay: Pay, amount: int) -> tuple[Pile, ...]:
    """Each different set of cards that covers a cost with none to spare."""
    return _payments(_useful(hand, pay), pay, amount)


@lru_cache(maxsize=4096)
def _useful(hand: Pile, pay: Pay) -> Pile:
    """Many hands have the same, so the search for their payments is shared."""
    return tuple(sorted((c for c in hand if c.gives[pay]), key=lambda card: -card.gives[pay]))


@lru_cache(maxsize=4096)
def _payments(useful: Pile, pay: Pay, amount: int) -> tuple[Pile, ...]:
    def cover(start: int, owed: int) -> Iterator[Pile]:
        # Largest first, so the card that completes a set is its smallest, and none is spare.
        for at in range(start, len(useful)):
            card = useful[at]
            if at == start or card is not useful[at - 1]:
                left = owed - card.gives[pay]
                yield from ((card, *rest) for rest in (cover(at + 1, left) if left > 0 else [()]))

    return tuple(cover(0, amount))
