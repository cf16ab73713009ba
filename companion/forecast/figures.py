"""What many fights add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from companion.forecast.fight import Result

_Z = 1.96  # for 95%


class Rating(NamedTuple):
    """A fight has the worst rating whose limits it reaches, on either count."""

    word: str
    unfolding: float | None  # the least share of fights in which someone Unfolds
    unfolded: float  # or in which a hero is lost


RATINGS = (
    Rating("trivial", 0, 0),
    Rating("easy", 0.05, 0.01),
    Rating("fair", 0.20, 0.04),
    Rating("hard", 0.50, 0.12),
    Rating("deadly", None, 0.25),  # most Unfoldings end in a scar, which is not a death
)


class Risk(NamedTuple):
    name: str
    unfolding: float
    unfolded: float


@dataclass(frozen=True)
class Figures:
    fights: int
    won: float
    called_off: float
    unfolding: float
    unfolded: float
    rounds: float
    scars: float
    heroes: tuple[Risk, ...]
    lengths: dict[int, int]  # how many fights took each number of rounds

    @classmethod
    def of(cls, results: Sequence[Result], heroes: Sequence[str]) -> "Figures":
        fights = len(results)
        unfolding = Counter(name for each in results for name in each.unfolding)
        unfolded = Counter(name for each in results for name in each.unfolded)
        return cls(
            fights,
            won=sum(each.won for each in results) / fights,
            called_off=sum(each.called_off for each in results) / fights,
            unfolding=sum(bool(each.unfolding) for each in results) / fights,
            unfolded=sum(bool(each.unfolded) for each in results) / fights,
            rounds=sum(each.rounds for each in results) / fights,
            scars=sum(each.scars for each in results) / fights,
            heroes=tuple(Risk(n, unfolding[n] / fights, unfolded[n] / fights) for n in heroes),
            lengths=dict(sorted(Counter(each.rounds for each in results).items())),
        )

    @property
    def margin(self) -> float:
        return max(margin(each, self.fights) for each in (self.won, self.unfolding, self.unfolded))

    @property
    def danger(self) -> float:
        """Only to compare two fights. Rounds tell apart those in which nothing goes wrong."""
        return self.unfolding + self.unfolded + (1 - self.won) + self.rounds / 1_000

    @property
    def rating(self) -> Rating:
        return next(
            each
            for each in reversed(RATINGS)
            if self.unfolded >= each.unfolded
            or (each.unfolding is not None and self.unfolding >= each.unfolding)
        )

    def as_json(self) -> dict[str, Any]:
        names = ("won", "unfolding", "unfolded", "rounds", "scars", "margin", "called_off")
        return {
            "fights": self.fights,
            **{name: round(getattr(self, name), 4) for name in names},
            "rating": self.rating.word,
            "heroes": {
                name: {"unfolding": round(unfolding, 4), "unfolded": round(unfolded, 4)}
                for name, unfolding, unfolded in self.heroes
            },
        }


def margin(share: float, fights: int) -> float:
    """Half of Wilson's interval, which is not 0 for something that has never happened yet."""
    spread = sqrt(share * (1 - share) / fights + (_Z / (2 * fights)) ** 2)
    return _Z * spread / (1 + _Z**2 / fights)
