"""The sentence above the hand that says what to do next. It offers only what the hand can do."""

from .rules.cards import Card, Kind, Pay
from .rules.effects import CHOICES
from .rules.game import OUTSIDE
from .rules.legal import legal_moves
from .rules.moves import Claim, EndTurn, Rent, Use, Walk
from .rules.view import View

SPENT = "Your cards can do no more. End your turn."


def prompt(view: View, rival: str) -> str:
    if not view.my_turn:
        return f"{rival} is delving…"
    if view.pending:
        left = f" ({view.pending.amount} to go)" if view.pending.amount > 1 else ""
        return CHOICES[view.pending.do].question + left
    if view.here:
        return _facing(view, view.here)
    if is_spent(view):
        return SPENT
    if view.position == OUTSIDE:
        return _outside(view)
    return "Pick cards to go on, or end your turn." if can(view, Walk) else _leave(view)


def public_prompt(view: View) -> str | None:
    """What a shared screen says instead, while the prompt would give away a face-down item."""
    if view.my_turn and not view.pending and view.here and view.here.kind is Kind.ITEM:
        return "An item, for your eyes only. Press “Hold to peek” to see the card and its cost."
    return None


def is_spent(view: View) -> bool:
    return list(legal_moves(view)) == [EndTurn()]


def can(view: View, kind: type) -> bool:
    return any(isinstance(move, kind) for move in legal_moves(view))


def _outside(view: View) -> str:
    ways = [
        words for kind, words in ((Rent, "rent a tool"), (Walk, "go to a room")) if can(view, kind)
    ]
    onward = f"Pick cards from your hand, then {' or '.join(ways)}." if ways else _leave(view)
    if not view.tools:
        return onward
    tool = view.tools[-1]
    if tool in view.usable:
        return f"Use the {tool.name} now ({tool.actions[0]}), or keep it for later this turn."
    does = tool.actions[0] if tool.actions else "open a lock"
    return f"The {tool.name} lets you {does} this turn. {onward}"


def _facing(view: View, card: Card) -> str:
    ways = " or ".join(map(str, card.costs))
    if card.kind is Kind.ITEM:
        locked = card.costs[0].pay is Pay.LOCK
        price = f"costs {card.costs[0].amount} energy (any card is one)"
        fact = f"{card.name} {'is locked: it takes a Key' if locked else price}."
        deed = "Pick your Key and unlock it" if locked else "Pay for it"
    elif view.barrier == view.position:
        fact, deed = f"{card.name} bars the way. To remove it, {ways}.", "Pick cards for that"
    elif view.surprised:
        fact, deed = f"{card.name} is surprised: {ways} to defeat it.", "Fight"
    else:
        fact, deed = f"{card.name}: to remove it, {ways}.", "Pick cards for that"
    if can(view, Claim):
        return f"{fact} {deed}, or {_otherwise(view)}."
    return f"{fact} {SPENT}" if is_spent(view) else f"{fact} Your hand falls short. {_leave(view)}"


def _otherwise(view: View) -> str:
    return "walk on" if can(view, Walk) else "end your turn"


def _leave(view: View) -> str:
    if can(view, Walk):
        return "Walk on, or end your turn."
    return "Use a card’s effect, or end your turn." if can(view, Use) else "End your turn."
