"""What the fights so far say about line-ups that have not been played."""

from collections.abc import Mapping, Sequence
from math import exp

from companion.forecast.changes import Change
from companion.forecast.fight import Result
from companion.forecast.strength import STEEPNESS

_DOUBT = (2.0, 1.0, 1.0, 1.0)  # standard deviations of the guess, and of each steepness
_LENGTH = (0.2, 0.6, -0.15)  # how each shift draws a fight out, as a power


class Estimate:
    """A logistic regression of an outcome on the shifts in strength, starting from a guess."""

    def __init__(self, guess: float) -> None:
        self.prior = (guess, STEEPNESS, STEEPNESS, STEEPNESS)
        self.weights = list(self.prior)

    def log_odds(self, change: Change) -> float:
        base, number, hp, attack = self.weights
        return base + number * change.shifts[0] + hp * change.shifts[1] + attack * change.shifts[2]

    def fit(self, seen: Mapping[Change, Sequence[bool]]) -> None:
        """Newton's steps, one weight at a time. More of anything never makes a fight easier."""
        for _ in range(60):
            for n, (prior, doubt) in enumerate(zip(self.prior, _DOUBT, strict=True)):
                slope, bend = (prior - self.weights[n]) / doubt**2, 1 / doubt**2
                for change, outcomes in seen.items():
                    x, p = (1, *change.shifts)[n], chance(self.log_odds(change))
                    slope += x * (sum(outcomes) - len(outcomes) * p)
                    bend += x * x * len(outcomes) * p * (1 - p)
                self.weights[n] += min(max(slope / bend, -1), 1)
                self.weights[n] = max(self.weights[n], 0.5) if n else self.weights[n]


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def rounds(change: Change, known: Change, results: Sequence[Result]) -> float:
    """From how long the fights of another line-up took."""
    apart = zip(_LENGTH, change.shifts, known.shifts, strict=True)
    mean = sum(each.rounds for each in results) / len(results)
    return mean * exp(sum(power * (shift - other) for power, shift, other in apart))
