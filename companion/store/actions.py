"""Running an action: its change, journal lines and undo entry are written in one transaction."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from companion import commands
from companion.commands import Expected
from companion.engine import flow
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import JournalEntry
from companion.store import backups, moments, receipts, sql, tables, undo, versions
from companion.store.transactions import writing


class Done(NamedTuple):
    table: Table
    news: list[str]


def perform(
    campaign_id: int,
    action: Callable[[Table], object],
    request_id: str = "",
    rng: Random | None = None,
) -> Done:
    """A second request with the same id does nothing."""
    with writing():
        stored = tables.Stored(campaign_id)
        table = stored.table(rng)
        if receipts.is_repeat(request_id):
            return Done(table, [])
        flow.perform(table, action)
        if changes := stored.changes(table):
            sql.write(changes)
            undo.remember(table, changes)
            table.campaign.version = versions.advance(campaign_id)
    news = [entry.text for entry in table.said]
    return Done(table, news + _back_up(campaign_id) if table.wants_backup else news)


def run(
    campaign_id: int,
    text: str,
    expected: Expected = Expected(),  # noqa: B008 - immutable
    request_id: str = "",
    rng: Random | None = None,
) -> Done:
    """One typed line."""
    typed = commands.read(text, expected)
    if typed.action:
        return perform(campaign_id, typed.action, request_id, rng)
    if typed.verb in ("undo", "redo"):
        return _undo(campaign_id, typed.verb == "redo", expected.undo, request_id)
    if typed.verb in ("onward", "again"):
        return _call_moment(campaign_id, typed.verb, request_id)
    return Done(tables.load(campaign_id), list(typed.reply))


def _call_moment(campaign_id: int, verb: str, request_id: str) -> Done:
    """It is not play, so it leaves undo and redo as they are."""
    with writing():
        if not receipts.is_repeat(request_id):
            call = moments.go_on if verb == "onward" else moments.show_again
            call(tables.load(campaign_id).scene)
            versions.advance(campaign_id)
        return Done(tables.load(campaign_id), [])


def _undo(campaign_id: int, redo: bool, expected: int | None, request_id: str) -> Done:
    with writing():
        if receipts.is_repeat(request_id):
            return Done(tables.load(campaign_id), [])
        news = undo.apply(campaign_id, redo, expected)
        versions.advance(campaign_id)
        return Done(tables.load(campaign_id), [news])


def _back_up(campaign_id: int) -> list[str]:
    """After the commit, so that the copy has the action in it. Returns the news of a failure."""
    try:
        backups.make("session")
    except (OSError, sqlite3.Error) as error:
        text = f"No backup could be made: {error}."
        with suppress(Refused), writing():  # the same full disk may refuse this too
            JournalEntry.objects.create(
                campaign_id=campaign_id,
                kind=Kind.BACKUP_FAILED,
                text=text,
                topic="session",
                secret=True,
            )
            versions.advance(campaign_id)
        return [text]
    return []
