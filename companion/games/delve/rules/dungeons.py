"""The dungeons that can be dealt. Each is a card file."""

from dataclasses import dataclass
from functools import cache

from companion import FIXTURES

from .cardfile import read_cards
from .cards import Card

FOLDER = FIXTURES / "delve"


@dataclass(frozen=True)
class Dungeon:
    name: str
    summary: str
    file: str


FIRST = "vaults"
DUNGEONS = {
    FIRST: Dungeon("The Hollow Vaults", "the plain raid, best for a first game", "cards.toml"),
    "harbour": Dungeon(
        "The Drowned Harbour", "curse your rival, and stow cards for a big turn", "harbour.toml"
    ),
}


@cache
def cards_of(dungeon: str) -> dict[str, Card]:
    return read_cards(FOLDER / DUNGEONS[dungeon].file)
