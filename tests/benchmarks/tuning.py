"""python -m tests.benchmarks.tuning

Each starter enemy's group is halved and tuned to one rating, and the first offer is then forecast
afresh with other cards."""

import shutil
from itertools import cycle, product
from statistics import median
from time import perf_counter

from tests.benchmarks.forecast import FOLDER, GROUPS, report  # isort: skip - it sets Django up

from companion.exchange import example
from companion.forecast import setups
from companion.forecast.figures import WORDS, margin, rating_of
from companion.forecast.lineups import Lineup, Squad
from companion.forecast.runs import Run, Tuner
from companion.forecast.search import Wish
from companion.models import BestiaryEntry
from companion.store import database, tables


def is_within_margin(figures, word):
    shares = (figures.unfolding, figures.unfolded)
    ends = [(s - margin(s, figures.fights), s, s + margin(s, figures.fights)) for s in shares]
    return any(rating_of(max(a, 0), max(b, 0)).word == word for a, b in product(*ends))


def trial(table, name, count, word):
    squad = Squad(BestiaryEntry.objects.get(name=name).pk, -(-count // 2))
    lineup, start = Lineup((squad,), ("Near", "Middle", "Far")), perf_counter()
    tuner = Tuner(setups.party(table), lineup, Wish(word), most=1)
    tuner.wait()
    took = perf_counter() - start
    for offer in tuner.offers():
        run = Run(setups.prepare(table, offer.lineup), 400, seed=1, workers=1)
        run.wait()
        found = run.figures()
        shares = f"{found.rating.word}, {found.unfolding:.0%} and {found.unfolded:.0%}"
        report(f"{word}: {next(offer.lineup.described(table))}", f"  {shares}, {took:.0f} s")
        return found.rating.word == word, is_within_margin(found, word), took
    report(f"{word}: {name}", f"  no offer, {took:.0f} s")
    return False, False, took


def main():
    database.prepare()
    table = tables.load(example.create().pk)
    trials = [trial(table, *group, word) for group, word in zip(GROUPS.items(), cycle(WORDS))]
    right, near, times = zip(*trials, strict=True)
    report("The rating asked for", f"{sum(right)} of {len(trials)}")
    report("Or within the margin of it", f"{sum(near)} of {len(trials)}")
    report("The first offer", f"{median(times):.1f} s, and {max(times):.1f} s at most")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(FOLDER, ignore_errors=True)
