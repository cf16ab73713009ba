"""How a turn ends, how the game ends, and who has won."""

from dataclasses import dataclass

from companion.errors import Refused

from .cards import Card
from .game import CAVE_IN_TURNS, HAND, OUTSIDE, ROOMS, Ending, Game, Room


def end_turn(game: Game) -> None:
    player = game.player
    player.discards += player.played + player.hand
    player.played, player.hand, player.stowed = [], player.stowed, []
    game.draw(player, HAND)
    game.note("ended the turn." if game.position != OUTSIDE else "stayed outside.")
    game.reveals += 1
    game.position, game.surprised, game.rented, game.tools = OUTSIDE, False, [], []
    game.idle_turns = game.idle_turns + 1 if all(room.card for room in game.rooms) else 0
    caved_in = game.idle_turns == CAVE_IN_TURNS
    if caved_in:
        _cave_in(game)
    _slide_and_deal(game)
    if len(game.rooms) < ROOMS or any(game.cards[name].boss for name in game.buried):
        finish(game, Ending.CAVE_IN if caved_in else Ending.EMPTIED)
    else:
        game.turn, game.seat = game.turn + 1, 1 - game.seat


def _cave_in(game: Game) -> None:
    room = game.rooms.pop(0)
    game.buried.append(str(room.card))
    game.idle_turns = 0
    game.announce(f"Room 1 caved in, and {room.card if room.face_up else 'its card'} was lost.")


def _slide_and_deal(game: Game) -> None:
    emptied = [str(number) for number, room in enumerate(game.rooms, 1) if not room.card]
    if emptied:
        game.announce(f"The rooms slid up (emptied: {', '.join(emptied)}).")
    game.rooms = [room for room in game.rooms if room.card]
    for room in game.rooms:
        room.new = room.in_sight = False
    while len(game.rooms) < ROOMS and game.dungeon:
        game.rooms.append(Room(game.dungeon.pop(), new=True))


def concede(game: Game, seat: int) -> None:
    """Either player may, whoever's turn it is."""
    if game.ending:
        raise Refused("The game is over.")
    game.conceder = seat
    finish(game, Ending.CONCEDED)


def finish(game: Game, ending: Ending) -> None:
    game.ending, game.pending = ending, []
    game.reveals += 1


@dataclass(frozen=True)
class Score:
    trophies: list[Card]
    treasures: list[Card]  # gold on the cards of one's deck, wherever they are
    swords: int

    @property
    def gold(self) -> int:
        return sum(card.gold for card in self.trophies + self.treasures)


def score(game: Game, seat: int) -> Score:
    owned = [game.cards[name] for name in sorted(game.players[seat].owned)]
    return Score(
        trophies=[card for card in owned if card.trophy],
        treasures=[card for card in owned if card.gold and not card.trophy],
        swords=sum(card.sword for card in owned),
    )


def winner(game: Game) -> int | None:
    """The winning seat of a finished game, or None for a draw."""
    if game.conceder is not None:
        return 1 - game.conceder
    first, second = ((each.gold, each.swords) for each in (score(game, 0), score(game, 1)))
    return None if first == second else int(second > first)
