"""Sheets as a roster's cells."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import items
from companion.engine.powers import library
from companion.engine.powers.library import AnyPower
from companion.engine.state import scar_history
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import spreadsheet, workbook
from companion.exchange.roster_columns import OPTIONAL, POWER_PARTS, READERS, Cells, power_column
from companion.models import BestiaryEntry, Character, SavedPower
from companion.rules.amounts import ONE, as_number
from companion.rules.sheets import FINISHES, IN_HALVES, SKILLS, SUITS
from companion.text.words import natural

Owner = Character | BestiaryEntry


def field_of(column: str) -> str:
    return column.replace(" ", "_")


def export(table: Table, as_workbook: bool = False) -> bytes:
    entries = sorted(table.fetch(BestiaryEntry), key=lambda entry: natural(entry.name))
    owners: list[Owner] = [*sorted(table.heroes, key=lambda hero: hero.pk), *entries]
    powers = powers_by_owner(table)
    rows = [cells_of(table, owner) | _power_cells(powers[owner]) for owner in owners]
    used = {column for row in rows for column, value in row.items() if value != ""}
    header = [*READERS, *(column for column in OPTIONAL if column in used)]
    cells: list[Sequence[object]] = [header]
    cells += [[written(column, row.get(column, "")) for column in header] for row in rows]
    content = spreadsheet.write(cells)
    if len(content) > limits.ROSTER_BYTES:
        raise Refused(
            f"This roster would be over {limits.ROSTER_BYTES >> 20} MB, which is too large to "
            "import. Export the whole campaign instead."
        )
    return workbook.write(cells, "Roster") if as_workbook else content


def powers_by_owner(table: Table) -> Mapping[Owner, list[AnyPower]]:
    """With one query, however large the bestiary."""
    entries = {entry.pk: entry for entry in table.fetch(BestiaryEntry)}
    powers: dict[Owner, list[AnyPower]] = defaultdict(list)
    for power in table.fetch(SavedPower):
        if power.entry_id:
            powers[entries[power.entry_id]].append(power)
    for hero in table.heroes:
        powers[hero] = library.powers_of(table, hero)
    return powers


def cells_of(table: Table, owner: Owner) -> Cells:
    """The cells as they would be read, but for the powers."""
    stored = vars(owner)
    cells = {column: stored[field_of(column)] for column in READERS if field_of(column) in stored}
    # Another campaign would work out the rest from the attributes, materials and finish.
    implied = {*owner.raised_skills, FINISHES.get(stored.get("finish", ""))}
    odd = [skill for skill in SKILLS if owner.bonuses.get(skill, 0) != (skill in implied)]
    cells |= {skill: owner.modifier(skill) for skill in odd}
    if isinstance(owner, BestiaryEntry):
        return cells | {"kind": "enemy"}
    marks = table.scars(owner)
    return {
        **cells,
        # A suit that a Fatal Scar has emptied comes back as 1, as it would on being stabilized.
        **{suit: hp.sheet or ONE for suit, hp in zip(SUITS, table.health(owner), strict=True)},
        "materials": owner.materials_in_full,
        "status": status_of(owner),
        "things": {item.name: item.count for item in items.carried(table, owner)},
        "fatal loss": scar_history.fatal_loss(table, owner),
        "scars": {card: scar.severity for card, scar in marks.items()},
        **{f"story {card.code}": scar.story for card, scar in marks.items()},
    }


def status_of(hero: Character) -> str:
    if hero.status == Character.UNFOLDED:
        return "unfolded"
    return "retired" if hero.retired else "active"


def written(column: str, value: Any) -> object:
    if value == "":
        return value
    if column in IN_HALVES:
        return as_number(value)
    if column == "scars":
        return "; ".join(f"{card.code} {severity.word}" for card, severity in value.items())
    if column == "things":
        return "\n".join(f"{name} x{count}" for name, count in value.items())
    if column == "gains":
        return "\n".join(f"{level}: {value[level]}".strip() for level in sorted(value, key=int))
    if column == "fatal loss":
        return " ".join(f"{as_number(value[s])}{s.letter.lower()}" for s in Suit if value[s])
    return value


def _power_cells(powers: Sequence[AnyPower]) -> Cells:
    return {
        power_column(number, part): getattr(power, part)
        for number, power in enumerate(powers, 1)
        for part in POWER_PARTS
    }
