"""Django's SQLite backend, made to keep each table's id sequence through migrations, and to
rewrite each query's placeholders only once."""

from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base, schema


class SchemaEditor(schema.DatabaseSchemaEditor):
    def _remake_table(self, model: Any, *args: Any, **changes: Any) -> None:
        """Most changes to a column rebuild the table, which sets its sequence back to the highest
        id that is left. A new hero would then get a deleted hero's id, and so their phone link."""
        table = model._meta.db_table
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
            [highest] = cursor.fetchone()
        super()._remake_table(model, *args, **changes)  # type: ignore[misc]
        if highest:
            self.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            self.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, highest])


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """An action makes the same few dozen queries each time, and their text is long."""
        if param_names is None:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc,no-any-return]


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return str(base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%"))


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        return cursor
