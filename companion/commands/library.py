"""Writing powers."""

from companion.commands.registry import command
from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character
from companion.rules.costs import parse_cost
from companion.text.line import Line, match, starts_one_of
from companion.text.words import fold


@command('power NAME "TITLE" RULE', "Writes a power for a character or a bestiary entry", prep=True)
def power(table: Table, line: Line) -> None:
    _write(table, _owner(table, line), line)


@command("unpower NAME TITLE", "Removes a power", prep=True)
def unpower(table: Table, line: Line) -> None:
    owner = _owner(table, line)
    known = library.powers_of(table, owner)
    library.delete_power(table, line.name(known, f"{owner} has no power called"))


@command('library "TITLE" RULE', "Writes a power into the campaign’s library", prep=True)
def write_to_library(table: Table, line: Line) -> None:
    _write(table, None, line)


def _write(table: Table, owner: library.Owner, line: Line) -> None:
    """After `says "WORDS"`, a power needs no rule, and may have only a cost."""
    title = _title(line)
    if not line.take("says"):
        return library.write_rule(table, owner, title, line.rest())
    values = {"name": title, "effect": _title(line), "rule": "", "cost": ""}
    if ":" not in line.text and line.take("costs"):
        values["cost"] = str(parse_cost(line.rest()))
    values["rule"] = line.rest()
    library.save_power(table, owner, library.titled(table, owner, title), values)
    return None


def _title(line: Line) -> str:
    title = line.word("a title, in quotes")
    return "" if title in ('""', "“”") else title


def _owner(table: Table, line: Line) -> Character | BestiaryEntry:
    """Someone at the table, or else a bestiary entry. A whole name wins over a prefix."""
    bestiary = table.fetch(BestiaryEntry)
    if table.preparing:
        return line.name(bestiary, "Nothing in the bestiary is called")
    if line.peek().startswith("@"):
        return line.name(table.characters)
    everyone: list[Character | BestiaryEntry] = [*bestiary, *table.characters]
    by_name = {fold(who.name): who for who in everyone}
    if whole := line.whole_name(by_name.values()):
        return whole
    typed = line.word("a name")
    here = {who.name: who for who in table.characters}
    if whole := by_name.get(fold(typed)):
        return whole
    if starts_one_of(typed, here):
        return match(typed, here, "")
    return match(typed, {e.name: e for e in bestiary}, "Nobody here or in the bestiary is called")
