"""Writing powers."""

from companion.commands.registry import command
from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character
from companion.text.line import Line, match, starts_one_of
from companion.text.words import fold


@command('power NAME "TITLE" RULE', "Writes a power for a character or a bestiary entry", prep=True)
def power(table: Table, line: Line) -> None:
    library.write_rule(table, _owner(table, line), _title(line), line.rest())


@command("unpower NAME TITLE", "Removes a power", prep=True)
def unpower(table: Table, line: Line) -> None:
    owner = _owner(table, line)
    known = library.powers_of(table, owner)
    library.delete_power(table, line.name(known, f"{owner} has no power called"))


@command('library "TITLE" RULE', "Writes a power into the campaign’s library", prep=True)
def write_to_library(table: Table, line: Line) -> None:
    library.write_rule(table, None, _title(line), line.rest())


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
