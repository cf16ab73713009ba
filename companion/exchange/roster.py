"""A roster into a campaign, and a campaign's roster out."""

from collections.abc import Iterator
from typing import Any

from companion import FIXTURES
from companion.cards import Suit
from companion.engine import prep, scars, sheets
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster_file, spreadsheet
from companion.exchange.roster_columns import READERS
from companion.exchange.roster_file import Cells, Roster
from companion.models import BestiaryEntry, Character, Sheet
from companion.rules.amounts import ONE, as_number
from companion.rules.sheets import DRAWN, SKILLS, SUITS
from companion.text.words import counted, fold, natural

_SHEET = ["name", "level", *(each for each in DRAWN if each not in SKILLS), "armor", "notes"]
_HERO = ["player", "pronouns", "role"]


def add_starter_bestiary(table: Table) -> None:
    before = len(table.fetch(BestiaryEntry))
    import_roster(table, roster_file.read((FIXTURES / "bestiary.csv").read_text(encoding="utf-8")))
    table.unsay()
    table.label = (
        f"The bestiary gains {counted(len(table.all(BestiaryEntry)) - before, 'enemy', 'enemies')}"
    )
    table.say(f"{table.label}.", secret=True)


def template() -> bytes:
    return (FIXTURES / "roster-template.csv").read_text(encoding="utf-8").encode("utf-8-sig")


def existing(table: Table, roster: Roster) -> list[Character | BestiaryEntry | None]:
    """For each row, whoever already has its name."""
    characters = {fold(each.name): each for each in table.characters}
    entries = {fold(each.name): each for each in table.fetch(BestiaryEntry)}
    return [
        (characters if cells["kind"] == "hero" else entries).get(fold(cells.get("name", "")))
        for cells in roster.characters
    ]


def import_roster(table: Table, roster: Roster, update: bool = False) -> None:
    """A name that exists is left alone, unless `update` says to take the roster's values."""
    if roster.problems:
        raise Refused("\n".join([*roster.problems, "Nothing was imported."]))
    table.label = f"A roster of {counted(len(roster.characters), 'character')}"
    for cells, old in zip(roster.characters, existing(table, roster), strict=True):
        if old and not update:
            table.say(f"{old} already exists, and is left unchanged.", secret=True)
        elif isinstance(old, Character) and not old.is_hero:
            raise Refused(f"{old} is on the table, and is not a hero.")
        elif cells["kind"] == "hero":
            _import_hero(table, cells, old if isinstance(old, Character) else None)
        else:
            values = _values(cells, [*_SHEET, *SUITS], old)
            prep.save_entry(table, old if isinstance(old, BestiaryEntry) else None, values)


def export(table: Table) -> bytes:
    entries = sorted(table.fetch(BestiaryEntry), key=lambda entry: natural(entry.name))
    rows = [dict(_cells(table, hero)) for hero in table.company]
    rows += [dict(_cells(table, entry)) for entry in entries]
    return spreadsheet.write([READERS, *([row.get(c, "") for c in READERS] for row in rows)])


def _import_hero(table: Table, cells: Cells, hero: Character | None) -> None:
    values, hp = _values(cells, [*_SHEET, *_HERO], hero), [cells[suit] for suit in SUITS]
    if hero:
        sheets.edit(table, hero, values, dict(zip(Suit, hp, strict=True)))
    else:
        hero = sheets.create_hero(table, values, tuple(hp))
    for card, severity in cells.get("scars", {}).items():
        old = table.scars(hero).get(card)
        if old is None or old.severity < severity:
            scars.enter(table, hero, card, severity, override=False)


def _values(cells: Cells, columns: list[str], old: Sheet | None) -> dict[str, Any]:
    bonuses = dict(old.bonuses) if old else {}
    for skill, attribute in SKILLS.items():
        if skill in cells:
            bonuses[skill] = cells[skill] - cells.get(attribute, getattr(old, attribute, 0))
    values = {column: cells[column] for column in columns if column in cells}
    return values | {"bonuses": {skill: bonus for skill, bonus in bonuses.items() if bonus}}


def _cells(table: Table, sheet: Character | BestiaryEntry) -> Iterator[tuple[str, object]]:
    yield from ((column, getattr(sheet, column, "")) for column in [*_SHEET, *_HERO])
    yield from ((skill, sheet.modifier(skill)) for skill in sheet.bonuses)
    yield "armor", as_number(sheet.armor)
    if isinstance(sheet, BestiaryEntry):
        yield "kind", "enemy"
        yield from zip(SUITS, map(as_number, sheet.hp), strict=True)
        return
    yield "kind", "hero"
    # A suit that a Fatal Scar has emptied comes back as 1, as it would on being stabilized.
    yield from zip(SUITS, (as_number(hp.sheet or ONE) for hp in table.health(sheet)), strict=True)
    marks = table.scars(sheet).values()
    yield "scars", "; ".join(f"{scar.card.code} {scar.severity.word}" for scar in marks)
