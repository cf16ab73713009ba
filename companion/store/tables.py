"""Loading a campaign's table, and finding what an action has changed in it."""

from collections.abc import Iterable, Mapping
from functools import partial
from random import Random, SystemRandom
from typing import Any

from django.db import connection, models
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from companion.engine.state.rows import LIVE, Ids
from companion.engine.table import Table
from companion.models import Campaign, GameSession
from companion.store import sql
from companion.store.sql import Model, RowChange, layout
from companion.store.transactions import reading


def load(campaign_id: int) -> Table:
    """To look at. Changes to it are not saved."""
    return Stored(campaign_id).table()


class Stored:
    """One campaign in the database. It remembers each row as it was when first read."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self._before: dict[tuple[type[models.Model], int], tuple[Any, ...]] = {}

    def table(self, rng: Random | None = None) -> Table:
        with reading(), connection.cursor() as cursor:  # One for each query would cost as much.
            select = partial(self._select, cursor)
            rows: list[models.Model] = [*select(Campaign, "id = %s")]
            if not rows:
                raise Campaign.DoesNotExist
            for model in LIVE:
                rows += select(model, "campaign_id = %s ORDER BY id")
            rows += select(GameSession, "campaign_id = %s ORDER BY number DESC LIMIT 1")
        # The ids stay free, since whoever saves a table holds the write lock from its loading on.
        return Table(rows, Ids(sql.last_ids), timezone.now, rng or SystemRandom(), self.records)

    def records(
        self, model: type[Model], where: Mapping[str, Any], newest: bool = False
    ) -> Iterable[Model]:
        order = "id DESC LIMIT 1" if newest else "id"
        return self._noted(
            layout(model).matching({"campaign_id": self.campaign_id, **where}, order)
        )

    def changes(self, table: Table) -> list[RowChange]:
        found = []
        for row in table.every_row():
            columns = layout(type(row))
            after = columns.values(row)
            if after != (before := self._before.get((type(row), after[0]))):
                found.append(columns.change(row.pk, before, after))
        for model, pk in table.dropped & self._before.keys():
            found.append(layout(model).change(pk, self._before[model, pk], None))
        return found

    def _select(self, cursor: CursorWrapper, model: type[Model], where: str) -> list[Model]:
        found = layout(model).with_values(cursor, where, self.campaign_id)
        self._before |= {(model, values[0]): values for _, values in found}  # the id comes first
        return [row for row, _ in found]

    def _noted(self, rows: list[Model]) -> list[Model]:
        for row in rows:
            self._before.setdefault((type(row), row.pk), layout(type(row)).snapshot(row))
        return rows
