"""Clocks, and the challenge that heroes' checks count toward."""

from typing import Any

from companion import limits
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Clock
from companion.rules.draws import Draw, Outcome
from companion.text.words import counted, loose


def clocks(table: Table) -> list[Clock]:
    return [each for each in table.all(Clock) if not each.is_challenge]


def challenge(table: Table) -> Clock | None:
    return next((each for each in table.all(Clock) if each.is_challenge), None)


def start(table: Table, name: str, size: int, rounds: bool = False, hidden: bool = False) -> None:
    """One that is running takes the new size and options, and keeps its ticks if they fit."""
    name = validation.free_name(name, [])
    clock = next((each for each in clocks(table) if loose(each.name) == loose(name)), None)
    if clock is None:
        validation.require_room(len(clocks(table)) + 1, limits.CLOCKS, "clocks")
        clock = table.add(Clock, name=name)
    elif clock.is_full or clock.filled >= size:
        clock.filled = 0
    clock.size, clock.rounds, clock.hidden = size, rounds, hidden
    pace = ", and ticks as each round ends" * rounds
    _say(table, clock, f"The clock {clock} stands at {clock.filled} of {size}{pace}.")


def tick(table: Table, clock: Clock, segments: int = 1) -> None:
    before, clock.filled = clock.filled, min(max(clock.filled + segments, 0), clock.size)
    if clock.filled == before:
        state = "full" if clock.is_full else "empty"
        table.say(f"The clock {clock} is already {state}.", secret=True)
    elif clock.is_full:
        _say(table, clock, f"The clock {clock} is full.", topic="clock", tone="warn")
    else:
        way = "ticks" if segments > 0 else "goes back"
        _say(table, clock, f"The clock {clock} {way} to {clock.filled} of {clock.size}.")


def end_round(table: Table) -> None:
    for clock in clocks(table):
        if clock.rounds and not clock.is_full:
            tick(table, clock)


def remove(table: Table, clock: Clock) -> None:
    table.drop(clock)
    if clock.is_challenge:
        table.say(f"The challenge {clock} is called off.")
    else:
        _say(table, clock, f"The clock {clock} is put away.")


def start_challenge(table: Table, name: str, successes: int, failures: int) -> None:
    name = validation.free_name(name, [])
    if earlier := challenge(table):
        remove(table, earlier)
    table.add(Clock, name=name, size=successes, failures_to_lose=failures)
    table.label = f"Challenge: {name}"
    table.say(f"{table.label}. It takes {_successes(successes)} before {_failures(failures)}.")


def require_challenge(table: Table) -> Clock:
    if found := challenge(table):
        return found
    raise Refused("No challenge is on.")


def count_draw(table: Table, who: Character, draw: Draw) -> None:
    """The news of a decision takes the draw's place on the screens, so it shows the cards too."""
    if who.is_hero and challenge(table):
        shown = {"cards": draw.kept, "against": draw.target, "closest": draw.closest}
        count(table, draw.outcome, **shown)


def count_ruling(table: Table, who: Character, passed: bool) -> None:
    if who.is_hero and challenge(table):
        count(table, Outcome.FULL if passed else Outcome.FAILURE)


def count(table: Table, outcome: Outcome, **shown: Any) -> None:
    """A Partial Success counts on both sides, and if that fills both the heroes win."""
    tally = require_challenge(table)
    tally.filled += outcome >= Outcome.PARTIAL
    tally.failures += outcome <= Outcome.PARTIAL
    if tally.is_full or tally.failures >= tally.failures_to_lose:
        table.drop(tally)
        result, tone = ("won", "good") if tally.is_full else ("lost", "bad")
        score = f"{_successes(tally.filled)} and {_failures(tally.failures)}"
        text = f"The challenge {tally} is {result}, with {score}."
        table.say(text, topic="clock", tone=tone, **shown)
    else:
        table.say(
            f"{tally}: {tally.filled} of {_successes(tally.size)}, "
            f"{tally.failures} of {_failures(tally.failures_to_lose)}."
        )


def _successes(number: int) -> str:
    return counted(number, "success", "successes")


def _failures(number: int) -> str:
    return counted(number, "failure")


def _say(table: Table, clock: Clock, text: str, **details: Any) -> None:
    table.say(text, secret=clock.hidden, **details)
