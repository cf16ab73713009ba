"""What many fights add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

from companion.forecast.fight import Result

_Z = 1.96  # for 95%
_TELLING, _FEWEST = 30, 50  # fights, before a rating is shown, and before it is settled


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
WORDS = [each.word for each in RATINGS]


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
    def rating(self) -> Rating:
        return rating_of(self.unfolding, self.unfolded)

    @property
    def means_something(self) -> bool:
        """Whether the rating is worth showing."""
        return self.fights >= _TELLING and self.margin <= 0.15

    @property
    def is_settled(self) -> bool:
        """Within 5 points, or within 10 if the rating is the same at both ends of that."""
        shares = (interval(each, self.fights) for each in (self.unfolding, self.unfolded))
        best, worst = map(rating_of, *shares)
        return self.fights >= _FEWEST and self.margin <= (0.10 if best == worst else 0.05)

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


def rating_of(unfolding: float, unfolded: float) -> Rating:
    return next(
        each
        for each in reversed(RATINGS)
        if unfolded >= each.unfolded or (each.unfolding is not None and unfolding >= each.unfolding)
    )


def interval(share: float, fights: int) -> tuple[float, float]:
    """Wilson's."""
    middle = (share + _Z**2 / (2 * fights)) / (1 + _Z**2 / fights)
    return max(0, middle - margin(share, fights)), middle + margin(share, fights)


def margin(share: float, fights: int) -> float:
    """Half of Wilson's interval, which is not 0 for something that has never happened yet."""
    spread = sqrt(share * (1 - share) / fights + (_Z / (2 * fights)) ** 2)
    return _Z * spread / (1 + _Z**2 / fights)
