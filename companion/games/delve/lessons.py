"""A first game teaches itself: one lesson at a time, each when the table calls for it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from .prompts import can, is_spent
from .rules.cards import Card, Do, Kind, Pay
from .rules.game import BOSS_DEPTH, OUTSIDE
from .rules.moves import EndTurn, Move, Rent, Use, Walk
from .rules.view import View


@dataclass(frozen=True)
class Lesson:
    name: str  # saved with a match
    due: Callable[[View], object]
    text: str
    learned_by: type = object  # the kind of move that puts it away


def _here(view: View, kind: Kind) -> bool:
    return bool(view.here and view.here.kind is kind)


def _locked(card: Card | None) -> bool:
    return bool(card and any(cost.pay is Pay.LOCK for cost in card.costs))


def _asked_to(do: Do) -> Callable[[View], object]:
    return lambda view: view.pending and view.pending.do is do


WATCHING = Lesson(
    "watching",
    lambda view: not view.my_turn,
    "Your rival raids the same five rooms, and whoever leaves with more gold wins. "
    "What they turn face-up stays so for you.",
    EndTurn,
)
CHOOSING = [
    Lesson(
        "burning",
        _asked_to(Do.BURN),
        "Burning helps you: without a weak card, your good ones come round sooner.",
    ),
    Lesson(
        "stowing",
        _asked_to(Do.STOW),
        "A stowed card comes on top of next turn’s five. Save up strength for a big monster.",
    ),
]
# The most pressing first.
ACTING = [
    Lesson(
        "moving",
        lambda view: view.position == OUTSIDE and can(view, Walk),
        "The rooms hide gold, and the most gold wins. Pick a card with a green boot, then press "
        "Go at a room: each room forward takes 1 movement.",
        Walk,
    ),
    Lesson(
        "locks",
        lambda view: _locked(view.here),
        "A lock opens only to a Key. Rent one at the entrance, before you go in.",
    ),
    Lesson(
        "items",
        lambda view: _here(view, Kind.ITEM) and not _locked(view.here),
        "Items build your deck. Any card pays 1 energy: pick enough and press Take it. "
        "The item comes into your hand, ready to play.",
    ),
    Lesson(
        "surprise",
        lambda view: view.here and view.surprised,
        "Most monsters carry gold. Pick cards whose red fists add up to its cost; press Fight. "
        "You may slip past one that you have just surprised; later it bars the way.",
    ),
    Lesson(
        "barriers",
        lambda view: view.barrier,
        "Nobody passes a face-up monster or an Impassable card. Stop in its room and remove it, "
        "or hide a monster with a Sleeping Draught.",
    ),
    Lesson(
        "obstacles",
        lambda view: _here(view, Kind.OBSTACLE),
        "An obstacle says how to clear it, and each way has a button. One with a cup is a trophy: "
        "its gold is yours.",
    ),
    Lesson(
        "ending",
        is_spent,
        "End turn discards what you played and what you hold, and draws five. "
        "Your discards come round again, new items and all.",
        EndTurn,
    ),
    Lesson(
        "going-on",
        lambda view: view.position != OUTSIDE and can(view, Walk),
        "Go on for as long as your cards last, but never back. What an action does not need is "
        "lost, so pick just enough.",
    ),
    Lesson(
        "tools",
        lambda view: can(view, Rent) and view.turn > 2,
        "Before you go in, any one card rents a tool for this turn. Pick a card that you can "
        "spare, and press the tool.",
    ),
    Lesson(
        "effects",
        lambda view: can(view, Use),
        "Use plays a card for its effect alone. Played for movement or strength, it has its "
        "effect as well; as energy, none.",
    ),
    Lesson(
        "curses",
        lambda view: view.curses,
        "A curse in your deck costs you gold and clogs your hand. "
        "It still pays 1 energy. Burn it when you can.",
    ),
    Lesson(
        "boss",
        lambda view: view.dungeon_size < BOSS_DEPTH,
        "The boss may be in any new room now. Its fall ends the game, and so does a row that "
        "cannot be filled. Slay it only if that leaves you with more gold.",
    ),
]
NAMES = [lesson.name for lesson in (WATCHING, *CHOOSING, *ACTING)]


def current(view: View, unlearned: Collection[str]) -> Lesson | None:
    lessons = CHOOSING if view.pending else ACTING if view.my_turn else [WATCHING]
    return next((each for each in lessons if each.name in unlearned and each.due(view)), None)


def left_after(view: View, unlearned: list[str], move: Move) -> list[str]:
    """The lessons still to come, once this move is made from this view."""
    shown = current(view, unlearned)
    learned = shown.name if shown and isinstance(move, shown.learned_by) else None
    return [name for name in unlearned if name != learned]
