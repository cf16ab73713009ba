"""A three-way merge of a row, its sheet, and the record of what the roster last gave."""

from collections.abc import Iterator, Sequence

from companion.engine.powers.library import AnyPower
from companion.engine.state import scar_history
from companion.engine.table import Table
from companion.exchange.roster_changes import CellChange, between, brief, same
from companion.exchange.roster_columns import STORIES, Cells
from companion.exchange.roster_export import Owner, written
from companion.models import Character, RosterRecord
from companion.rules.amounts import NOTHING, parse_amounts, show_amount
from companion.rules.sheets import DRAWN, IN_HALVES, RAISED_BY, SKILLS, SUITS
from companion.text.words import loose, tidy

AS_IT_WAS = "that cell has not changed"


def merge(
    table: Table,
    owner: Owner,
    powers: Sequence[AnyPower],
    cells: Cells,
    record: RosterRecord | None,
) -> list[CellChange]:
    """Where the row and the sheet differ. All is `kept` but what changed in the file alone."""
    if record and "things" in cells:  # a line that has left the list is a change too
        before = [c.removeprefix("things: ") for c in record.given if c.startswith("things: ")]
        gone = sorted(set(before) - set(map(loose, cells["things"])))
        cells = cells | {"things": cells["things"] | dict.fromkeys(gone, 0)}
    changes = [change for change in between(table, owner, powers, cells) if change.differs]
    if record:
        return [each._replace(kept=_why_kept(table, each, cells, record)) for each in changes]
    return [guess for each in changes for guess in _guesses(table, each, cells)]


def remember(
    record: RosterRecord, cells: Cells, after: list[CellChange], left: list[CellChange]
) -> None:
    """`after` has the row beside the sheet as it now is, and `left` what was not taken."""
    apart = {each.cell for each in left if each.kept != AS_IT_WAS or _edited(each, record)}
    attack = ("attack", "attack with") if cells.keys() & {"attack", "attack with"} else ()
    stale = {*cells, *attack, *(each.cell for each in after)}
    given, became = (
        {cell: text for cell, text in old.items() if not {cell, cell.split(":")[0]} & stale}
        for old in (record.given, record.became)
    )
    for each in after:
        old, given[each.cell] = each.texts
        if old != given[each.cell] and each.cell not in apart:
            became[each.cell] = old
    if "fatal loss" in cells:
        given["fatal loss"] = str(written("fatal loss", cells["fatal loss"]))
    record.given, record.became = given, became


def _why_kept(table: Table, change: CellChange, cells: Cells, record: RosterRecord) -> str:
    lost, allowed_for = _fatal_loss(table, change, cells)
    if min(lost, allowed_for):  # a loss that both sides have learnt of is a change to neither
        known = parse_amounts(record.given.get("fatal loss") or "0s")[SUITS.index(change.cell)]
        since = max(min(lost, allowed_for) - known, 0)
        change = change._replace(old=change.old + since, new=change.new + since)
    if same(change.texts[1], was := _was(change, record)):
        return AS_IT_WAS
    if not _edited(change, record) or same(*change.texts):
        return ""
    took = f", and a Fatal Scar took {show_amount(lost)}" * (lost > allowed_for)
    return f"both have changed from {brief(was)}{took}"


def _was(change: CellChange, record: RosterRecord) -> str:
    """A cell that no roster has filled in stood for what a sheet starts with."""
    unsaid = change.text(change.old if change.old == change.new else change.blank)
    if change.cell == "attack" and change.old in DRAWN:
        unsaid = record.given.get("attack with", unsaid)
    return str(record.given.get(change.cell, unsaid))


def _edited(change: CellChange, record: RosterRecord) -> bool:
    """In the app, since the last import."""
    if change.cell == "attack" and change.old == record.given.get("attack with"):
        return False
    return bool(change.texts[0] != record.became.get(change.cell, _was(change, record)))


def _fatal_loss(table: Table, change: CellChange, cells: Cells) -> tuple[int, int]:
    """What Fatal Scars have taken from this cell's suit, by the sheet and by the row."""
    if change.cell not in SUITS or not isinstance(change.owner, Character):
        return 0, 0
    suit, lost = SUITS.index(change.cell), scar_history.fatal_loss(table, change.owner)
    return lost[suit], cells.get("fatal loss", NOTHING)[suit]


# With no record, what came about in play can only be guessed.


def _guesses(table: Table, change: CellChange, cells: Cells) -> Iterator[CellChange]:
    lost, allowed_for = _fatal_loss(table, change, cells)
    if (lost := lost - allowed_for) <= 0 or change.new < change.old:
        yield change._replace(kept=_from_play(table, change, cells))
        return
    if (less := change.new - lost) > change.old:
        yield change._replace(new=less, values={change.cell: less})
    took = f"a Fatal Scar took {show_amount(lost)}"
    yield change._replace(old=max(less, change.old), kept=took)


def _from_play(table: Table, change: CellChange, cells: Cells) -> str:
    hero, column, old, new = change.owner, change.cell.split(":")[0], change.old, change.new
    if old == new or (column == "attack" and new == hero.attack):
        return AS_IT_WAS
    if not isinstance(hero, Character):
        return ""
    if column in ("level", *IN_HALVES, *DRAWN) and isinstance(old, int) and new < old:
        if column in hero.raised_skills and new == cells.get(SKILLS[column], change.blank - 1):
            return f"{RAISED_BY[column]} gives it 1"
        behind = str(hero.level) in hero.gains and cells.get("level", 0) < hero.level
        return f"level {hero.level} was reached in play" * behind
    if column == "scars":
        if change.cell in (f"scars: {c.code}" for c in scar_history.corrected_cards(table, hero)):
            return "it was corrected in the app"
        return "play has left it so" * ((new or 0) < (old or 0))
    if column in ("notes", "gear", "gm notes"):
        return "the sheet has more" * (tidy(new) in tidy(old) != tidy(new))
    if column in STORIES:
        return "it was told in the app" * (old not in new)
    played = column in ("things", "status") and (old, new) != ("active", "retired")
    return "play has left it so" * played
