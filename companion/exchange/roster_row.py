"""One row of a roster: its cells, and what is wrong or doubtful about them."""

from companion.errors import Refused
from companion.exchange.roster_columns import (
    HEROES_ONLY,
    REQUIRED,
    STORIES,
    Cells,
    power_column,
    powers_in,
    read_cell,
    says_nothing,
)
from companion.rules import sheets
from companion.rules.sheets import SUITS
from companion.text.words import fold, listed


def read(columns: list[str | None], row: list[str], kind: str) -> tuple[Cells, dict[str, str]]:
    """With why each faulty column is so."""
    cells: Cells = {"kind": kind}
    faults = dict.fromkeys(REQUIRED, "This cannot be empty.")
    for position, cell in enumerate(row):
        column = columns[position] if position < len(columns) else ""
        if cell and column == "" and position > columns.index("name"):
            hint = "If it is half of a number like 1,5, put that number in quotes."
            faults[f"column {position + 1}"] = f"“{cell[:40]}” has no heading. {hint}"
        elif cell and column:
            try:
                if (value := read_cell(column, cell)) != "":
                    cells[column] = value
                    faults.pop(column, None)
            except Refused as refusal:
                faults[column] = str(refusal)
    if cells["kind"] == "enemy":
        _fill_lacking_suits(cells, faults, dict(zip(columns, row, strict=False)))
    if isinstance(cells.get("attack"), str):
        cells["attack with"] = cells.pop("attack")
    return cells, _game_faults(cells) | _power_faults(cells) | faults


def _fill_lacking_suits(cells: Cells, faults: dict[str, str], row: dict[str | None, str]) -> None:
    """A dash is a suit that an enemy lacks. An empty cell may be a formula that has failed."""
    for suit in SUITS:
        if says_nothing(row.get(suit, "")):
            cells[suit] = 0
            del faults[suit]
        elif not row.get(suit):
            faults[suit] += " Write 0 for a suit that an enemy lacks."


def _game_faults(cells: Cells) -> dict[str, str]:
    empty = [suit for suit in SUITS if cells.get(suit) == 0]
    if cells["kind"] == "hero":
        told = [column for column in cells if column in STORIES]
        bare = [column for column in told if STORIES[column] not in cells.get("scars", {})]
        faults = dict.fromkeys(bare, "This story’s card is not under scars.")
        return faults | dict.fromkeys(empty, "A hero needs some HP in every suit.")
    faults = {"scars": "Only heroes have scars."} if cells.get("scars") else {}
    return faults | ({"spades": "An enemy needs HP in some suit."} if empty == SUITS else {})


def _power_faults(cells: Cells) -> dict[str, str]:
    faults, names = {}, set()
    for number, power in powers_in(cells).items():
        if "name" not in power:
            faults[power_column(number, "name")] = "This power needs a name."
        elif (name := fold(power["name"])) in names:
            faults[power_column(number, "name")] = f"{power['name']} is in this row twice."
        else:
            names.add(name)
    return faults


def doubts(cells: Cells) -> list[str]:
    if cells["kind"] == "enemy":
        lost = [c for c in cells if c in HEROES_ONLY and c not in ("scars", "player", "role")]
        return [f"{listed(lost)}: only heroes have this, so it was left out."] if lost else []
    return [*_materials_without_skills(cells), *_things_on_one_line(cells)]


def _things_on_one_line(cells: Cells) -> list[str]:
    names = list(cells.get("things", {}))
    if len(names) == 1 and ("," in names[0] or ";" in names[0]):
        return [f"things: “{names[0]}” is read as one thing. For several, give each its own line."]
    return []


def _materials_without_skills(cells: Cells) -> list[str]:
    text, named = sheets.without_skills(cells.get("materials", ""))
    return [
        f"materials: {name} raises no skill until you say which, as in {name} ({first.title()})."
        for name in sheets.materials_in(text)
        for first, second in [sheets.MATERIALS[name]]
        if not {first, second} & {*named, *cells}
    ]
