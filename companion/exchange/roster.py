"""A roster into a campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from companion import FIXTURES, limits
from companion.engine.campaign import weapons
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster_file, roster_writing, spreadsheet, workbook
from companion.exchange.roster_changes import CellChange, between, matched
from companion.exchange.roster_columns import Cells, says_nothing
from companion.exchange.roster_export import Owner, powers_by_owner
from companion.exchange.roster_export import export as export
from companion.exchange.roster_file import Roster
from companion.exchange.roster_merge import AS_IT_WAS, merge, remember
from companion.models import BestiaryEntry, Character, RosterRecord
from companion.text.words import counted, fold

Choice = Callable[[CellChange], bool]


class Row(NamedTuple):
    cells: Cells
    owner: Owner | None  # whoever it is about, if they are here already
    changes: list[CellChange]

    @property
    def news(self) -> list[CellChange]:
        """Of the cells that have changed in the file."""
        return [change for change in self.changes if change.kept != AS_IT_WAS]

    @property
    def edits(self) -> list[CellChange]:
        """Of the cells that have changed on the sheet alone."""
        return [change for change in self.changes if change.kept == AS_IT_WAS]


@dataclass
class _Listed:
    name: str  # in the last roster
    owner: Owner

    @property
    def pk(self) -> int:
        return self.owner.pk


def add_starter_bestiary(table: Table) -> None:
    """It is not the GM's roster, so it neither reads a record nor leaves one."""
    ours = roster_file.read((FIXTURES / "bestiary.csv").read_text(encoding="utf-8"))
    here = matched(_names(ours, "enemy"), table.fetch(BestiaryEntry))
    added = _add(table, [cells for cells in ours.characters if cells["name"] not in here])
    table.unsay()
    table.label = f"The bestiary gains {counted(len(added), 'enemy', 'enemies')}"
    _say(table, f"{table.label}.")


def template(as_workbook: bool = False) -> bytes:
    text = (FIXTURES / "roster-template.csv").read_text(encoding="utf-8")
    if not as_workbook:
        return text.encode("utf-8-sig")
    rows = spreadsheet.rows(text, ",")
    return workbook.write([[int(c) if c.isdigit() else c for c in row] for row in rows], "Roster")


def compare(table: Table, roster: Roster) -> Iterator[Row]:
    records, powers = _records(table), powers_by_owner(table)
    heroes = _owners(_names(roster, "hero"), table.heroes, records)
    entries = _owners(_names(roster, "enemy"), table.fetch(BestiaryEntry), records)
    others = {fold(each.name): each for each in table.others}
    for cells in roster.characters:
        name, is_hero = cells["name"], cells["kind"] == "hero"
        owner = (heroes.get(name) or others.get(fold(name))) if is_hero else entries.get(name)
        if owner is None or is_in_the_way(owner):
            yield Row(cells, owner, [])
        else:
            yield Row(cells, owner, merge(table, owner, powers[owner], cells, records.get(owner)))


def _records(table: Table) -> dict[Owner, RosterRecord]:
    table.fetch(BestiaryEntry)  # so that each record finds its entry with no query
    return {owner: r for r in table.fetch(RosterRecord) if (owner := r.hero or r.entry)}


def _owners(
    names: list[str], owners: Sequence[Owner], records: dict[Owner, RosterRecord]
) -> dict[str, Owner]:
    """By the names that they have, or failing that by those that the last roster gave them."""
    found = matched(names, owners)
    rest = (records.keys() & owners) - set(found.values())
    former = [_Listed(records[o].given.get("name", ""), o) for o in owners if o in rest]
    renamed = matched([name for name in names if name not in found], former)
    return found | {name: listed.owner for name, listed in renamed.items()}


def _names(roster: Roster, kind: str) -> list[str]:
    return [cells["name"] for cells in roster.characters if cells["kind"] == kind]


def name_taken(owner: Owner) -> str:
    return f"{owner} is on the table, and is not a hero. Remove or rename them to bring the hero."


def is_in_the_way(owner: Owner) -> bool:
    """An enemy on the table has the name of one of the roster's heroes."""
    return isinstance(owner, Character) and not owner.is_hero


def import_roster(table: Table, roster: Roster, update: bool | Choice = False) -> None:
    """Those who exist are left alone, unless `update` says to take the roster's values. It may
    say so change by change; plain `True` takes what has changed in the file alone."""
    if roster.problems:
        raise Refused("\n".join([*roster.problems, "Nothing was imported."]))
    table.label = f"A roster of {counted(len(roster.characters), 'character')}"
    rows = list(compare(table, roster))
    done = _add(table, [row.cells for row in rows if row.owner is None])
    for cells, owner, changes in rows:
        if owner and not update:
            left = f"{owner} already exists, and is left unchanged."
            _say(table, name_taken(owner) if is_in_the_way(owner) else left)
        elif owner and is_in_the_way(owner):
            raise Refused(name_taken(owner))
        elif owner:
            chosen = update if callable(update) else _unless_kept
            done.append((owner, cells, _update(table, owner, changes, chosen)))
    records, powers = _records(table), powers_by_owner(table)
    for owner, cells, untaken in done:
        whose = {"hero" if isinstance(owner, Character) else "entry": owner}
        record = records.get(owner) or table.add(RosterRecord, **whose)
        remember(record, cells, between(table, owner, powers[owner], cells), untaken)


def _unless_kept(change: CellChange) -> bool:
    return not change.kept


def _add(table: Table, rows: list[Cells]) -> list[tuple[Owner, Cells, list[CellChange]]]:
    newcomers = [(roster_writing.create(table, cells), cells) for cells in rows]
    validation.require_room(len(table.all(BestiaryEntry)), limits.BESTIARY, "enemies in a bestiary")
    powers = powers_by_owner(table)
    for owner, cells in newcomers:
        changes = between(table, owner, powers[owner], cells)
        _make(table, owner, [each for each in changes if each.differs and not _is_fall(each)])
        if isinstance(owner, Character):
            with _summed_up(table):
                roster_writing.add_past(table, owner, cells)
    return [(owner, cells, []) for owner, cells in newcomers]


def _is_fall(change: CellChange) -> bool:
    return (change.cell, change.new) == ("status", "unfolded")


def _update(
    table: Table, owner: Owner, changes: list[CellChange], chosen: Choice
) -> list[CellChange]:
    """Returns those that were not taken."""
    for change in changes:
        if chosen(change) or change.kept not in ("", AS_IT_WAS):
            _say(table, str(change._replace(kept="") if chosen(change) else change))
    _make(table, owner, list(filter(chosen, changes)))
    return [change for change in changes if not chosen(change)]


def _learn_weapon_power(table: Table, who: Character) -> None:
    """One from the library joins the hero's own, as it does when chosen on the sheet."""
    name = who.weapon_power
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
    had = owner.weapon_power if isinstance(owner, Character) else ""
    with _summed_up(table):
        roster_writing.set_values(table, owner, values)
        for change in changes:
            if change.make:
                change.make()
    if "weapon_power" in values and isinstance(owner, Character):
        weapons.give_up_power(table, owner, had)
        _learn_weapon_power(table, owner)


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
