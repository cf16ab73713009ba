"""Django's SQLite backend, made to keep each table's id sequence through migrations."""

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


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor
