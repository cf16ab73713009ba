"""Playing a note's `prep` lines. One that was played before leaves alone what the GM has tuned."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress

from companion.adventures import prep_lines
from companion.adventures.finder import Written
from companion.adventures.problems import Problem
from companion.commands.adventures import enemy_name
from companion.commands.dispatch import prepare
from companion.engine.powers import library
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, ConditionKind, Encounter, SavedPower
from companion.text.line import Line
from companion.text.words import fold

_OF_AN_ENEMY = ("enemy", "power", "unpower")


def due(
    table: Table, lines: Sequence[Written], before: Sequence[Written], spared: Container[str] = ()
) -> list[Written]:
    """Those that are new, have changed, or write something that is missing. The enemies that are
    `spared` are the GM's own."""
    lines = [line for line in lines if not spared or enemy_in(table, line) not in spared]
    known = {text for _, text in before}
    if not known.intersection(text for _, text in lines):
        return list(lines)
    missing = set(_missing(table.copy(), lines))
    return [line for line in lines if line.text not in known or line in missing]


def play(table: Table, lines: Sequence[Written]) -> list[Problem]:
    """If there are any, the table is not to be saved."""
    found = []
    for line, text in lines:
        try:
            prepare(table, text)
        except Refused as refusal:
            table.preparing = False
            found.append(Problem(line, str(refusal), refuses=True))
    return found


def _missing(trial: Table, lines: Sequence[Written]) -> Iterator[Written]:
    """Those that add something when they are tried, or take away what another has just added."""
    stored, new = _written(trial), set[object]()
    for line in lines:
        play(trial, [line])
        before, new = new, _written(trial, fetch=False) - stored
        if new != before:
            yield line


def _written(table: Table, fetch: bool = True) -> set[object]:
    rows = table.fetch if fetch else table.all
    return {*rows(BestiaryEntry), *rows(SavedPower), *rows(Encounter), *table.all(ConditionKind)}


def enemy_in(table: Table, line: Written, verbs: Container[str] = _OF_AN_ENEMY) -> str:
    """The name of the bestiary's entry that a line would change, if there is one."""
    verb, _, rest = line.text.partition(" ")
    with suppress(Refused):
        if verb.lower() in verbs:
            typed = Line(enemy_name(Line(rest)) if verb.lower() == "enemy" else rest)
            bestiary = table.fetch(BestiaryEntry)
            if verb.lower() != "enemy":
                return typed.name(bestiary).name
            return next((each.name for each in bestiary if fold(each.name) == fold(typed.text)), "")
    return ""


def clashes(table: Table, lines: Sequence[Written], before: Sequence[Written]) -> list[str]:
    """The enemies that these lines would make different, and that the note did not write before."""
    written = {enemy_in(table, line, ["enemy"]) for line in before}
    names = [
        n for n in (enemy_in(table, line, ["enemy"]) for line in lines) if n and n not in written
    ]
    if not names:
        return []
    trial = table.copy()
    play(trial, lines)
    return [
        name for name in dict.fromkeys(names) if _as_lines(table, name) != _as_lines(trial, name)
    ]


def _as_lines(table: Table, name: str) -> list[str]:
    entry = library.entry_named(table, name)
    return prep_lines.enemy(table, entry) if entry else []
