"""Clocks, challenges, threads and things carried."""

import re
from collections.abc import Sequence

from companion import limits
from companion.commands import reading
from companion.commands.registry import command
from companion.engine.campaign import clocks, items, sessions, threads
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Item
from companion.rules.draws import Outcome
from companion.text.line import Line, NamedThing, match, starts_one_of
from companion.text.words import listed, loose, whole_number

# The numbers are read from the end, so a name with spaces or digits needs no quotes.
_NUMBER = r",? ([-+−]?[0-9][0-9.,]*?)"
_CLOCK = re.compile(rf"(?i)(.+?){_NUMBER}((?:,? (?:rounds?|hidden))*)")
_CHALLENGE = re.compile(rf"(.+?){_NUMBER}{_NUMBER}")
_COUNT = re.compile(r"(?i)(?:^|,? )[x×] ?([-−]?[0-9][0-9.,]*)$")
_RULINGS = {"pass": Outcome.FULL, "partial": Outcome.PARTIAL, "fail": Outcome.FAILURE}


@command(
    "clock TITLE SEGMENTS [rounds] [hidden]", "Starts a countdown, or changes one", plays=False
)
def clock(table: Table, line: Line) -> None:
    typed = _CLOCK.fullmatch(line.rest())
    if not typed:
        raise Refused("A clock takes a name and its segments, as in: clock Flood 6 rounds hidden")
    options = typed[3].lower()
    size = _segments(typed[2], "A clock’s segments")
    clocks.start(table, _unquoted(typed[1]), size, "round" in options, "hidden" in options)


@command("tick CLOCK [N]", "Fills a clock’s next segment; -1 takes one back")
def tick(table: Table, line: Line) -> None:
    running = clocks.clocks(table)
    found = running[0] if len(running) == 1 and not line else None
    found = found or line.name(running, "No clock called")
    segments = whole_number(line.rest() or "1", "The ticks", -999, 999)
    if not segments:
        raise Refused("Tick by 1 or more, or by -1 to go back.")
    clocks.tick(table, found, segments)


@command("unclock CLOCK", "Puts a clock away", plays=False)
def unclock(table: Table, line: Line) -> None:
    # Last, so that a clock wins over a challenge of the same name.
    named = [*filter(None, [clocks.challenge(table)]), *clocks.clocks(table)]
    clocks.remove(table, line.name(named, "No clock called"))


@command(
    "challenge TITLE SUCCESSES FAILURES | pass | partial | fail | end",
    "Counts heroes’ checks until one side is full",
    plays=False,
)
def challenge(table: Table, line: Line) -> None:
    text = line.rest()
    if text.lower() == "end":
        clocks.remove(table, clocks.require_challenge(table))
        return
    sessions.ensure_open(table)
    if text.lower() in _RULINGS:
        clocks.count(table, _RULINGS[text.lower()])
    elif typed := _CHALLENGE.fullmatch(text):
        needed = _segments(typed[2], "The successes"), _segments(typed[3], "The failures")
        clocks.start_challenge(table, _unquoted(typed[1]), *needed)
    else:
        raise Refused(
            "A challenge takes a name, the successes that win it and the failures that lose it, "
            "as in: challenge Calm the crowd 4 3"
        )


@command("thread TEXT", "Keeps a loose end in sight, for the GM", plays=False)
def thread(table: Table, line: Line) -> None:
    threads.begin(table, line.phrase())


@command("done THREAD", "Closes a thread, by its first words", plays=False)
def done(table: Table, line: Line) -> None:
    if not line:
        raise Refused("Say which thread, by its first words.")
    threads.close(
        table, _named(line.rest(), threads.still_open(table), "No open thread begins with")
    )


@command("give NAMES ITEM [x2]", "Gives heroes something to carry", plays=False)
def give(table: Table, line: Line) -> None:
    group, (name, count) = reading.group(table, line), _thing(line)
    if len(group) > 1:
        table.label = f"{listed(group)} get {_unquoted(name)}"
    for hero in group:
        items.give(table, hero, _unquoted(name), count or 1)


@command("take NAMES ITEM [x2]", "Takes it away again", plays=False)
def take(table: Table, line: Line) -> None:
    group, (name, count) = reading.group(table, line), _thing(line)
    if len(group) > 1:
        table.label = f"{listed(group)} part with {_unquoted(name)}"
    for hero in group:
        items.require_hero(hero)
        _take(table, hero, name, count)


def _take(table: Table, hero: Character, name: str, count: int | None) -> None:
    """With a number, `3 gold` or `gold x3` also finds a thing that was given as “10 gold”."""
    carried, text = items.carried(table, hero), _unquoted(name)
    amount, wanted = items.measured(text)
    if (count or wanted != text) and (stuff := _stuff(text, wanted, carried)):
        amount = whole_number(str(amount), "How many", 1, limits.ITEM_COUNT)
        items.take_amount(table, hero, stuff, amount * (count or 1))
    else:
        items.take(table, _named(name, carried, f"{hero} carries nothing called"), count or 1)


def _stuff(text: str, wanted: str, carried: Sequence[Item]) -> str:
    """What an amount is of, or nothing where the text is better read as a thing's own name."""
    names = [item.name for item in carried]
    kinds = {loose(stuff): stuff for _, stuff in map(items.measured, reversed(names))}
    if loose(wanted) in kinds:
        return "" if loose(text) in map(loose, names) else kinds[loose(wanted)]
    if starts_one_of(text, names) or not starts_one_of(wanted, kinds):
        return ""
    return match(wanted, {stuff: stuff for stuff in kinds.values()}, "")


def _thing(line: Line) -> tuple[str, int | None]:
    text = line.rest()
    number = _COUNT.search(text)
    name = text[: number.start()] if number else text
    if not name:
        raise Refused("Say what thing it is, as in: Rope, or Arrow x12")
    return name, whole_number(number[1], "How many", 1, limits.ITEM_COUNT) if number else None


def _named(text: str, things: Sequence[NamedThing], nothing: str) -> NamedThing:
    """As `Line.name`, where the name is all that is left and a prefix may have spaces."""
    if re.fullmatch(r"@[0-9]+", text):
        return Line(text).name(things)
    by_name = {thing.name: thing for thing in things}
    return by_name.get(text) or match(_unquoted(text), by_name, nothing)


def _segments(text: str, what: str) -> int:
    return whole_number(text, what, 1, limits.SEGMENTS)


def _unquoted(text: str) -> str:
    return Line(text).phrase()
