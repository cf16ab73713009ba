"""Checks that several actions share. Each refuses with a sentence."""

from collections.abc import Iterable

from companion import limits
from companion.engine.journal.phrases import phrase
from companion.errors import Blocked, Refused
from companion.models import BestiaryEntry, Character
from companion.text.line import Named
from companion.text.words import fold, tidy


def require_in_play(who: Character) -> None:
    if who.absent or who.retired:
        raise Refused(f"{who} is {'retired' if who.retired else 'absent tonight'}.")
    if not who.in_play:
        state = "Unfolded" if who.is_hero else "defeated"
        text = "{who} is {state}. Revive them first, if that is meant."
        raise Refused(phrase(text, who=who, state=state))


def free_name(name: str, others: Iterable[Named], own: Named | None = None) -> str:
    """The name tidied, if nothing else has it, whatever the case."""
    name = tidy(name)
    if not name:
        raise Refused("A name is needed.", field="name")
    require_length(name, limits.NAME, "A name")
    for other in others:
        if other != own and fold(other.name) == fold(name):
            raise Refused(f"The name {other.name} is already taken.", field="name")
    return name


def require_length(text: str, most: int, what: str) -> None:
    if len(text) > most:
        raise Refused(f"{what} can be {most} characters at most.")


def require_some_hp(entry: BestiaryEntry) -> None:
    if not any(entry.hp):
        raise Refused(f"{entry} needs some HP in at least one suit.")


def require_room(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refused(f"There is room for {most} {what} at most.")


def require_clear(obstacle: str | None, force: bool) -> bool:
    """Returns whether the GM's `force` was needed."""
    if obstacle and not force:
        raise Blocked(obstacle)
    return bool(obstacle)
