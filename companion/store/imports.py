"""Rows from a file, which the database's constraints judge one by one."""

from collections.abc import Iterable

from django.db import IntegrityError, models

from companion.errors import Refused
from companion.store import sql


def insert(row: models.Model, place: str) -> sql.RowChange:
    """`place` says where in the file the row is, for a refusal."""
    layout = sql.layout(type(row))
    change = layout.change(row.pk, None, layout.values(row))
    try:
        sql.write([change])
    except IntegrityError as error:
        kind, _, detail = str(error).partition(": ")
        if kind.startswith("CHECK"):
            raise Refused(f"{place}: it breaks the rule “{detail.replace('_', ' ')}”.") from None
        raise Refused(f"{place}: it repeats an earlier row, where there can be only one.") from None
    return change


def try_out(rows: Iterable[tuple[str, models.Model]]) -> None:
    """Insert them and take them out again, for an action that will save them itself."""
    sql.write([insert(row, place).reversed() for place, row in rows])
