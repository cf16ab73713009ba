"""All that is true of one game, secrets included. Piles hold cards' names, top card last."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import TypeVar

from .cards import DUNGEON_KINDS, Card, Effect, Kind

STARTING_CARDS = 9
HAND = 5
ROOMS = 5
BOSS_DEPTH = 10
CAVE_IN_TURNS = 6
OUTSIDE = 0  # the marker's position before room 1

T = TypeVar("T")


class Ending(StrEnum):
    BOSS = "boss"
    EMPTIED = "emptied"
    CAVE_IN = "cave-in"
    CONCEDED = "conceded"


@dataclass
class Player:
    deck: list[str]
    hand: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    trophies: list[str] = field(default_factory=list)
    stowed: list[str] = field(default_factory=list)  # face-up, to join the next hand

    @property
    def owned(self) -> list[str]:
        return self.deck + self.hand + self.played + self.discards + self.stowed + self.trophies


@dataclass
class Room:
    card: str | None  # None once emptied, until the turn ends
    face_up: bool = False
    new: bool = False  # dealt as the last turn ended
    in_sight: bool = False  # looked at during this turn
    seen_by: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Event:
    turn: int
    move: int
    seat: int | None  # None for what the dungeon does
    text: str
    private: str = ""  # what that seat reads instead


@dataclass
class Game:
    cards: dict[str, Card]
    seed: int
    shuffles: int = 0
    players: list[Player] = field(default_factory=list)
    dungeon: list[str] = field(default_factory=list)
    rooms: list[Room] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # left the game in plain sight
    buried: list[str] = field(default_factory=list)  # lost to cave-ins, perhaps unseen
    curses: list[str] = field(default_factory=list)  # not yet given to anyone
    turn: int = 1
    moves: int = 0
    seat: int = 0
    position: int = OUTSIDE
    surprised: bool = False  # of the monster in the marker's room
    rented: list[str] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)  # rented and not yet used
    pending: list[Effect] = field(default_factory=list)  # the first awaits a choice
    idle_turns: int = 0
    reveals: int = 0  # rises whenever someone learns something, which bars a take-back
    ending: Ending | None = None
    conceder: int | None = None
    log: list[Event] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def rival(self) -> Player:
        return self.players[1 - self.seat]

    def room(self, number: int) -> Room:
        return self.rooms[number - 1]

    def card_in(self, number: int) -> Card | None:
        name = self.room(number).card if number != OUTSIDE else None
        return self.cards[name] if name else None

    def shuffled(self, things: list[T]) -> list[T]:
        self.shuffles += 1
        return Random(f"{self.seed}/{self.shuffles}").sample(things, len(things))

    def note(self, text: str, private: str = "") -> None:
        self.log.append(Event(self.turn, self.moves, self.seat, text, private))

    def announce(self, text: str) -> None:
        self.log.append(Event(self.turn, self.moves, None, text))

    def draw(self, player: Player, amount: int) -> int:
        """Draw as many of that amount as there are, and say how many."""
        if len(player.deck) < amount:
            player.deck[:0] = self.shuffled(player.discards)
            player.discards = []
        drawn = [player.deck.pop() for _ in range(min(amount, len(player.deck)))]
        player.hand += drawn
        self.reveals += len(drawn)
        return len(drawn)

    def look(self, number: int) -> None:
        """Show a room to the player whose turn it is."""
        room = self.room(number)
        self.reveals += not room.in_sight
        room.in_sight = True
        room.seen_by = sorted({*room.seen_by, self.seat})

    def barrier(self) -> int | None:
        """The first room, from the marker's on, that cannot be passed."""
        for number in range(max(self.position, 1), len(self.rooms) + 1):
            card = self.card_in(number)
            if card and self.room(number).face_up:
                off_guard = self.surprised and number == self.position
                if card.impassable or (card.kind is Kind.MONSTER and not off_guard):
                    return number
        return None


def new_game(cards: dict[str, Card], seed: int) -> Game:
    game = Game(cards, seed)
    every = [card for card in cards.values() for _ in range(card.copies)]
    starters = [card.name for card in every if card.kind is Kind.STARTER]
    game.players = [Player(game.shuffled(starters)) for _ in range(2)]
    for player in game.players:
        game.draw(player, HAND)
    boss = [card.name for card in every if card.boss]
    rest = game.shuffled([c.name for c in every if c.kind in DUNGEON_KINDS and not c.boss])
    game.dungeon = game.shuffled(boss + rest[: BOSS_DEPTH - 1]) + rest[BOSS_DEPTH - 1 :]
    game.rooms = [Room(game.dungeon.pop()) for _ in range(ROOMS)]
    game.curses = [card.name for card in every if card.kind is Kind.CURSE]
    game.seat = game.shuffled([0, 1])[0]
    if game.curses:  # the price of the first pick
        curse = cards[game.curses.pop()]
        game.player.discards.append(curse.name)
        cost = f"{curse.gold} gold until it is burned"
        game.note(f"took a curse for going first: {curse.name}, {cost}.")
    return game
