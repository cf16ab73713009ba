"""The computer's guesses: what a card is worth in gold, and what a face-down room may hold."""

from collections import Counter
from functools import cached_property, lru_cache
from statistics import fmean

from ..rules.cards import DUNGEON_KINDS, Card, Do, Kind
from ..rules.game import BOSS_DEPTH
from ..rules.view import View

EFFECT_POWER = {
    Do.DRAW: 1.8,
    Do.CURSE: 1.5,
    Do.KEY: 0.8,
    Do.BURN: 0.8,
    Do.STOW: 0.5,
    Do.HIDE: 0.4,
    Do.PEEK: 0.3,
}
GOLD_PER_POWER = 0.07  # for each card still in the dungeon deck
GOLD_PER_STOWED_POWER = 0.1
PROGRESS = 0.2  # any removal is better than none
VICTORY = 20.0


@lru_cache(maxsize=256)
def power(card: Card) -> float:
    """How much a card helps in a hand. Only one of its two values is used at a time."""
    low, high = sorted((0.6 * min(card.movement, 3), card.strength))
    return high + 0.4 * low + sum(EFFECT_POWER.get(e.do, 0) * e.amount for e in card.played)


def worth_of_stowing(card: Card) -> float:
    return GOLD_PER_STOWED_POWER * power(card)


class Worth:
    def __init__(self, view: View) -> None:
        self.view = view
        usual = fmean([power(card) for card in view.owned] or [0])
        rate = GOLD_PER_POWER * view.dungeon_size
        # A card's gold, and what it adds to the hands still to come; below zero for dead weight.
        self.of_keeping = {card: card.gold + rate * (power(card) - usual) for card in view.cards}
        self.curse = next((card for card in view.cards if card.kind is Kind.CURSE), None)

    @cached_property
    def of_burning(self) -> float:
        return max([0, *(-self.of_keeping[card] for card in self.view.owned)])

    def of_cursing(self, amount: int) -> float:
        """A curse costs the rival about what it would cost this seat."""
        return (
            -self.of_keeping[self.curse] * min(amount, self.view.curses_left) if self.curse else 0
        )

    def of_removing(self, card: Card) -> float:
        if card.boss:
            # Ending the game is worth everything when ahead, and is a blunder when behind.
            return VICTORY if self.view.gold + card.gold >= self._rivals_gold() else -VICTORY
        return PROGRESS + (self.of_keeping[card] if card.kind is Kind.ITEM else card.gold)

    def _rivals_gold(self) -> int:
        """As far as it is known. Every curse not seen elsewhere must be theirs."""
        view, curse = self.view, self.curse
        shown = view.rival.trophies + view.rival.discards
        gold = sum(card.gold for card in shown if card is not curse)
        if curse:
            elsewhere = view.curses_left + (view.owned + view.gone).count(curse)
            gold += curse.gold * (curse.copies - elsewhere)
        return gold


def unseen_cards(view: View) -> dict[Card, float]:
    """The chance of each card being in a room that this seat knows nothing about."""
    boss_dealt = view.dungeon_size < BOSS_DEPTH
    unseen = Counter({card: card.copies for card in view.cards if card.kind in DUNGEON_KINDS})
    unseen -= Counter(room.card for room in view.rooms if room.card)
    unseen -= Counter(view.owned + view.gone + view.me.trophies)
    unseen -= Counter(view.rival.trophies + view.rival.discards)
    total = unseen.total()
    return {card: count / total for card, count in unseen.items() if boss_dealt or not card.boss}
