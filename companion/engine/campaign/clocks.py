"""Clocks, and the challenge that heroes' checks count toward."""

from typing import Any

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Clock
from companion.rules.draws import Draw, Outcome
from companion.text.words import loose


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
    text = "The clock {clock} stands at {filled} of {size}[{rounds}, and ticks as each round ends]."
    table.say(Kind.CLOCK, text, **_reading(clock), rounds=rounds)


def tick(table: Table, clock: Clock, segments: int = 1) -> None:
    before, clock.filled = clock.filled, min(max(clock.filled + segments, 0), clock.size)
    if clock.filled == before:
        state = "full" if clock.is_full else "empty"
        table.say(Kind.REMARK, "The clock {clock} is already {state}.", clock=clock, state=state)
    elif clock.is_full:
        table.say(Kind.CLOCK_FULL, "The clock {clock} is full.", tone="warn", **_reading(clock))
    else:
        text = "The clock {clock} [{back}goes back|ticks] to {filled} of {size}."
        table.say(Kind.CLOCK, text, **_reading(clock), back=segments <= 0)


def end_round(table: Table) -> None:
    for clock in clocks(table):
        if clock.rounds and not clock.is_full:
            tick(table, clock)


def remove(table: Table, clock: Clock) -> None:
    table.drop(clock)
    if clock.is_challenge:
        table.say(Kind.CHALLENGE, "The challenge {clock} is called off.", clock=clock)
    else:
        table.say(Kind.CLOCK, "The clock {clock} is put away.", clock=clock)


def start_challenge(table: Table, name: str, successes: int, failures: int) -> None:
    name = validation.free_name(name, [])
    if earlier := challenge(table):
        remove(table, earlier)
    tally = table.add(Clock, name=name, size=successes, failures_to_lose=failures)
    table.label = f"Challenge: {name}"
    text = (
        "Challenge: {clock}. It takes {size} {size:success/successes} "
        "before {most} {most:failure/failures}."
    )
    table.say(Kind.CHALLENGE, text, **_score(tally))


def end_scene(table: Table) -> None:
    """The next scene's checks are about something else, so they must not decide a challenge."""
    if tally := challenge(table):
        table.drop(tally)
        table.say(Kind.CHALLENGE, "The challenge {clock} ends with its scene.", clock=tally)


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
        text = (
            "The challenge {clock} is [{won}won|lost], with {filled} {filled:success/successes} "
            "and {failures} {failures:failure/failures}."
        )
        tone = "good" if tally.is_full else "bad"
        table.say(Kind.CHALLENGE_END, text, tone=tone, won=tally.is_full, **_score(tally), **shown)
    else:
        text = (
            "{clock}: {filled} of {size} {size:success/successes}, "
            "{failures} of {most} {most:failure/failures}."
        )
        table.say(Kind.CHALLENGE, text, **_score(tally))


def _reading(clock: Clock) -> dict[str, Any]:
    return {"clock": clock, "filled": clock.filled, "size": clock.size}


def _score(tally: Clock) -> dict[str, Any]:
    return _reading(tally) | {"failures": tally.failures, "most": tally.failures_to_lose}
