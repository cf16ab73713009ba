"""How fast the Scoundrel solver is, and how often the coach wins.

    python -m tests.benchmarks.scoundrel [solver] [coach] [review] [--deals N] [--variant V]

It plays numbered deals from 1 up, which no training or tuning used. Times are CPU time. It exits
with status 1 if a target is missed.
"""

import argparse
import sys
from collections import defaultdict
from math import sqrt
from statistics import fmean
from time import process_time

from companion.games.scoundrel import deals
from companion.games.scoundrel.coach import endgame, lookahead
from companion.games.scoundrel.coach.advice import advise, play_out
from companion.games.scoundrel.coach.commentary import commentary
from companion.games.scoundrel.review import review
from companion.games.scoundrel.rules import Game, Variant
from companion.games.scoundrel.solver import Verdict, solve


class Stopwatch:
    def __init__(self):
        self.ms = []

    def time(self, function, *arguments):
        began = process_time()
        result = function(*arguments)
        self.ms.append((process_time() - began) * 1000)
        return result

    def at(self, share):
        return sorted(self.ms)[min(int(share * len(self.ms)), len(self.ms) - 1)]

    def __str__(self):
        marks = {"median": 0.5, "p95": 0.95, "p99": 0.99, "worst": 1}
        return ", ".join(f"{name} {self.at(share):.1f} ms" for name, share in marks.items())


def dealt(count, variant):
    return (Game.deal(deals.numbered(number), variant) for number in range(1, count + 1))


def peak_megabytes():
    import resource  # not on Windows

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def wilson(wins, games, z=1.96):
    centre, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def measure_solver(variant, count=1000):
    watch, winnable = Stopwatch(), 0
    for game in dealt(count, variant):
        if line := watch.time(solve, game).line:
            assert game.replay(line)[-1].won
            winnable += 1
    print(f"solver: {winnable} of {count} winnable; {watch}; peak {peak_megabytes():.0f} MB")
    quick = watch.at(0.5) <= 25 and watch.at(0.95) <= 300 and watch.at(1) < 1000
    return quick and peak_megabytes() < 100


def measure_coach(variant, count=2000):
    watch, wins, bands = Stopwatch(), 0, defaultdict(list)
    for game in dealt(count, variant):
        promised, estimates = False, []
        while not game.over:
            advice = watch.time(advise, game.view())
            promised |= advice.verdict is Verdict.WINNABLE
            estimates += [advice.chance] * (advice.verdict is Verdict.UNKNOWN)
            game = game.play(advice.move)
        assert game.won or not promised
        wins += game.won
        for chance in estimates:
            bands[min(int(chance * 5), 4)].append((chance, game.won))
    low, high = wilson(wins, count)
    print(
        f"coach: won {wins} of {count}, {wins / count:.1%} (95% interval {low:.1%} to {high:.1%})"
    )
    print(f"hints: {len(watch.ms)}; {watch}; {sum(watch.ms) / count:.0f} ms a deal")
    for _, band in sorted(bands.items()):
        estimated, won = map(fmean, zip(*band, strict=True))
        print(f"  {len(band)} hints that estimated {estimated:.0%} on average: {won:.0%} won")
    return wins / count >= 0.82 and watch.at(0.95) < 250 and sum(watch.ms) / count < 1000


def measure_review(variant, count=200):
    """The coach's losses are long games lost narrowly, which are the hard ones to review."""
    watch, charts, exact = Stopwatch(), Stopwatch(), 0
    for game in dealt(count, variant):
        end, moves = play_out(game)
        if end.lost:
            exact += watch.time(review, game.replay(moves)).exact
            endgame._trial.cache_clear()  # as if the player had asked for no hint
            lookahead._chance.cache_clear()
            charts.time(commentary, game.replay(moves), moves)
    print(
        f"review: {exact} of {len(watch.ms)} losses settled within the budget; {watch.ms and watch}"
    )
    print(f"charts: {charts.ms and charts}")
    return True


def main():
    parts = {"solver": measure_solver, "coach": measure_coach, "review": measure_review}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--variant", type=Variant, choices=Variant, default=Variant.STANDARD)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    size = [arguments.deals] if arguments.deals else []
    missed = [
        name for name in arguments.parts or parts if not parts[name](arguments.variant, *size)
    ]
    if missed:
        sys.exit(f"Target missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
