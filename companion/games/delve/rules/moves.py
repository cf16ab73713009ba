"""The moves of a turn. Each checks everything before it changes anything."""

from collections import Counter
from dataclasses import dataclass

from companion.errors import Refused

from . import effects
from .cards import Card, Cost, Effect, Kind, Pay
from .ending import end_turn, finish
from .game import OUTSIDE, ROOMS, Ending, Game

RENT = Cost(Pay.ENERGY, 1)
UPRIGHT = (Pay.MOVEMENT, Pay.STRENGTH, Pay.LOCK)  # the payments in which a card's effect counts


@dataclass(frozen=True)
class Rent:
    tool: str
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Walk:
    room: int
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Claim:
    """Take, defeat or clear the card in the marker's room, by one of its costs."""

    way: int
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Use:
    """Play one card or tool for its effect alone."""

    cards: tuple[str, ...]


@dataclass(frozen=True)
class Choose:
    option: effects.Option | None


@dataclass(frozen=True)
class EndTurn:
    pass


Move = Rent | Walk | Claim | Use | Choose | EndTurn


def play(game: Game, seat: int, move: Move) -> None:
    if game.ending:
        raise Refused("The game is over.")
    if seat != game.seat:
        raise Refused("It is not your turn.")
    if game.pending and not isinstance(move, Choose):
        raise Refused(effects.CHOICES[game.pending[0].do].question)
    _carry_out(game, move)
    game.moves += 1


def _carry_out(game: Game, move: Move) -> None:
    match move:
        case Rent(tool, cards):
            _rent(game, tool, _held(game, cards))
        case Walk(room, cards):
            _walk(game, room, _held(game, cards))
        case Claim(way, cards):
            _claim(game, way, _held(game, cards))
        case Use(cards):
            _use(game, _held(game, cards))
        case Choose(option):
            effects.choose(game, option)
        case EndTurn():
            end_turn(game)


def _rent(game: Game, tool: str, cards: list[Card]) -> None:
    if tool not in game.cards or game.cards[tool].kind is not Kind.TOOL:
        raise Refused("There is no such tool.")
    if game.position != OUTSIDE:
        raise Refused("Tools are rented before you enter the dungeon.")
    if tool in game.rented:
        raise Refused(f"You have already rented the {tool} this turn.")
    _pay(game, cards, RENT, f"The {tool}")
    game.rented.append(tool)
    game.tools.append(tool)
    game.note(f"rented the {tool} with {_listed(cards)}.")


def _walk(game: Game, number: int, cards: list[Card]) -> None:
    if not 1 <= number <= ROOMS:
        raise Refused(f"The rooms are numbered 1 to {ROOMS}.")
    if number <= game.position:
        raise Refused(f"You are in room {game.position}, and can only go forward.")
    barrier = game.barrier()
    if barrier and number > barrier and (card := game.card_in(barrier)):
        remedy = "is Impassable: clear it" if card.impassable else "bars the way: defeat or hide it"
        raise Refused(f"{card.name} in room {barrier} {remedy} first.")
    played = _pay(game, cards, Cost(Pay.MOVEMENT, number - game.position), f"Room {number}")
    game.position, game.surprised = number, False
    game.note(f"went to room {number} with {_listed(cards)}.")
    effects.fire(game, [*_check_room(game), *played])


def _check_room(game: Game) -> tuple[Effect, ...]:
    room, card = game.room(game.position), game.card_in(game.position)
    if card is None or room.face_up:
        return ()
    game.look(game.position)
    if card.kind is Kind.ITEM:
        game.note("found an item.")
        return ()
    room.face_up, room.seen_by = True, [0, 1]
    game.reveals += 1
    game.surprised = card.kind is Kind.MONSTER
    game.note(f"revealed {card.name}.")
    return card.revealed


def _claim(game: Game, way: int, cards: list[Card]) -> None:
    card = game.card_in(game.position)
    if card is None:
        raise Refused("There is nothing here to take or fight. Go to a room first.")
    if not 0 <= way < len(card.costs):
        raise Refused("This card cannot be removed that way.")
    played = _pay(
        game, cards, card.costs[way], "This item" if card.kind is Kind.ITEM else card.name
    )
    game.room(game.position).card = None
    game.surprised = False
    if card.kind is Kind.ITEM:
        game.player.hand.append(card.name)
        game.note(*(f"took {what} with {_listed(cards)}." for what in ("the item", card.name)))
    else:
        (game.player.trophies if card.trophy else game.gone).append(card.name)
        verb = "defeated" if card.kind is Kind.MONSTER else "cleared"
        how = "by burning" if card.costs[way].pay is Pay.SACRIFICE else "with"
        prize = f", for {card.gold} gold" if card.gold else ""
        game.note(f"{verb} {card.name} {how} {_listed(cards)}{prize}.")
    if card.boss:
        finish(game, Ending.BOSS)
    else:
        effects.fire(game, [*card.removed, *played])


def _use(game: Game, cards: list[Card]) -> None:
    if len(cards) != 1:
        raise Refused("Pick one card to play for its effect alone.")
    card = cards[0]
    if reason := effects.why_futile(game, card):
        raise Refused(f"{card.name} would do nothing: there is {reason}.")
    _spend(game, cards, game.player.played)
    game.note(f"used {card.name}.")
    effects.fire(game, card.actions)


def _held(game: Game, names: tuple[str, ...]) -> list[Card]:
    if Counter(names) - Counter(game.player.hand + game.tools):
        raise Refused("You do not hold those cards.")
    return [game.cards[name] for name in names]


def _pay(game: Game, cards: list[Card], cost: Cost, what: str) -> list[Effect]:
    """Spend cards on one action, losing any excess, and return the effects that they set off."""
    for card in cards:
        if card.kind is Kind.TOOL and not card.gives[cost.pay]:
            raise Refused(f"The {card.name} is a rented tool, and cannot pay for this.")
    total = sum(card.gives[cost.pay] for card in cards)
    if total < cost.amount:
        raise Refused(_shortfall(cost, what, total if cards else None))
    if cost.pay is Pay.SACRIFICE and total > cost.amount:
        raise Refused(f"{what} takes exactly {cost.amount} of your cards, not {total}.")
    _spend(game, cards, game.gone if cost.pay is Pay.SACRIFICE else game.player.played)
    return [effect for card in cards for effect in card.actions] if cost.pay in UPRIGHT else []


def _shortfall(cost: Cost, what: str, total: int | None) -> str:
    if cost.pay is Pay.LOCK:
        return f"{what} is locked. Pick a Key; one can be rented before you enter."
    unit = "of your cards" if cost.pay is Pay.SACRIFICE else cost.pay
    if total is None:
        return f"{what} takes {cost.amount} {unit}. Pick cards from your hand first."
    return f"{what} takes {cost.amount} {unit}, and the cards you picked give {total}."


def _spend(game: Game, cards: list[Card], pile: list[str]) -> None:
    for card in cards:
        if card.kind is Kind.TOOL:
            game.tools.remove(card.name)
        else:
            game.player.hand.remove(card.name)
            pile.append(card.name)


def _listed(cards: list[Card]) -> str:
    counts = Counter(card.name for card in cards)
    *others, last = (name if n == 1 else f"{name} ×{n}" for name, n in counts.items())
    return f"{', '.join(others)} and {last}" if others else last
