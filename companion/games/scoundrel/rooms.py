"""The ways through one room, for the solver and the coach.

They weigh thousands of rooms, so here a card is one byte, its *kind*, and a pile is `bytes`.
The two black suits are the same kind of monster. Tests hold this module to `rules`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.cards import Card
from companion.games.scoundrel.rules import (
    FLEE,
    FRESH,
    FULL_HP,
    ROOM,
    Game,
    Move,
    Table,
    Variant,
    is_potion,
    is_weapon,
)

# A kind is the card's value, plus one of these if it is not a monster.
WEAPON, POTION = 16, 32
# A step is the kind played, negated for a barehanded fight.
Steps = tuple[int, ...]


def kind(card: Card) -> int:
    return card.rank + WEAPON * is_weapon(card) + POTION * is_potion(card)


def kinds(cards: Iterable[Card]) -> bytes:
    return bytes(map(kind, cards))


class Hero(NamedTuple):
    hp: int
    weapon: int
    limit: int

    @classmethod
    def at(cls, table: Table) -> "Hero":
        return cls(table.hp, table.weapon.rank if table.weapon else 0, table.limit)


# An order of play: toll, gain, cap, the weapon and limit it ends with, and its steps. It takes any
# HP above the toll to min(hp + gain, cap). A plain tuple, for speed.
Plan = tuple[int, int, int, int, int, Steps]


class Way(NamedTuple):
    """A plan that the hero survives."""

    hero: Hero
    carried: int  # the kind left behind, or 0 after the final room
    place: int  # where it lies in the room
    steps: Steps

    def refill(self, dungeon: bytes) -> bytes:
        """The next room, and then the rest of the dungeon."""
        return dungeon and dungeon[: self.place] + bytes((self.carried,)) + dungeon[self.place :]


class Position(NamedTuple):
    """A game in bytes. `options` and `after` are for any room but the final one."""

    pile: bytes  # the room and then the dungeon
    hero: Hero
    hidden: int  # how many of the dungeon's top cards are unseen
    may_flee: bool

    @classmethod
    def at(cls, game: Game) -> "Position":
        pile = room_of(game) + kinds(game.dungeon)
        return cls(pile, Hero.at(game), game.hidden, not game.why_not(FLEE))

    def reordered(self, order: Sequence[int]) -> "Position":
        """With the unseen cards in another order."""
        unseen = bytes(self.pile[ROOM + i] for i in order)
        return self._replace(pile=self.pile[:ROOM] + unseen + self.pile[ROOM + self.hidden :])

    def options(self, variant: Variant, drunk: bool = False) -> list[Way | None]:
        """The ways out of the room alive. None flees."""
        through = ways(self.pile[:ROOM], self.hero, variant, drunk, final=False)
        return [*through, None] if self.may_flee else list(through)

    def after(self, way: Way | None) -> "Position":
        room, dungeon = self.pile[:ROOM], self.pile[ROOM:]
        if way is None:
            return Position(dungeon + room, self.hero, max(0, self.hidden - ROOM), False)
        return Position(way.refill(dungeon), way.hero, max(0, self.hidden - ROOM + 1), True)


def ways(room: bytes, hero: Hero, variant: Variant, drunk: bool, final: bool) -> Iterator[Way]:
    """The ways worth weighing through a room, in which a gap is 0."""
    hp, weapon, limit = hero
    for place, carried in [(0, 0)] if final else enumerate(room):
        if carried or final:
            played = room if final else room[:place] + room[place + 1 :]
            pile = bytes(sorted(played)).lstrip(b"\0")
            for toll, gain, cap, held, edge, steps in plans(pile, weapon, limit, variant, drunk):
                if hp > toll:
                    yield Way(Hero(min(hp + gain, cap), held, edge), carried, place, steps)


@lru_cache(maxsize=6_000)  # with many more, the garbage collector stalls a hint now and then
def plans(pile: bytes, weapon: int, limit: int, variant: Variant, drunk: bool) -> tuple[Plan, ...]:
    """The plans for playing the whole pile that no other plan outdoes."""
    if not pile:
        return ((0, 0, FULL_HP, weapon, limit, ()),)
    found: list[Plan] = []
    for i, card in enumerate(pile):
        rest = pile[:i] + pile[i + 1 :]
        for step, change, held, edge in _choices(card, weapon, limit, variant, drunk):
            for toll, gain, cap, kept, left, steps in plans(
                rest, held, edge, variant, drunk or card > POTION
            ):
                toll = toll - change if toll > change else 0
                if change < 0 and cap > FULL_HP + gain + change:  # HP is never above full
                    cap = FULL_HP + gain + change
                if toll < FULL_HP:
                    found.append((toll, gain + change, cap, kept, left, (step, *steps)))
    return _undominated(found)


def _choices(
    card: int, weapon: int, limit: int, variant: Variant, drunk: bool
) -> Iterator[tuple[int, int, int, int]]:
    """Each way to play a card: the step, the change in HP, and the weapon and limit after it."""
    if card > POTION:
        yield card, 0 if drunk else card - POTION, weapon, limit
    elif card > WEAPON:
        yield card, 0, card - WEAPON, FRESH
    else:
        if card <= limit:
            yield card, min(0, weapon - card), weapon, variant.limit_after(limit, card)
        yield -card, -card, weapon, limit


def _undominated(found: list[Plan]) -> tuple[Plan, ...]:
    found.sort(key=lambda plan: plan[0] - plan[1] - plan[2] - plan[3] - plan[4])  # the better first
    best: list[Plan] = []
    for plan in found:
        toll, gain, cap, weapon, limit, _ = plan
        for its_toll, its_gain, its_cap, its_weapon, its_limit, _ in best:
            if (
                its_limit >= limit
                and its_weapon >= weapon
                and its_toll <= toll
                and its_gain >= gain
                and its_cap >= cap
                # Under "strongest", having slain a King can be better than being fresh.
                and (its_limit == FRESH) == (limit == FRESH)
            ):
                break
        else:
            best.append(plan)
    return tuple(best)


def room_of(table: Table) -> bytes:
    return bytes(kind(card) if card else 0 for card in table.room)


def as_moves(table: Table, way: Way) -> list[Move]:
    """A way through this table's room, in real cards."""
    cards = [card for i, card in enumerate(table.room) if not (way.carried and i == way.place)]
    moves = []
    for step in way.steps:
        card = next(card for card in cards if card and kind(card) == abs(step))
        cards.remove(card)
        moves.append(Move(card, bare=step < 0))
    return moves
