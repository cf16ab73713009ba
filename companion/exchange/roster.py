"""A roster into a campaign."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion import FIXTURES, limits
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster_changes, roster_file, roster_writing, spreadsheet, workbook
from companion.exchange.roster_changes import CellChange
from companion.exchange.roster_columns import Cells, says_nothing
from companion.exchange.roster_export import Owner, powers_by_owner
from companion.exchange.roster_export import export as export
from companion.exchange.roster_file import Roster
from companion.models import BestiaryEntry, Character
from companion.text.words import counted, fold

Choice = Callable[[CellChange], bool]


class Row(NamedTuple):
    cells: Cells
    owner: Owner | None  # whoever already has its name
    changes: list[CellChange]


def add_starter_bestiary(table: Table) -> None:
    before = len(table.fetch(BestiaryEntry))
    import_roster(table, roster_file.read((FIXTURES / "bestiary.csv").read_text(encoding="utf-8")))
    table.unsay()
    table.label = (
        f"The bestiary gains {counted(len(table.all(BestiaryEntry)) - before, 'enemy', 'enemies')}"
    )
    _say(table, f"{table.label}.")


def template(as_workbook: bool = False) -> bytes:
    text = (FIXTURES / "roster-template.csv").read_text(encoding="utf-8")
    if not as_workbook:
        return text.encode("utf-8-sig")
    rows = spreadsheet.rows(text, ",")
    return workbook.write([[int(c) if c.isdigit() else c for c in row] for row in rows], "Roster")


def compare(table: Table, roster: Roster) -> Iterator[Row]:
    heroes = roster_changes.matched(_names(roster, "hero"), table.heroes)
    entries = roster_changes.matched(_names(roster, "enemy"), table.fetch(BestiaryEntry))
    others = {fold(each.name): each for each in table.others}
    powers = powers_by_owner(table)
    for cells in roster.characters:
        name, is_hero = cells["name"], cells["kind"] == "hero"
        owner = (others.get(fold(name)) or heroes.get(name)) if is_hero else entries.get(name)
        if owner is None or is_in_the_way(owner):
            yield Row(cells, owner, [])
        else:
            yield Row(cells, owner, roster_changes.between(table, owner, powers[owner], cells))


def _names(roster: Roster, kind: str) -> list[str]:
    return [cells["name"] for cells in roster.characters if cells["kind"] == kind]


def name_taken(owner: Owner) -> str:
    return f"{owner} is on the table, and is not a hero. Remove or rename them to bring the hero."


def is_in_the_way(owner: Owner) -> bool:
    """An enemy on the table has the name of one of the roster's heroes."""
    return isinstance(owner, Character) and not owner.is_hero


def import_roster(table: Table, roster: Roster, update: bool | Choice = False) -> None:
    """A name that exists is left alone, unless `update` says to take the roster's values. It may
    say so change by change; plain `True` keeps what play has changed."""
    if roster.problems:
        raise Refused("\n".join([*roster.problems, "Nothing was imported."]))
    table.label = f"A roster of {counted(len(roster.characters), 'character')}"
    rows = list(compare(table, roster))
    newcomers = [
        (row.cells, roster_writing.create(table, row.cells)) for row in rows if row.owner is None
    ]
    validation.require_room(len(table.all(BestiaryEntry)), limits.BESTIARY, "enemies in a bestiary")
    with _summed_up(table):
        for cells, newcomer in newcomers:
            roster_writing.add_the_rest(table, cells, newcomer)
    for _, newcomer in newcomers:
        _learn_weapon_power(table, newcomer)
    for _, owner, changes in rows:
        if owner and not update:
            left = f"{owner} already exists, and is left unchanged."
            _say(table, name_taken(owner) if is_in_the_way(owner) else left)
        elif owner and is_in_the_way(owner):
            raise Refused(name_taken(owner))
        elif owner:
            _update(table, owner, changes, update if callable(update) else _unless_kept)


def _unless_kept(change: CellChange) -> bool:
    return not change.kept


def _update(table: Table, owner: Owner, changes: list[CellChange], chosen: Choice) -> None:
    made = []
    for change in changes:
        if chosen(change):
            made.append(change)
            _say(table, str(change._replace(kept="")))
        elif change.instead and chosen(change.instead):
            made.append(change.instead)
            text = f"{change.instead} The roster has {change.new}, but {change.kept}."
            _say(table, text)
        elif change.kept:
            _say(table, str(change))
    if made:
        with _summed_up(table):
            _make(table, owner, made)
    if any(change.what == "weapon power" for change in made):
        _learn_weapon_power(table, owner)


def _learn_weapon_power(table: Table, who: Owner) -> None:
    """One from the library joins the hero's own, as it does when chosen on the sheet."""
    name = who.weapon_power if isinstance(who, Character) else ""
    if not name or says_nothing(name) or library.titled(table, who, name):
        return
    if power := library.titled(table, None, name):
        with _summed_up(table):
            library.copy_power(table, power, who)
        _say(table, f"{who} gains {power} from the library.")
    else:
        _say(table, f"{who}’s weapon power, {name}, is not on the sheet or in the library.")


def _make(table: Table, owner: Owner, changes: list[CellChange]) -> None:
    values = {name: value for change in changes for name, value in change.values.items()}
    roster_writing.set_values(table, owner, values)
    for change in changes:
        if change.make:
            change.make()


def _say(table: Table, news: str) -> None:
    table.say(Kind.PREP, "{news}", news=news)


@contextmanager
def _summed_up(table: Table) -> Iterator[None]:
    """Drops the journal lines said within, which the import sums up, but for an Unfolding's."""
    start = len(table.said)
    yield
    since, table.said = table.said[start:], table.said[:start]
    for entry in since:
        if entry.topic == "unfolding":
            table.said.append(entry)
        else:
            table.drop(entry)
