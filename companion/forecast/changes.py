"""The smallest changes that make an encounter easier or harder."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from companion import limits
from companion.forecast.figures import Figures
from companion.forecast.setups import Lineup, Squad
from companion.models import BestiaryEntry

MOST = 4  # that are tried at a time


class Variation(NamedTuple):
    """One enemy less, one more, or one in another's place."""

    less: BestiaryEntry | None = None
    more: BestiaryEntry | None = None

    def __str__(self) -> str:
        if self.less and self.more:
            return f"{self.more} in place of one {self.less}"
        return f"One {self.less} fewer" if self.less else f"One more {self.more}"

    def applied(self, lineup: Lineup) -> Lineup:
        squads = {squad.entry: squad for squad in lineup.squads}
        zone = squads[self.less.pk].zone if self.less else None
        for entry, by in ((self.less, -1), (self.more, 1)):
            if entry:
                squad = squads.get(entry.pk, Squad(entry.pk, 0, zone))
                squads[entry.pk] = squad._replace(copies=squad.copies + by)
        return lineup._replace(squads=tuple(squad for squad in squads.values() if squad.copies))


def candidates(lineup: Lineup, bestiary: Sequence[BestiaryEntry], harder: bool) -> list[Variation]:
    """Levels and HP only pick what is worth trying. Playing them says what they do."""
    ladder = sorted(bestiary, key=_strength)
    present = [each for each in ladder if any(squad.entry == each.pk for squad in lineup.squads)]
    total = sum(squad.copies for squad in lineup.squads)
    found = _harder(present, ladder, total) if harder else _easier(present, ladder, total)
    return list(islice(found, MOST))


def nearest(before: Figures, after: Sequence[Figures], harder: bool) -> int | None:
    """Of those that move the danger the right way, the least that changes the rating; or, if
    none does, the one that goes furthest."""
    shifts = [(each.danger - before.danger) * (1 if harder else -1) for each in after]
    right = [n for n, shift in enumerate(shifts) if shift > 0]
    if rerated := [n for n in right if after[n].rating != before.rating]:
        return min(rerated, key=shifts.__getitem__)
    return max(right, key=shifts.__getitem__, default=None)


def _easier(
    present: list[BestiaryEntry], ladder: list[BestiaryEntry], total: int
) -> Iterator[Variation]:
    if total > 1:
        yield from (Variation(less=each) for each in present[: MOST - 1])
    for each in reversed(present):
        weaker = [other for other in ladder if _strength(other) < _strength(each)]
        yield from (Variation(each, other) for other in reversed(weaker[-2:]))


def _harder(
    present: list[BestiaryEntry], ladder: list[BestiaryEntry], total: int
) -> Iterator[Variation]:
    if total < limits.ENEMIES:
        yield from (Variation(more=each) for each in present[:2])
        yield from (Variation(more=each) for each in ladder[:1] if each not in present)
    for each in present:
        stronger = [other for other in ladder if _strength(other) > _strength(each)]
        yield from (Variation(each, other) for other in stronger[:2])


def _strength(entry: BestiaryEntry) -> tuple[int, int]:
    return entry.level, sum(entry.hp)
