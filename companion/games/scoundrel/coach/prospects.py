"""What the network is shown: the position after a room, before new cards are turned up."""

from functools import lru_cache

from companion.games.scoundrel.rooms import POTION, WEAPON, Hero, Position, Way
from companion.games.scoundrel.rules import CARDS, FRESH, FULL_HP, ROOM

Rated = tuple[float, Way | None]  # the chance of winning by a way out, or by fleeing

_KINDS = (range(2, 15), range(WEAPON + 2, WEAPON + 11), range(POTION + 2, POTION + 11))
_WIDTH = sum(map(len, _KINDS))
# A card counts towards its own kind and every weaker one, so that a pile reads "five monsters of
# 10 or more". One byte a kind in one integer lets `sum` do the counting.
_TALLY = {
    card: int.from_bytes(bytes(k in family and k <= card for kin in _KINDS for k in kin))
    for family in _KINDS
    for card in family
} | {0: 0}
_NEXT_FLED = 8  # how many of the fled cards are near enough to be counted on their own


def _tally(pile: bytes) -> bytes:
    return sum(map(_TALLY.__getitem__, pile)).to_bytes(_WIDTH)


def _gauge(level: int, top: int) -> bytes:
    return b"\1" * level + bytes(top - level)


def _dungeon(unseen: bytes, bottom: bytes) -> bytes:
    depth = bytes(len(unseen)) + b"\1" + bytes(len(CARDS) - len(unseen))
    return _tally(unseen) + _tally(bottom) + _tally(bottom[:_NEXT_FLED]) + depth


@lru_cache(maxsize=4_000)
def _hero(hero: Hero, carried: int) -> bytes:
    hp, weapon, limit = hero
    gauges = _gauge(hp, FULL_HP) + _gauge(weapon, 10) + _gauge(limit, FRESH)
    return gauges + bytes((weapon * limit, not carried)) + _TALLY[carried].to_bytes(_WIDTH)


def prospects(position: Position, options: list[Way | None]) -> list[bytes]:
    pile, hero, hidden, _ = position
    room, unseen, bottom = pile[:ROOM], pile[ROOM : ROOM + hidden], pile[ROOM + hidden :]
    dungeon = _dungeon(unseen, bottom)
    return [
        _hero(way.hero, way.carried) + dungeon
        if way
        else _hero(hero, 0) + _dungeon(unseen, bottom + room)
        for way in options
    ]


HERO_INPUTS = len(_hero(Hero(FULL_HP, 0, 0), 0))  # they come first
INPUTS = HERO_INPUTS + len(_dungeon(b"", b""))
