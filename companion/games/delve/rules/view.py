"""What one seat may know. Pages and the computer get this, and never the game itself."""

from dataclasses import dataclass, replace

from . import effects
from .cards import Card, Effect, Kind
from .game import OUTSIDE, ROOMS, Event, Game, Room

Pile = tuple[Card, ...]


@dataclass(frozen=True)
class RoomView:
    number: int
    card: Card | None  # None if it is empty, or not known to this seat
    empty: bool
    face_up: bool
    new: bool
    remembered: bool  # known by the memory aid alone


@dataclass(frozen=True)
class PlayerView:
    hand_size: int
    deck_size: int
    played: Pile
    discards: Pile
    trophies: Pile
    stowed: Pile

    @property
    def trophy_gold(self) -> int:
        return sum(card.gold for card in self.trophies)


@dataclass(frozen=True)
class View:
    cards: Pile  # the card list, which is no secret
    my_turn: bool
    turn: int
    me: PlayerView
    rival: PlayerView
    hand: Pile
    deck: Pile  # by name, never in its true order
    rooms: tuple[RoomView, ...]
    dungeon_size: int
    gone: Pile
    curses_left: int
    position: int
    surprised: bool
    barrier: int | None
    for_rent: Pile
    tools: Pile
    usable: Pile  # the cards and tools whose effect would do something now
    pending: Effect | None
    options: tuple[effects.Option, ...]
    idle_turns: int

    @property
    def here(self) -> Card | None:
        return self.rooms[self.position - 1].card if self.position != OUTSIDE else None

    @property
    def rooms_ahead(self) -> range:
        """The rooms that enough movement would reach."""
        return range(self.position + 1, (self.barrier or ROOMS) + 1)

    @property
    def owned(self) -> Pile:
        return self.hand + self.deck + self.me.played + self.me.discards + self.me.stowed

    @property
    def curses(self) -> int:
        return sum(card.kind is Kind.CURSE for card in self.owned)

    @property
    def gold(self) -> int:
        return self.me.trophy_gold + sum(card.gold for card in self.owned)


def view_of(game: Game, seat: int, memory: bool = False) -> View:
    my_turn = seat == game.seat and not game.ending
    hand, tools = _pile(game, game.players[seat].hand), _pile(game, game.tools)
    playable = hand + tools if my_turn else ()
    stall = game.cards.values() if my_turn and game.position == OUTSIDE else ()
    return View(
        cards=tuple(game.cards.values()),
        my_turn=my_turn,
        turn=game.turn,
        me=_player(game, seat),
        rival=_player(game, 1 - seat),
        hand=hand,
        deck=_pile(game, sorted(game.players[seat].deck)),
        rooms=tuple(_room(game, n, room, seat, memory) for n, room in enumerate(game.rooms, 1)),
        dungeon_size=len(game.dungeon),
        gone=_pile(game, game.gone),
        curses_left=len(game.curses),
        position=game.position,
        surprised=game.surprised,
        barrier=game.barrier(),
        for_rent=tuple(c for c in stall if c.kind is Kind.TOOL and c.name not in game.rented),
        tools=tools,
        usable=tuple(card for card in playable if not effects.why_futile(game, card)),
        pending=game.pending[0] if my_turn and game.pending else None,
        options=tuple(effects.options(game)) if my_turn else (),
        idle_turns=game.idle_turns,
    )


def log_of(game: Game, seat: int | None) -> list[Event]:
    """The log as this seat reads it. With no seat, as both may."""
    return [
        replace(event, text=event.private if event.seat == seat else event.text, private="")
        if event.private
        else event
        for event in game.log
    ]


def _pile(game: Game, names: list[str]) -> Pile:
    return tuple(game.cards[name] for name in names)


def _player(game: Game, seat: int) -> PlayerView:
    player = game.players[seat]
    piles = (player.played, player.discards, player.trophies, player.stowed)
    return PlayerView(len(player.hand), len(player.deck), *(_pile(game, pile) for pile in piles))


def _room(game: Game, number: int, room: Room, seat: int, memory: bool) -> RoomView:
    visible = room.face_up or (room.in_sight and seat == game.seat)
    remembered = memory and not visible and seat in room.seen_by
    card = game.card_in(number) if visible or remembered else None
    return RoomView(number, card, room.card is None, room.face_up, room.new, remembered)
