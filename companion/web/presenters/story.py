"""Clocks, the challenge and things carried, as parts of a screen."""

from typing import NamedTuple

from companion.engine.campaign import clocks, items
from companion.engine.table import Table
from companion.models import Character, SavedPower
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from companion.text.words import loose


class Segments(NamedTuple):
    filled: int
    size: int

    @property
    def each(self) -> list[bool]:
        return [number < self.filled for number in range(self.size)]

    @property
    def full(self) -> bool:
        return self.filled == self.size


class Countdown(NamedTuple):
    pk: int  # 0 for players, since a gap in the ids would tell of a hidden clock
    name: str
    segments: Segments
    rounds: bool
    hidden: bool


class Challenge(NamedTuple):
    name: str
    successes: Segments
    failures: Segments


class Clocks(NamedTuple):
    countdowns: tuple[Countdown, ...]
    challenge: Challenge | None

    def __bool__(self) -> bool:
        return bool(self.countdowns or self.challenge)


def gm_clocks(table: Table) -> Clocks:
    return Clocks(
        tuple(c for c in _countdowns(table) if not _is_aside(table, c)), _challenge(table)
    )


def clocks_aside(table: Table) -> list[Countdown]:
    return [each for each in _countdowns(table) if _is_aside(table, each)]


def public_clocks(table: Table) -> Clocks:
    countdowns = tuple(each._replace(pk=0) for each in _countdowns(table) if not each.hidden)
    return Clocks(countdowns, _challenge(table))


def _countdowns(table: Table) -> list[Countdown]:
    return [
        Countdown(each.pk, each.name, Segments(each.filled, each.size), each.rounds, each.hidden)
        for each in clocks.clocks(table)
    ]


def _is_aside(table: Table, clock: Countdown) -> bool:
    """A hidden clock that does not count rounds has no part in a fight, unless it fills."""
    return table.scene.fighting and clock.hidden and not (clock.rounds or clock.segments.full)


def _challenge(table: Table) -> Challenge | None:
    if not (tally := clocks.challenge(table)):
        return None
    failures = Segments(tally.failures, tally.failures_to_lose)
    return Challenge(tally.name, Segments(tally.filled, tally.size), failures)


class Thing(NamedTuple):
    name: str
    number: int
    usable: bool
    effect: str  # of the library's power


def things(table: Table, hero: Character) -> tuple[Thing, ...]:
    effects = {loose(power.name): _in_words(power) for power in items.usable(table, hero)}
    return tuple(
        Thing(item.name, item.count, loose(item.name) in effects, effects.get(loose(item.name), ""))
        for item in items.carried(table, hero)
    )


def _in_words(power: SavedPower) -> str:
    return power.effect or (power.rule and english.describe(parse_rule(power.rule)))
