"""The rules of Scoundrel. A game is a value, and a move gives the next one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from companion.cards import ACE, DECK, RANK_LABELS, Card, Suit, parse_card
from companion.errors import Refused

FULL_HP = 20
ROOM = 4
FRESH = ACE + 1  # the limit of a weapon that has slain nothing
CARDS = tuple(card for card in DECK if not card.suit.red or card.rank <= 10)


def is_monster(card: Card) -> bool:
    return not card.suit.red


def is_weapon(card: Card) -> bool:
    return card.suit is Suit.DIAMONDS


def is_potion(card: Card) -> bool:
    return card.suit is Suit.HEARTS


class Variant(StrEnum):
    """What a weapon can still fight once it has been used."""

    STANDARD = "standard"
    ORIGINAL = "original"
    STRONGEST = "strongest"

    @property
    def rule(self) -> str:
        return {
            Variant.STANDARD: "weaker than the last it slew",
            Variant.ORIGINAL: "equal to or weaker than the last it slew",
            Variant.STRONGEST: "weaker than the strongest it has slain",
        }[self]

    @property
    def example(self) -> str:
        limit = self.limit_after(self.limit_after(FRESH, 11), 5)
        return f"after a Jack and then a 5, {limit} or lower"

    def limit_after(self, limit: int, slain: int) -> int:
        """The strongest monster that a weapon with this limit can fight after one more kill."""
        if self is Variant.ORIGINAL:
            return slain
        if self is Variant.STRONGEST and limit != FRESH:
            return limit
        return slain - 1


class Move(NamedTuple):
    """Play a card, or flee if there is none. A monster meets the weapon unless `bare`."""

    card: Card | None
    bare: bool = False

    @classmethod
    def parse(cls, text: str) -> Self:
        if text.lower() == "flee":
            return cls(None)
        return cls(parse_card(text.removesuffix("!")), text.endswith("!"))

    def __str__(self) -> str:
        return self.card.code + "!" * self.bare if self.card else "flee"


FLEE = Move(None)


@dataclass(frozen=True)
class Table:
    """What lies face-up."""

    room: tuple[Card | None, ...]  # a played card leaves a gap
    variant: Variant = Variant.STANDARD
    hp: int = FULL_HP
    weapon: Card | None = None
    slain: tuple[Card, ...] = ()
    limit: int = 0  # the strongest monster that the weapon can fight
    drunk: bool = False  # a potion has been drunk in this room
    fled: bool = False  # this room was reached by fleeing

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for card in self.room if card)

    def can_slay(self, monster: Card) -> bool:
        return monster.rank <= self.limit

    def damage(self, monster: Card, bare: bool) -> int:
        return max(0, monster.rank - (self.weapon.rank if self.weapon and not bare else 0))

    def healing(self, potion: Card) -> int:
        return 0 if self.drunk else min(potion.rank, FULL_HP - self.hp)

    def why_no_weapon(self, monster: Card) -> str:
        """Empty if the weapon can fight this monster."""
        if not self.weapon:
            return "You have no weapon."
        if self.can_slay(monster):
            return ""
        if self.limit < 2:
            return f"Your {self.weapon} is worn out."
        return f"Your {self.weapon} only slays up to {RANK_LABELS[self.limit]}."

    def _face_up(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Table)}


@dataclass(frozen=True)
class View(Table):
    """All that a player with a perfect memory knows."""

    unseen: frozenset[Card] = frozenset()
    bottom: tuple[Card, ...] = ()  # the fled cards, which lie in order under the unseen ones

    def imagine(self) -> "Game":
        """A game that looks like this. With at most one card unseen, it is the real one."""
        dungeon = (*sorted(self.unseen), *self.bottom)
        return Game(**self._face_up(), dungeon=dungeon, hidden=len(self.unseen))


@dataclass(frozen=True)
class Game(Table):
    dungeon: tuple[Card, ...] = ()  # top first
    hidden: int = 0  # how many of its top cards have never been seen
    bonus: int = 0  # the last card's value, if it was a potion and not wasted

    @classmethod
    def deal(cls, cards: Sequence[Card], variant: Variant = Variant.STANDARD) -> Self:
        empty = cls((None,) * ROOM, variant, dungeon=tuple(cards), hidden=len(cards))
        return empty._next_room()

    @property
    def lost(self) -> bool:
        return self.hp <= 0

    @property
    def won(self) -> bool:
        return not self.lost and not self.left

    @property
    def over(self) -> bool:
        return self.lost or self.won

    @property
    def final_room(self) -> bool:
        return not self.dungeon

    @property
    def left(self) -> tuple[Card, ...]:
        return self.cards + self.dungeon

    @property
    def score(self) -> int:
        """The score of a win, or else that of a game that ends here."""
        if self.won:
            return self.hp + (self.bonus if self.hp == FULL_HP else 0)
        return self.hp - sum(card.rank for card in self.left if is_monster(card))

    def view(self) -> View:
        unseen, bottom = self.dungeon[: self.hidden], self.dungeon[self.hidden :]
        return View(**self._face_up(), unseen=frozenset(unseen), bottom=bottom)

    def why_not(self, move: Move) -> str:
        """Empty if the move is allowed."""
        if self.over:
            return "This game is over."
        if move.card is None:
            return self._why_not_flee()
        if move.card not in self.room:
            return f"The {move.card} is not in this room."
        if not is_monster(move.card):
            return f"The {move.card} is not a monster." if move.bare else ""
        return "" if move.bare else self.why_no_weapon(move.card)

    def moves(self) -> list[Move]:
        plays = [Move(card, bare) for card in self.cards for bare in (False, True)]
        return [move for move in (*plays, FLEE) if not self.why_not(move)]

    def play(self, move: Move) -> Self:
        if reason := self.why_not(move):
            raise Refused(reason)
        if move.card is None:
            under = replace(self, room=(None,) * ROOM, dungeon=self.dungeon + self.cards)
            return under._next_room(fled=True)
        game = self._meet(move.card, move.bare)
        finished = len(game.cards) == 1 and not game.final_room and not game.lost
        return game._next_room() if finished else game

    def replay(self, moves: Iterable[Move]) -> list[Self]:
        """This position, and the one after each move."""
        positions = [self]
        for move in moves:
            positions.append(positions[-1].play(move))
        return positions

    def _why_not_flee(self) -> str:
        if self.final_room:
            return "The final room cannot be fled."
        if self.fled:
            return "You cannot flee twice running."
        if len(self.cards) < ROOM:
            return "You have already played a card here."
        return ""

    def _meet(self, card: Card, bare: bool) -> Self:
        game = replace(self, room=tuple(None if c == card else c for c in self.room), bonus=0)
        if is_weapon(card):
            return replace(game, weapon=card, slain=(), limit=FRESH)
        if is_potion(card):
            bonus = 0 if self.drunk else card.rank
            return replace(game, hp=self.hp + self.healing(card), drunk=True, bonus=bonus)
        game = replace(game, hp=self.hp - self.damage(card, bare))
        if bare:
            return game
        limit = self.variant.limit_after(self.limit, card.rank)
        return replace(game, slain=(*self.slain, card), limit=limit)

    def _next_room(self, fled: bool = False) -> Self:
        deck = iter(self.dungeon)
        room = tuple(card or next(deck, None) for card in self.room)
        hidden = max(0, self.hidden - self.room.count(None))
        return replace(self, room=room, dungeon=tuple(deck), hidden=hidden, drunk=False, fled=fled)
