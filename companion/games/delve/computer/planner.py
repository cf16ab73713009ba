"""Values a move by the most gold that the rest of the turn could then bring.

Known rooms are searched exactly. An unknown room is a gamble over the cards not yet seen.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..rules.cards import Card, Cost, Do, Effect, Kind, Pay
from ..rules.effects import Option
from ..rules.game import ROOMS
from ..rules.legal import in_order, payments
from ..rules.moves import UPRIGHT, Choose, Claim, Move, Rent, Use, Walk
from ..rules.view import Pile, View
from .worth import Worth, unseen_cards, worth_of_stowing

UNDRAWN = Card("A card yet to be drawn", Kind.STARTER, art="", movement=1, strength=1)
SEARCH_SIZE = 7  # different cards in hand and stops planned, together
LOOK = 0.1  # the worth, in gold, of learning what a room holds
PASSABLE = 0.8  # the rough chance that an unknown room can be walked through
EFFORT = 0.01  # of spending a card, so that of two equal plans the shorter wins

Purse = tuple[int, ...]  # the most that a hand can give, for each sort of payment


class Spot(NamedTuple):
    """An imagined moment of this turn."""

    position: int
    hand: Pile  # with the rented tools
    stops: int  # left to plan
    hidden: frozenset[int] = frozenset()  # rooms whose monster the plan has hidden

    def less(self, cards: Iterable[Card]) -> "Spot":
        hand = list(self.hand)
        for card in cards:
            hand.remove(card)
        return Spot(self.position, tuple(hand), self.stops, self.hidden)

    def plus(self, *cards: Card) -> "Spot":
        return Spot(self.position, in_order(self.hand + cards), self.stops, self.hidden)

    def hiding(self, room: int) -> "Spot":
        return self._replace(hidden=self.hidden | {room})

    def at(self, room: int) -> "Spot":
        return Spot(room, self.hand, self.stops - 1, self.hidden)


class Planner:
    def __init__(self, view: View, foresight: int) -> None:
        self.view = view
        self.worth = Worth(view)
        self.named = {card.name: card for card in view.cards}
        hand = in_order(view.hand + view.tools)
        # Each different card about doubles the search, so a varied hand plans fewer stops.
        stops = max(1, min(foresight, SEARCH_SIZE - len(set(view.hand))))
        self.now = Spot(view.position, hand, stops)
        self.gambles = [
            (card.costs, chance, self.worth.of_removing(card))
            for card, chance in unseen_cards(view).items()
        ]
        self.onward_from: dict[Spot, float] = {}
        self.arriving_at: dict[Spot, float] = {}
        self.prizes_for: dict[Purse, list[tuple[float, float]]] = {}
        self.last_plays = _last_plays(view.cards)
        self.resting_with: dict[Pile, float] = {}

    def value(self, move: Move) -> float:
        match move:
            case Walk(room, names):
                return self._walking(self.now, room, self._cards(names))
            case Claim(way, names) if card := self.view.here:
                return self._claiming(self.now, card, card.costs[way], self._cards(names))
            case Rent(name, names):
                return self._renting(self.named[name], self._cards(names))
            case Use(names):
                return self._using(self.now, self.named[names[0]])
            case Choose(None):
                return self._staying(self.now)
            case Choose(option) if option is not None:
                return self._choosing(option)
        return 0

    def _cards(self, names: tuple[str, ...]) -> Pile:
        return tuple(self.named[name] for name in names)

    def _renting(self, tool: Card, paid: Pile) -> float:
        spot = self.now.less(paid).plus(tool)
        return (self._using(spot, tool) if tool.does(Do.PEEK) else self._onward(spot)) - EFFORT

    def _using(self, spot: Spot, card: Card) -> float:
        if card.does(Do.STOW):  # left for last, when nothing else gains more
            return _stowing(spot.hand, card) - EFFORT / 2
        gain, spot = self._after(spot.less([card]), card.actions)
        spots = [spot]
        if card.does(Do.HIDE) and self.view.barrier:
            spots.append(spot.hiding(self.view.barrier))
        return gain + max(map(self._staying, spots)) - EFFORT / 2

    def _choosing(self, option: Option) -> float:
        do = self.view.pending and self.view.pending.do
        if isinstance(option, int):
            if do is Do.HIDE:
                return self._staying(self.now.hiding(option)) - EFFORT / 4
            return self._staying(self.now) + self._peeking(option)
        card = self.named[option]
        if do is Do.DISCARD:
            return self._staying(self.now.less([card]))
        if do is Do.STOW:
            return self._staying(self.now.less([card])) + worth_of_stowing(card) - EFFORT / 4
        spent = card in self.view.me.discards + self.view.me.played
        return self._staying(self.now.less([] if spent else [card])) - self.worth.of_keeping[card]

    def _peeking(self, room: int) -> float:
        """An unknown room is worth a look, and the nearer the better."""
        distance = (room - self.now.position) % ROOMS
        return 0 if self.view.rooms[room - 1].card else LOOK / (1 + distance)

    def _staying(self, spot: Spot) -> float:
        """From the marker's real room, with nothing new to check."""
        if not self.view.here:
            return self._onward(spot)
        return self._facing(spot, self.view.here, barred=self.view.barrier == spot.position)

    def _onward(self, spot: Spot) -> float:
        """The best of stopping for good and of going further."""
        if spot.stops <= 0 or not spot.hand:
            return self._resting(spot)
        if spot not in self.onward_from:
            self.onward_from[spot] = max(self._ways_on(spot))
        return self.onward_from[spot]

    def _resting(self, spot: Spot) -> float:
        """What the cards left over can still do: curse, or stow the best of the others."""
        if self.last_plays.isdisjoint(spot.hand):
            return 0
        if spot.hand not in self.resting_with:
            actions = [(card, effect) for card in spot.hand for effect in card.played]
            curses = sum(effect.amount for _, effect in actions if effect.do is Do.CURSE)
            stowings = [_stowing(spot.hand, card) for card, e in actions if e.do is Do.STOW]
            self.resting_with[spot.hand] = self.worth.of_cursing(curses) + max([0, *stowings])
        return self.resting_with[spot.hand]

    def _ways_on(self, spot: Spot) -> Iterator[float]:
        yield self._resting(spot)
        for room in self.view.rooms[spot.position :]:
            for paid in payments(spot.hand, Pay.MOVEMENT, room.number - spot.position):
                yield self._walking(spot, room.number, paid)
            if room.card and room.face_up and _bars(room.card, spot, room.number):
                yield from map(self._onward, _hidings(spot, room.card, room.number))
                return

    def _walking(self, spot: Spot, room: int, paid: Pile) -> float:
        gain, spot = self._after(spot.less(paid), _played(paid))
        spot = spot.at(room)
        if spot not in self.arriving_at:
            self.arriving_at[spot] = self._arriving(spot)
        return gain + self.arriving_at[spot] - EFFORT * len(paid)

    def _arriving(self, spot: Spot) -> float:
        room = self.view.rooms[spot.position - 1]
        if room.card is None:
            return self._gambling(spot)
        if room.face_up and room.number not in spot.hidden:
            return self._facing(spot, room.card, barred=_bars(room.card, spot, room.number))
        gain, spot = self._after(spot, room.card.revealed)
        alert = Effect(Do.ALERT) in room.card.revealed
        return gain + self._facing(spot, room.card, barred=room.card.impassable or alert)

    def _gambling(self, spot: Spot) -> float:
        """In an unknown room: claim its card if that beats walking on."""
        leaving = PASSABLE * self._onward(spot)
        gains = (chance * max(0, prize - leaving) for chance, prize in self._prizes(spot))
        return LOOK + leaving + sum(gains)

    def _prizes(self, spot: Spot) -> list[tuple[float, float]]:
        """The chance and the worth of each unseen card that this hand could pay for."""
        purse = _purse(spot.hand)
        if purse not in self.prizes_for:
            most = dict(zip(Pay, purse, strict=True))
            self.prizes_for[purse] = [
                (chance, prize)
                for costs, chance, prize in self.gambles
                if any(most[cost.pay] >= cost.amount for cost in costs)
            ]
        return self.prizes_for[purse]

    def _facing(self, spot: Spot, card: Card, barred: bool) -> float:
        """The best of claiming this room's card and of leaving it."""
        stuck = barred and _bars(card, spot, spot.position)
        leavings = _hidings(spot, card, spot.position) if stuck else [spot]
        claims = [
            self._claiming(spot, card, cost, paid)
            for cost in card.costs
            for paid in payments(spot.hand, cost.pay, cost.amount)
        ]
        return max([self._resting(spot), *claims, *map(self._onward, leavings)])

    def _claiming(self, spot: Spot, card: Card, cost: Cost, paid: Pile) -> float:
        prize = self.worth.of_removing(card) - EFFORT * len(paid)
        if card.boss:
            return prize
        if cost.pay is Pay.SACRIFICE:
            prize -= sum(self.worth.of_keeping.get(each, 0) for each in paid)
        played = _played(paid) if cost.pay in UPRIGHT else ()
        gain, spot = self._after(spot.less(paid), card.removed + played)
        return prize + gain + self._onward(spot.plus(card) if card.kind is Kind.ITEM else spot)

    def _after(self, spot: Spot, effects: Iterable[Effect]) -> tuple[float, Spot]:
        """Roughly what some effects are worth, and the hand that they leave."""
        gain = 0.0
        for effect in effects:
            if effect.do is Do.DRAW:
                spot = spot.plus(*[UNDRAWN] * effect.amount)
            elif effect.do is Do.DISCARD:
                held = [card for card in spot.hand if card.kind is not Kind.TOOL]
                spot = spot.less(sorted(held, key=lambda card: card.strength)[: effect.amount])
            elif effect.do is Do.BURN:
                gain += self.worth.of_burning
            elif effect.do is Do.CURSE:
                gain += self.worth.of_cursing(effect.amount)
            elif effect.do is Do.PEEK:
                unknown = sum(not room.card and not room.empty for room in self.view.rooms)
                gain += LOOK * min(effect.amount, unknown)
        return gain, spot


@lru_cache(maxsize=8)
def _last_plays(cards: Pile) -> frozenset[Card]:
    """Those that are still worth playing when the walking is done."""
    return frozenset(card for card in cards if card.does(Do.CURSE) or card.does(Do.STOW))


@lru_cache(maxsize=4096)
def _played(cards: Pile) -> tuple[Effect, ...]:
    return tuple(effect for card in cards for effect in card.played)


@lru_cache(maxsize=4096)
def _purse(hand: Pile) -> Purse:
    return tuple(sum(card.gives[pay] for card in hand) for pay in Pay)


@lru_cache(maxsize=4096)
def _stowing(hand: Pile, stower: Card) -> float:
    amount = sum(effect.amount for effect in stower.played if effect.do is Do.STOW)
    others = [card for card in hand if card is not stower and card.kind is not Kind.TOOL]
    return sum(sorted(map(worth_of_stowing, others), reverse=True)[:amount])


def _bars(card: Card, spot: Spot, room: int) -> bool:
    return card.impassable or (card.kind is Kind.MONSTER and room not in spot.hidden)


def _hidings(spot: Spot, card: Card, room: int) -> list[Spot]:
    """Each way to get past this card by hiding it."""
    hiders = [each for each in spot.hand if each.does(Do.HIDE)] if card.kind is Kind.MONSTER else []
    return [spot.less([hider]).hiding(room) for hider in hiders]
