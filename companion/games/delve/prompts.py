"""The sentence above the hand that says what to do next."""

from .rules.cards import Card, Kind
from .rules.effects import CHOICES
from .rules.game import OUTSIDE, ROOMS
from .rules.legal import legal_moves
from .rules.moves import EndTurn
from .rules.view import View


def prompt(view: View, rival: str) -> str:
    if not view.my_turn:
        return f"{rival} is delving…"
    if view.pending:
        left = f" ({view.pending.amount} to go)" if view.pending.amount > 1 else ""
        return CHOICES[view.pending.do].question + left
    if is_spent(view):
        return "Your cards can do no more. End your turn."
    if view.position != OUTSIDE:
        return _facing(view, view.here) if view.here else "Pick cards to go on, or end your turn."
    if ready := [tool for tool in view.tools if tool in view.usable]:
        return f"Use the {ready[0].name} now, or keep it for later this turn."
    return "Pick cards from your hand, then rent a tool or go to a room."


def is_spent(view: View) -> bool:
    return list(legal_moves(view)) == [EndTurn()]


def _facing(view: View, card: Card) -> str:
    otherwise = "walk on" if view.position < ROOMS else "end your turn"
    if card.kind is Kind.ITEM:
        return f"An item! Pay for it (any card is one energy), or {otherwise}."
    ways = " or ".join(map(str, card.costs))
    if view.barrier == view.position:
        return f"{card.name} bars the way. To remove it, {ways}."
    if view.surprised:
        return f"{card.name} is surprised: fight it, or {otherwise}."
    return f"{card.name}: {ways}, or {otherwise}."
