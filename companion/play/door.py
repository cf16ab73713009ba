"""The one way in. A change, its journal lines and its undo are written in one transaction."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from random import Random
from typing import NamedTuple

from django.db import DatabaseError, transaction

from companion import limits
from companion.errors import Refused
from companion.models import Action, Campaign, Receipt
from companion.play import flow, sql
from companion.play.sql import Change
from companion.play.table import Table
from companion.storage import trouble

_ACTIONS, _CAMPAIGNS = Action._meta.db_table, Campaign._meta.db_table
# SQLite's own waiting is by sleep and retry; among this process's threads a lock is fairer.
_writing = threading.RLock()


class Done(NamedTuple):
    table: Table
    news: list[str]


class Undoable(NamedTuple):
    pk: int
    label: str
    schema: str


@contextmanager
def writing() -> Iterator[None]:
    try:
        with _writing, transaction.atomic():
            yield
    except DatabaseError as error:
        if advice := trouble.explain(error):
            raise Refused(advice) from error
        raise


@contextmanager
def closed() -> Iterator[None]:
    """No action of this process runs meanwhile."""
    with _writing:
        yield


def perform(
    campaign_id: int, action: Callable[[Table], object], once: str = "", rng: Random | None = None
) -> Done:
    """Run an action and all that follows by itself. A second request with this `once` is idle."""
    with writing():
        table = Table(campaign_id, rng)
        if is_repeat(once):
            return Done(table, [])
        action(table)
        flow.settle(table)
        if changes := table.changes():
            sql.write(changes)
            _remember(table, changes)
            table.campaign.version = raise_version(campaign_id)
        return Done(table, [entry.text for entry in table.said])


def undo(campaign_id: int, once: str = "", expected: int | None = None) -> Done:
    return _retrace(campaign_id, once, expected, undone=False)


def redo(campaign_id: int, once: str = "", expected: int | None = None) -> Done:
    return _retrace(campaign_id, once, expected, undone=True)


def next_to_retrace(campaign_id: int, undone: bool) -> Undoable | None:
    """What undo would take back or, among the undone, what redo would put back."""
    found = sql.run(
        f"SELECT id, label, schema FROM {_ACTIONS} WHERE campaign_id = %s AND undone = %s "
        f"ORDER BY id {'ASC' if undone else 'DESC'} LIMIT 1",
        campaign_id,
        undone,
    )
    return Undoable(*found[0]) if found else None


def raise_version(campaign_id: int) -> int:
    """Tell every open screen that there is something new."""
    sql.run(f"UPDATE {_CAMPAIGNS} SET version = version + 1 WHERE id = %s", campaign_id)
    return version(campaign_id)


def version(campaign_id: int) -> int:
    return state(campaign_id)[0]


def state(campaign_id: int) -> tuple[int, datetime]:
    """Differs for any two tables that could differ, so it can be a cache's key."""
    found = sql.run(f"SELECT version, created FROM {_CAMPAIGNS} WHERE id = %s", campaign_id)
    if not found:
        raise Campaign.DoesNotExist
    return found[0]  # type: ignore[no-any-return]


def is_repeat(once: str) -> bool:
    """Whether this request has been carried out before. From now on it has."""
    if not once:
        return False
    if sql.run(f"SELECT 1 FROM {Receipt._meta.db_table} WHERE key = %s", once):
        return True
    sql.insert(Receipt._meta.db_table, {"key": once})
    return False


def forget_undo(campaign_id: int) -> None:
    """So that undo stops at what a new campaign starts with."""
    Action.objects.filter(campaign_id=campaign_id).delete()


def forget_old_requests() -> None:
    recent = Receipt.objects.order_by("-pk")[:5_000].values("pk")
    Receipt.objects.exclude(pk__in=recent).delete()


def _remember(table: Table, changes: list[Change]) -> None:
    campaign_id = table.campaign.pk
    lines = sorted(table.said, key=lambda entry: entry.topic == "session")
    label = table.label or next((entry.text for entry in lines), "A change")
    sql.run(f"DELETE FROM {_ACTIONS} WHERE campaign_id = %s AND undone = 1", campaign_id)
    values = {"label": label.rstrip("."), "changes": json.dumps(changes), "schema": sql.schema()}
    sql.insert(_ACTIONS, {"campaign_id": campaign_id, "undone": False, **values})
    if table.campaign.version % 50 == 0:
        kept = Action.objects.filter(campaign_id=campaign_id).order_by("-pk")
        Action.objects.filter(pk__in=kept[limits.UNDO :].values("pk")).delete()


def _retrace(campaign_id: int, once: str, expected: int | None, undone: bool) -> Done:
    verb, past = ("redo", "Redone") if undone else ("undo", "Undone")
    with writing():
        if is_repeat(once):
            return Done(Table(campaign_id), [])
        action = next_to_retrace(campaign_id, undone)
        if action is None:
            raise Refused(f"There is nothing to {verb}.")
        if expected not in (None, action.pk):
            raise Refused(f"The table has moved on. Now this would {verb}: {action.label}.")
        if action.schema != sql.schema():
            raise Refused(f"That was before Companion was upgraded, and {verb} stops there.")
        [(stored,)] = sql.run(f"SELECT changes FROM {_ACTIONS} WHERE id = %s", action.pk)
        changes = [Change(*change) for change in json.loads(stored)]
        sql.write(changes if undone else [change.reversed() for change in changes])
        sql.run(f"UPDATE {_ACTIONS} SET undone = %s WHERE id = %s", not undone, action.pk)
        raise_version(campaign_id)
        return Done(Table(campaign_id), [f"{past}: {action.label}."])
