"""What a database file holds, whichever version of Companion wrote it."""

import hashlib
import marshal
import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.store import inspection

_NOT_DATA = ("companion_receipt", "django_migrations", "sqlite_sequence")


def digest(database: sqlite3.Connection) -> str:
    """The same for the same data."""
    total = hashlib.sha256()
    for table in _tables(database):
        total.update(table.encode())
        for row in database.execute(f'SELECT * FROM "{table}"'):
            total.update(marshal.dumps(row, 2))  # later formats differ with how objects are shared
    return total.hexdigest()[:16]


def count(database: sqlite3.Connection) -> int:
    """Of the rows that users have made. The undo list rises and falls by itself."""
    tables = (table for table in _tables(database) if table != "companion_action")
    return sum(database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables)


def rows(path: Path) -> int:
    """None are found in a file that cannot be read."""
    with suppress(sqlite3.Error, UnicodeDecodeError), inspection.read_only(path) as database:
        return count(database)
    return 0


def campaigns(path: Path) -> list[str]:
    with suppress(sqlite3.Error, UnicodeDecodeError), inspection.read_only(path) as database:
        return [name for (name,) in database.execute("SELECT name FROM companion_campaign")]
    return []


def _tables(database: sqlite3.Connection) -> list[str]:
    found = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in found if name not in _NOT_DATA]
