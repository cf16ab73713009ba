"""Undo and redo. An entry holds the rows that an action changed, so no action needs an inverse."""

import json
from typing import NamedTuple

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, UndoEntry
from companion.store import sql
from companion.store.sql import RowChange

_ENTRIES = UndoEntry._meta.db_table


class Undoable(NamedTuple):
    pk: int
    label: str
    schema: str


def next_entry(campaign_id: int, redo: bool = False) -> Undoable | None:
    """What undo would take back, or what redo would put back."""
    found = sql.run(
        f"SELECT id, label, schema FROM {_ENTRIES} WHERE campaign_id = %s AND undone = %s "
        f"ORDER BY id {'ASC' if redo else 'DESC'} LIMIT 1",
        campaign_id,
        redo,
    )
    return Undoable(*found[0]) if found else None


def tell_of_lost_redo(table: Table, mover: Character) -> None:
    """Any action ends the chance to redo. When it is a player's, the GM would not know."""
    if table.said and (lost := next_entry(table.campaign.pk, redo=True)):
        text = "Redo is gone, since {mover} moved from a phone. It was: {lost}."
        table.say(Kind.REDO_LOST, text, mover=mover, lost=lost.label)


def remember(table: Table, changes: list[RowChange]) -> None:
    campaign_id = table.campaign.pk
    lines = sorted(table.said, key=lambda entry: entry.topic == "session")
    label = table.label or next((entry.text for entry in lines), "A change")
    sql.run(f"DELETE FROM {_ENTRIES} WHERE campaign_id = %s AND undone = 1", campaign_id)
    values = {"label": label.rstrip("."), "changes": json.dumps(changes), "schema": sql.schema()}
    sql.insert(_ENTRIES, {"campaign_id": campaign_id, "undone": False, **values})
    if table.campaign.version % 50 == 0:
        kept = UndoEntry.objects.filter(campaign_id=campaign_id).order_by("-pk")
        UndoEntry.objects.filter(pk__in=kept[limits.UNDO :].values("pk")).delete()


def apply(campaign_id: int, redo: bool, expected: int | None) -> str:
    """Undo or redo one entry, and say which."""
    verb, past = ("redo", "Redone") if redo else ("undo", "Undone")
    entry = next_entry(campaign_id, redo)
    if entry is None:
        raise Refused(f"There is nothing to {verb}.")
    if expected not in (None, entry.pk):
        raise Refused(f"The table has moved on. Now this would {verb}: {entry.label}.")
    if entry.schema != sql.schema():
        raise Refused(f"That was before Companion was upgraded, and {verb} stops there.")
    [(stored,)] = sql.run(f"SELECT changes FROM {_ENTRIES} WHERE id = %s", entry.pk)
    changes = [RowChange(*change) for change in json.loads(stored)]
    sql.write(changes if redo else [change.reversed() for change in changes])
    sql.run(f"UPDATE {_ENTRIES} SET undone = %s WHERE id = %s", not redo, entry.pk)
    return f"{past}: {entry.label}."


def forget(campaign_id: int) -> None:
    """Drops the history, so that undo stops at what a new campaign starts with."""
    UndoEntry.objects.filter(campaign_id=campaign_id).delete()
