"""A line-up out of nothing, for when the players pick a quarrel."""

from random import Random

from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast import changes, strength
from companion.forecast.lineups import Lineup, Squad
from companion.forecast.search import Wish, aim
from companion.forecast.strength import Side
from companion.models import BestiaryEntry

_AMONG = 10  # kinds that fit best, of which one is picked


def lineup(
    table: Table, wish: Wish, entry: BestiaryEntry | None, rng: Random, last: int = 0
) -> Lineup:
    """Of that entry, or else of one that comes near the rating with no tuning. A boss is not
    met by chance, nor the `last` entry twice running."""
    bestiary = table.fetch(BestiaryEntry)
    common = [each for each in bestiary if not changes.is_boss(each, 1)]
    entries = [entry] if entry else [e for e in common if e.pk != last] or common or bestiary
    if not entries:
        raise Refused("The bestiary is empty. Add enemies to it under Prep.")
    party = strength.of_party(table)

    def nearest(entry: BestiaryEntry) -> tuple[float, Squad]:
        one = strength.of_squad(table, Squad(entry.pk, 1))
        counts = range(1, 1 + (1 if changes.is_boss(entry, 1) else changes.HANDY))
        odds = {n: strength.log_odds(party, Side.of([one] * n)) for n in counts}
        return min((abs(odds[n] - aim(wish)), Squad(entry.pk, n)) for n in counts)

    return Lineup.on(table, rng.choice(sorted(map(nearest, entries))[:_AMONG])[1])
