"""Reading and writing rows in bulk.

The ORM would spend most of an action's time building the same dozen queries again, so the
table is read and written with SQL made once from the models.
"""

import hashlib
from collections.abc import Iterable, Mapping
from copy import deepcopy
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.backends.utils import CursorWrapper

from companion.engine.state.blueprints import blueprint, json_fields

Model = TypeVar("Model", bound=models.Model)
Values = dict[str, Any]  # by column, as the database holds them


class RowChange(NamedTuple):
    """One row. No `before` means that it is new, and no `after` that it is gone."""

    table: str
    pk: int
    before: Values | None
    after: Values | None

    def reversed(self) -> "RowChange":
        return RowChange(self.table, self.pk, self.after, self.before)


class Layout(Generic[Model]):
    """One model's columns, and its rows to and from them."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.table = model._meta.db_table
        self.fields: dict[str, Any] = {each.attname: each for each in model._meta.concrete_fields}
        self.columns = [field.column for field in self.fields.values()]
        self._values = itemgetter(*self.fields)
        self._json = json_fields(model)
        self._select = f"SELECT {_quoted(self.columns)} FROM {self.table} WHERE "
        readers = enumerate(map(_reader, self.fields.values()))
        self._readers = [(index, reader) for index, reader in readers if reader]
        self._original = lru_cache(maxsize=1024)(self._read)

    def select(self, where: str, *parameters: Any) -> list[Model]:
        return [self._build(record) for record in run(self._select + where, *parameters)]

    def shared(self, where: str, *parameters: Any) -> list[Model]:
        """Rows that are read again and again, and never changed: each is decoded once."""
        return [self._original(record)[0] for record in run(self._select + where, *parameters)]

    def with_values(
        self, cursor: CursorWrapper, where: str, *parameters: Any
    ) -> list[tuple[Model, tuple[Any, ...]]]:
        """For live rows, which are mostly as the last action read them: each is decoded once, and
        then copied. With each come its values as read, which no change to the row can reach."""
        copy = blueprint(self.model).copy
        cursor.execute(self._select + where, parameters)
        found = map(self._original, cursor.fetchall())
        return [(copy(row), values) for row, values in found]

    def matching(self, values: Mapping[str, Any], order: str = "id") -> list[Model]:
        fields = [self.fields[name] for name in values]
        where = " AND ".join(f'"{field.column}" IS %s' for field in fields)
        return self.select(f"{where} ORDER BY {order}", *map(_stored, fields, values.values()))

    def values(self, row: Model) -> tuple[Any, ...]:
        return self._values(row.__dict__)  # type: ignore[no-any-return]

    def snapshot(self, row: Model) -> tuple[Any, ...]:
        """The values, safe from changes made in place."""
        if not self._json:
            return self.values(row)
        copies = {name: deepcopy(row.__dict__[name]) for name in self._json}
        return self._values(row.__dict__ | copies)  # type: ignore[no-any-return]

    def change(
        self, pk: int, old: tuple[Any, ...] | None, new: tuple[Any, ...] | None
    ) -> RowChange:
        same = [a == b for a, b in zip(old, new, strict=True)] if old and new else None
        return RowChange(self.table, pk, self._by_column(old, same), self._by_column(new, same))

    def _by_column(self, values: tuple[Any, ...] | None, same: list[bool] | None) -> Values | None:
        if values is None:
            return None
        return {
            field.column: _stored(field, value)
            for index, (field, value) in enumerate(zip(self.fields.values(), values, strict=True))
            if not (same and same[index])
        }

    def _read(self, record: tuple[Any, ...]) -> tuple[Model, tuple[Any, ...]]:
        row = self._build(record)
        return row, self.values(row)

    def _build(self, record: tuple[Any, ...]) -> Model:
        values = list(record)
        for index, read in self._readers:
            if values[index] is not None:
                values[index] = read(values[index], None, connection)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.fields, values)


_PLAIN = (str, int, bool, type(None))
_layouts: dict[type[models.Model], Layout[Any]] = {}


def layout(model: type[Model]) -> Layout[Model]:
    if model not in _layouts:
        _layouts[model] = Layout(model)
    return _layouts[model]


def run(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def insert(table: str, values: Values) -> None:
    marks = ", ".join(["%s"] * len(values))
    run(f"INSERT INTO {table} ({_quoted(values)}) VALUES ({marks})", *values.values())


def write(changes: Iterable[RowChange]) -> None:
    """Deletions go first, since they may free a name or a card for another row."""
    for change in sorted(changes, key=lambda each: (each.after is not None, each.before is None)):
        if change.after is None:
            run(f"DELETE FROM {change.table} WHERE id = %s", change.pk)
        elif change.before is None:
            insert(change.table, change.after)
        else:
            columns = ", ".join(f'"{column}" = %s' for column in change.after)
            sql = f"UPDATE {change.table} SET {columns} WHERE id = %s"
            run(sql, *change.after.values(), change.pk)


def last_ids() -> dict[str, int]:
    """The highest id that each table has ever had."""
    return dict(run("SELECT name, seq FROM sqlite_sequence"))


@cache
def schema() -> str:
    """Changes whenever a release changes the columns."""
    known = apps.get_app_config("companion").get_models()
    columns = sorted((layout(model).table, sorted(layout(model).columns)) for model in known)
    return hashlib.sha256(repr(columns).encode()).hexdigest()[:16]


def _stored(field: Any, value: Any) -> Any:
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, connection)


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _reader(field: Any) -> Any:
    if isinstance(field, models.DateTimeField):
        return _as_utc
    return getattr(field, "from_db_value", None)


def _as_utc(moment: datetime, *_: Any) -> datetime:
    return moment.replace(tzinfo=UTC)
