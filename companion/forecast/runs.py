"""A forecast, or a search for a line-up, that is under way."""

import os
from functools import partial

from companion.errors import Refused
from companion.forecast import fight, search
from companion.forecast.fight import Result
from companion.forecast.figures import Figures
from companion.forecast.jobs import Job
from companion.forecast.lineups import Lineup
from companion.forecast.search import Offer, Wish
from companion.forecast.setups import Setup

FIGHTS = 1_000
MOST_FIGHTS = 100_000
_MOST_WORKERS = 8
_WORTH_A_WORKER = 40  # fights
_LOOK_EVERY = 10  # fights, to see whether the figures are settled


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Run(Job[Result]):
    """In the background it leaves a core to the server, and ends once its figures are settled."""

    def __init__(
        self,
        setup: Setup,
        fights: int = FIGHTS,
        seed: int = 0,
        patience: float | None = None,
        workers: int | None = None,
    ) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refused(f"A forecast plays from 1 to {MOST_FIGHTS:,} fights, not {fights}.")
        self.setup, self.fights, self.seed = setup, fights, seed
        self._may_settle, self._looked = bool(patience), 0
        wanted = fights // _WORTH_A_WORKER
        shares = workers or max(1, min(cores() - bool(patience), _MOST_WORKERS, wanted))
        numbers = (range(n, fights, shares) for n in range(shares))
        super().__init__([partial(fight.play_all, setup, seed, each) for each in numbers], patience)

    @property
    def played(self) -> int:
        """With none missing between, so that the figures do not depend on the number of cores."""
        shares = len(self._results)
        first_missing = (n + shares * len(each) for n, each in enumerate(self._results))
        return min(self.fights, *first_missing)

    def figures(self) -> Figures | None:
        """Of the fights so far."""
        self.results()
        return self._of_first(played) if (played := self.played) else None

    def _of_first(self, fights: int) -> Figures:
        shares = len(self._results)
        results = [self._results[n % shares][n // shares] for n in range(fights)]
        return Figures.of(results, self.setup.heroes)

    def _is_done(self) -> bool:
        if not self._may_settle:
            return False
        for fights in range(self._looked + _LOOK_EVERY, self.played + 1, _LOOK_EVERY):
            if self._of_first(fights).is_settled:
                self.fights = fights
                return True
            self._looked = fights
        return False


class Tuner(Job[Offer]):
    def __init__(
        self,
        party: Setup,
        lineup: Lineup,
        wish: Wish,
        seed: int = 0,
        most: int = search.OFFERS,
        patience: float | None = None,
    ) -> None:
        self.lineup, self.wish = lineup, wish
        super().__init__([partial(search.offers, party, lineup, wish, seed, most)], patience)

    def offers(self) -> list[Offer]:
        return self.results()[0]
