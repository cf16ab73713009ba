"""A game as JSON. It carries its own cards, so the card file can change under it.

A new field with a default needs nothing here. Any other change to the shape of `Game` or `Card`
must raise FORMAT, and have `load` bring older saves up to date.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from companion.errors import Refused

from .game import Game

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = 1


def dump(game: Game) -> dict[str, Any]:
    return {"format": FORMAT, "game": _adapter().dump_python(game, mode="json")}


def load(save: dict[str, Any]) -> Game:
    if save["format"] > FORMAT:
        raise Refused("This game was saved by a newer Companion. Upgrade to go on with it.")
    return _adapter().validate_python(save["game"])


@cache
def _adapter() -> "TypeAdapter[Game]":
    from pydantic import TypeAdapter  # too slow to import at start-up

    return TypeAdapter(Game)
