"""The line-ups that an encounter could be tuned to, and how far each is from it."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from math import log
from typing import NamedTuple

from companion import limits
from companion.engine.fight.groups import BOSS_HP
from companion.engine.table import Table
from companion.forecast import strength
from companion.forecast.lineups import Lineup, Squad
from companion.forecast.strength import Side
from companion.models import BestiaryEntry
from companion.rules.tuning import Tuning

MOST_MINIONS = 24  # unless there are more to begin with
HANDY = 8  # enemies, more than which are slow to run at the table
_HP = (20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300, limits.HP_PERCENT)
_ATTACK = range(-3, 5)


class Change(NamedTuple):
    lineup: Lineup
    shifts: tuple[float, float, float]  # in strength, by the number, by HP and by attack
    size: float  # how much of a change a GM would feel it to be

    @property
    def kind(self) -> tuple[bool, ...]:
        return tuple(map(bool, self.shifts))


def is_boss(entry: BestiaryEntry, copies: int) -> bool:
    return copies == 1 and sum(entry.hp) >= BOSS_HP


class Changes:
    """Bosses stay as many as they are. HP and attack change for them, or else for everyone."""

    def __init__(self, table: Table, lineup: Lineup) -> None:
        self.lineup, squads = lineup, lineup.squads
        self.entries = [table.get(BestiaryEntry, squad.entry) for squad in squads]
        self.bosses = [is_boss(e, s.copies) for e, s in zip(self.entries, squads, strict=True)]
        self.tuned = self.bosses if any(self.bosses) else [True] * len(squads)
        self._one = cache(partial(strength.of_squad, table))
        self.side = self._side(squads)

    def __iter__(self) -> Iterator[Change]:
        counts, now = self._counts(), tuple(squad.copies for squad in self.lineup.squads)
        leader = self.lineup.squads[self.tuned.index(True)].tuning
        by_count = {each: self._shift(each, None, 0) for each in counts}
        by_hp = {hp: self._shift(now, hp, 0) for hp in _HP}
        by_attack = {by: self._shift(now, None, by) for by in _ATTACK}
        hps = {None: 0.0} | {hp: shift for hp, shift in by_hp.items() if shift}
        attacks = {by: shift for by, shift in by_attack.items() if self._is_new(by_attack, by)}
        for copies, hp, by in product(counts, hps, attacks):
            more_hp = abs(log(hp / leader.hp_percent)) if hp else 0
            sizes = abs(log(sum(copies) / sum(now))), 1.2 * more_hp, 0.4 * abs(by)
            crowding = 0.1 * max(0, sum(copies) - max(HANDY, sum(now)))
            lineup = self.lineup._replace(squads=self._squads(copies, hp, by))
            shifts = by_count[copies], hps[hp], attacks[by]
            yield Change(lineup, shifts, crowding + sum(size + 0.15 for size in sizes if size))

    @staticmethod
    def _is_new(by_attack: dict[int, float], by: int) -> bool:
        """Attack stops at 1 and at the most that a sheet holds."""
        return not by or by_attack[by] != by_attack[by - (1 if by > 0 else -1)]

    def _counts(self) -> list[tuple[int, ...]]:
        """Minions grow and shrink together. Without a boss, the strongest kind keeps one."""
        now = [squad.copies for squad in self.lineup.squads]
        minions = sum(n for n, boss in zip(now, self.bosses, strict=True) if not boss)
        if not minions:
            return [tuple(now)]
        leader = max(range(len(now)), key=lambda n: (self.bosses[n], self.entries[n].level))
        most = min(max(MOST_MINIONS, minions), limits.ENEMIES // 2)
        scaled = (
            tuple(
                n if boss else max(round(n * total / minions), place == leader)
                for place, (n, boss) in enumerate(zip(now, self.bosses, strict=True))
            )
            for total in range(most + 1)
        )
        return list(dict.fromkeys([tuple(now), *scaled]))

    def _squads(self, copies: tuple[int, ...], hp: int | None, by: int) -> tuple[Squad, ...]:
        def changed(squad: Squad, count: int, tuned: bool) -> Squad:
            percent, attack = squad.tuning
            attack = min(max(attack + by, -limits.SHEET_NUMBER), limits.SHEET_NUMBER)
            tuning = Tuning(hp or percent, attack) if tuned else squad.tuning
            return Squad(squad.entry, count, squad.zone, tuning)

        return tuple(map(changed, self.lineup.squads, copies, self.tuned))

    def _shift(self, copies: tuple[int, ...], hp: int | None, by: int) -> float:
        return self._side(self._squads(copies, hp, by)).strength - self.side.strength

    def _side(self, squads: tuple[Squad, ...]) -> Side:
        each = (
            self._one(squad._replace(copies=1)) for squad in squads for _ in range(squad.copies)
        )
        return Side.of(each)
