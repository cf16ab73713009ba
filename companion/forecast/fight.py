"""One fight, played to its end by the table's own engine."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from companion import limits
from companion.engine import flow
from companion.engine.fight import fights, options, turns
from companion.engine.table import Table
from companion.engine.tactics import plain, smart
from companion.errors import Runaway
from companion.forecast.setups import SMART, Setup
from companion.models import Character, JournalEntry, Scar, Step
from companion.text.line import Line

ROUNDS = 30  # after which a fight is called off

Action = Callable[[Table], None]


class Result(NamedTuple):
    won: bool
    called_off: bool
    rounds: int
    unfolding: frozenset[str]  # heroes, by name
    unfolded: frozenset[str]
    scars: int  # new or deepened


class Sides(NamedTuple):
    """The tactics of each."""

    party: str
    enemies: str

    def are_smart(self, who: Character) -> bool:
        return (self.enemies if who.is_enemy else self.party) == SMART


def play(setup: Setup, seed: int, number: int) -> Result:
    return _play(setup, seed, number, read=False)[0]


def play_all(setup: Setup, seed: int, numbers: Iterable[int]) -> Iterator[Result]:
    return (play(setup, seed, number) for number in numbers)


def journal(setup: Setup, seed: int, number: int) -> tuple[Result, list[JournalEntry]]:
    result, table = _play(setup, seed, number, read=True)
    return result, table.all(JournalEntry)


def _play(setup: Setup, seed: int, number: int, read: bool) -> tuple[Result, Table]:
    """Each fight has a generator of its own, so it does not matter which process plays it."""
    table = setup.table(Random(f"{seed} {number}"))
    table.keeps_facts, table.keeps_words = False, read

    def perform(action: Action) -> Table:
        flow.perform(table, action)
        return table

    return Fight(Sides(setup.tactics, setup.tactics), perform).play(table), table


class Fight:
    """`perform` plays one action, and returns the table as it then stands."""

    def __init__(self, sides: Sides, perform: Callable[[Action], Table]) -> None:
        self.sides, self.perform = sides, perform
        self._reacted: set[tuple[int, int | None, int]] = set()  # round, turn and power

    def play(self, table: Table) -> Result:
        party = {hero.pk for hero in table.party}
        depths = {scar.pk: scar.depth for scar in table.all(Scar)}
        table = self.perform(_begin)
        rounds = table.scene.round
        last, unfolding = rounds + ROUNDS - 1, set()
        moves = Counter[tuple[int, int | None]]()
        while True:
            won, lost, falling = _standing(table)
            unfolding.update(falling)
            moves[turn := (table.scene.round, table.scene.turn_id)] += not table.all(Step)
            if won or lost or table.scene.round > last or moves[turn] > limits.MOVES_IN_A_TURN:
                break
            rounds = table.scene.round  # wear can end it as the next round begins
            try:
                table = self.perform(self._act)
            except Runaway:
                break
        with suppress(Runaway):
            while table.unfolding and table.scene.round <= last + ROUNDS:
                table = self.perform(_wait)
        gone = (hero.name for hero in table.heroes if hero.pk in party and hero.is_down)
        scars = sum(scar.depth > depths.get(scar.pk, 0) for scar in table.all(Scar))
        return Result(won, not (won or lost), rounds, frozenset(unfolding), frozenset(gone), scars)

    def _act(self, table: Table) -> None:
        if self._react(table):
            return
        if table.all(Step):
            _answer(table)
            return
        who = table.scene.turn
        assert who
        flow.play(table, who, (smart if self.sides.are_smart(who) else plain).plan(table, who))

    def _react(self, table: Table) -> bool:
        """A power answers once in a turn at most, so that two free ones cannot go on for ever."""
        for option in options.reactions(table):
            assert option.ability
            once = table.scene.round, table.scene.turn_id, option.ability.pk
            willing = once not in self._reacted and self.sides.are_smart(option.who)
            if willing and (plan := smart.reaction(option)):
                self._reacted.add(once)
                flow.play(table, option.who, plan)
                return True
        return False


def _begin(table: Table) -> None:
    if not table.scene.fighting:
        fights.start(table, {})


def _wait(table: Table) -> None:
    if table.steps:
        _answer(table)
    else:
        turns.end_turn(table)


def _answer(table: Table) -> None:
    """As a GM would, it skips what cannot be dealt."""
    step = flow.due(table)
    if step.can_be_dealt:
        flow.answer(step, Line())
    else:
        flow.skip(step)


def _standing(table: Table) -> tuple[bool, bool, list[str]]:
    """Whether it is won, whether it is lost, and who is Unfolding."""
    won, lost, unfolding = True, True, []
    for who in table.all(Character):
        if who.kind == Character.ENEMY:
            won = won and not who.in_play
        elif who.kind == Character.HERO and who.in_play:
            if who.is_unfolding:
                unfolding.append(who.name)
            else:
                lost = False
    return won, lost, unfolding
