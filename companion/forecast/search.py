"""Finding line-ups that have a rating.

It plays a few fights of the least change that looks right, learns from them, and looks again. A
line-up is offered once its own fights give the rating, and all of them put it well inside it.
"""

from collections.abc import Iterator
from math import log
from random import Random
from typing import NamedTuple

from companion.forecast import estimate, fight, setups, strength
from companion.forecast.changes import Change, Changes
from companion.forecast.estimate import Estimate
from companion.forecast.fight import Result
from companion.forecast.figures import Figures
from companion.forecast.lineups import Lineup
from companion.forecast.setups import Setup

OFFERS = 3
SURE = 56  # fights of its own, before a line-up is offered
_BATCH = 8
_PATIENCE = 480  # fights, in search of one offer
_LEEWAY = 0.2  # in log-odds, for a line-up that is being tried
_HOPELESS = 1.0
_LOSS = 4.0  # the log-odds of losing a hero are about this far below those of an Unfolding
_ROUNDS_OFF = 1.0

# The shares of fights to aim between: of an Unfolding, or for deadly of a hero lost.
_AIMS = {
    "trivial": (1e-99, 0.02),
    "easy": (0.08, 0.14),
    "fair": (0.28, 0.41),
    "hard": (0.62, 0.80),
    "deadly": (0.38, 0.75),
}


class Wish(NamedTuple):
    rating: str
    rounds: int | None = None


class Offer(NamedTuple):
    lineup: Lineup
    figures: Figures


class Search:
    def __init__(self, party: Setup, lineup: Lineup, wish: Wish, seed: int = 0) -> None:
        self.party, self.wish, self.seed = party, wish, seed
        self.table = party.table(Random(0))
        changes = Changes(self.table, lineup)
        self.open = sorted(changes, key=lambda each: each.size)
        guess = strength.log_odds(strength.of_party(self.table), changes.side)
        self.by_loss = wish.rating == "deadly"
        self.estimate = Estimate(guess - _LOSS * self.by_loss)
        self.low, self.high = map(_log_odds, _AIMS[wish.rating])
        self.played: dict[Change, list[Result]] = {}

    def guess(self) -> Lineup:
        return self._likeliest().lineup

    def offers(self, most: int = OFFERS) -> Iterator[Offer]:
        """Each changes other things than those before it."""
        for _ in range(most):
            if not (found := self._find()):
                return
            yield Offer(found.lineup, self._figures(found))
            if not found.size:  # it has the rating as it is
                return
            self.open = [each for each in self.open if each.kind != found.kind]

    def _find(self) -> Change | None:
        trying = None
        for _ in range(_PATIENCE // _BATCH):
            if not self.open:
                break
            if trying is None or self._miss(trying) > _LEEWAY:
                trying = self._likeliest()
            if len(self.played.get(trying, ())) < SURE:
                self._play(trying)
            elif self._is_right(trying):
                return trying
            elif self._miss(trying) > _HOPELESS:  # and none is nearer
                break
            else:
                self.open.remove(trying)
                trying = None
        return None

    def _likeliest(self) -> Change:
        """The least change that is on the mark, or else the nearest to it."""
        return min(self.open, key=self._miss)

    def _miss(self, change: Change) -> float:
        odds = self.estimate.log_odds(change)
        miss = max(self.low - odds, odds - self.high, 0)
        if self.wish.rounds and self.played:
            known = change if change in self.played else next(reversed(self.played))
            rounds = estimate.rounds(change, known, self.played[known])
            miss += max(abs(rounds - self.wish.rounds) - _ROUNDS_OFF / 2, 0) / 2
        return miss

    def _is_right(self, change: Change) -> bool:
        figures = self._figures(change)
        too_far = self.wish.rounds and abs(figures.rounds - self.wish.rounds) > _ROUNDS_OFF
        return figures.rating.word == self.wish.rating and not too_far

    def _play(self, change: Change) -> None:
        results = self.played[change] = self.played.pop(change, [])  # the latest is last
        setup = setups.prepare(self.table, change.lineup, self.party.tactics)
        numbers = range(len(results), len(results) + _BATCH)
        results += [fight.play(setup, self.seed, number) for number in numbers]
        self.estimate.fit(
            {
                each: [bool(r.unfolded if self.by_loss else r.unfolding) for r in fights]
                for each, fights in self.played.items()
            }
        )

    def _figures(self, change: Change) -> Figures:
        return Figures.of(self.played[change], self.party.heroes)


def aim(wish: Wish) -> float:
    """The log-odds of an Unfolding that it comes to."""
    low, high = _AIMS[wish.rating]
    return _log_odds((low + high) / 2) + _LOSS * (wish.rating == "deadly")


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


def offers(party: Setup, lineup: Lineup, wish: Wish, seed: int, most: int) -> Iterator[Offer]:
    """A task for a worker."""
    return Search(party, lineup, wish, seed).offers(most)
