"""A roster into a campaign."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion import FIXTURES, limits
from companion.cards import Suit
from companion.engine import items, library, scars, sheets, skills, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster_changes, roster_file, spreadsheet, workbook
from companion.exchange.roster_changes import Change
from companion.exchange.roster_columns import Cells, powers_in
from companion.exchange.roster_export import Owner, field_of, powers_by_owner
from companion.exchange.roster_export import export as export
from companion.exchange.roster_file import Roster
from companion.models import BestiaryEntry, Character, SavedPower
from companion.rules.amounts import NOTHING, show_amount
from companion.rules.scars import Severity
from companion.rules.sheets import SKILLS, SUITS
from companion.text.words import counted, fold

Choice = Callable[[Change], bool]


class Row(NamedTuple):
    cells: Cells
    owner: Owner | None  # whoever already has its name
    changes: list[Change]


def add_starter_bestiary(table: Table) -> None:
    before = len(table.fetch(BestiaryEntry))
    import_roster(table, roster_file.read((FIXTURES / "bestiary.csv").read_text(encoding="utf-8")))
    table.unsay()
    table.label = (
        f"The bestiary gains {counted(len(table.all(BestiaryEntry)) - before, 'enemy', 'enemies')}"
    )
    table.say(f"{table.label}.", secret=True)


def template(as_workbook: bool = False) -> bytes:
    text = (FIXTURES / "roster-template.csv").read_text(encoding="utf-8")
    if not as_workbook:
        return text.encode("utf-8-sig")
    rows = spreadsheet.rows(text, ",")
    return workbook.write([[int(c) if c.isdigit() else c for c in row] for row in rows], "Roster")


def compare(table: Table, roster: Roster) -> Iterator[Row]:
    characters = {fold(each.name): each for each in table.characters}
    entries = {fold(each.name): each for each in table.fetch(BestiaryEntry)}
    powers = powers_by_owner(table)
    for cells in roster.characters:
        owner = (characters if cells["kind"] == "hero" else entries).get(fold(cells["name"]))
        if owner is None or is_in_the_way(owner):
            yield Row(cells, owner, [])
        else:
            yield Row(cells, owner, roster_changes.between(table, owner, powers[owner], cells))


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
    newcomers = [(row.cells, _create(table, row.cells)) for row in rows if row.owner is None]
    validation.require_room(len(table.all(BestiaryEntry)), limits.BESTIARY, "enemies in a bestiary")
    with _summed_up(table):
        for cells, newcomer in newcomers:
            _furnish(table, cells, newcomer)
    for _, owner, changes in rows:
        if owner and not update:
            table.say(f"{owner} already exists, and is left unchanged.", secret=True)
        elif owner and is_in_the_way(owner):
            raise Refused(f"{owner} is on the table, and is not a hero.")
        elif owner:
            _update(table, owner, changes, update if callable(update) else _unless_kept)


def _unless_kept(change: Change) -> bool:
    return not change.kept


def _update(table: Table, owner: Owner, changes: list[Change], chosen: Choice) -> None:
    made = []
    for change in changes:
        if chosen(change):
            made.append(change)
            table.say(str(change._replace(kept="")), secret=True)
        elif change.instead and chosen(change.instead):
            made.append(change.instead)
            text = f"{change.instead} The roster has {change.new}, but {change.kept}."
            table.say(text, secret=True)
        elif change.kept:
            table.say(str(change), secret=True)
    if made:
        with _summed_up(table):
            roster_changes.make(table, owner, made)


def _create(table: Table, cells: Cells) -> Owner:
    values = {field_of(c): value for c, value in roster_changes.plain_values(cells).items()}
    owner: Owner
    if cells["kind"] == "hero":
        hp = tuple(values.pop(suit) for suit in SUITS)
        owner = sheets.create_hero(table, values, hp)
    else:
        # The reader has checked what `prep.save_entry` would, at a query for each.
        owner = table.add(BestiaryEntry, **values)
        table.say(f"{owner} is written into the bestiary.", secret=True)
    totals = {skill: cells[skill] for skill in SKILLS if skill in cells}
    vars(owner).update(skills.as_fields(owner, roster_changes.other_bonuses(owner, totals)))
    return owner


def _furnish(table: Table, cells: Cells, owner: Owner) -> None:
    if not isinstance(owner, Character):
        _add_powers(table, owner, cells)
        return
    for parts in powers_in(cells).values():
        roster_changes.write_power(table, owner, None, parts)
    for card, severity in cells.get("scars", {}).items():
        scars.enter_earlier(table, owner, card, severity, cells.get(f"story {card.code}", ""))
    for name, count in cells.get("things", {}).items():
        items.give(table, owner, name, count)
    for suit, lost in zip(Suit, cells.get("fatal loss", NOTHING), strict=True):
        if lost:
            _record_loss(table, owner, suit, lost)
    if cells.get("status") == "retired":
        sheets.set_attendance(table, owner, "retired")
    elif cells.get("status") == "unfolded":
        sheets.set_attendance(table, owner, "absent")
        owner.absent, owner.status = False, Character.UNFOLDED


def _add_powers(table: Table, entry: BestiaryEntry, cells: Cells) -> None:
    """`library.save_power` looks through every saved power each time: too slow for thousands."""
    for parts in powers_in(cells).values():
        power = table.add(SavedPower, entry=entry, **parts)
        if power.rule:
            with roster_changes.naming_the_power(entry, power):
                rule = library.checked(table, entry, power.rule)
            power.rule, power.cost = str(rule), str(rule.cost) if rule.cost.size else ""


def _record_loss(table: Table, hero: Character, suit: Suit, lost: int) -> None:
    marks = table.scars(hero).values()
    card = next(
        (s.card for s in marks if (s.card.suit, s.severity) == (suit, Severity.FATAL)), None
    )
    text = f"A Fatal Scar had already taken {show_amount(lost)} from the {suit} maximum."
    facts = scars.outside_play() | {"lost": lost, "suit": suit.value}
    scars.record(table, hero, card, "recorded", text, **facts)


@contextmanager
def _summed_up(table: Table) -> Iterator[None]:
    """The roster's own lines say it all, but for a fall or a return."""
    start = len(table.said)
    yield
    since, table.said = table.said[start:], table.said[:start]
    for entry in since:
        if entry.topic == "unfolding":
            table.said.append(entry)
        else:
            table.drop(entry)
