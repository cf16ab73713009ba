"""Looking at a database file without changing it."""

import os
import pkgutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from django.apps import apps
from django.db import connection

Migrations = set[tuple[str, str]]


class Damaged(Exception):
    """The message completes “The file ...”."""


def live_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def read_only(path: Path) -> closing[sqlite3.Connection]:
    # Path.as_uri would name a network drive's server as a host, which SQLite refuses.
    address = "file:///" + quote(
        os.fsencode(path.resolve().as_posix().removeprefix("/")), safe="/:"
    )
    return closing(sqlite3.connect(f"{address}?mode=ro", uri=True, timeout=30))


def known_migrations() -> Migrations:
    """From the files' names; loading them all would slow every start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def applied_migrations(path: Path) -> Migrations:
    """Those of a sound database of ours. Anything else is Damaged."""
    if not path.stat().st_size:
        raise Damaged("is empty")
    try:
        with read_only(path) as database:
            if not is_sound(database):
                raise Damaged("is damaged")
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            ours = "companion_campaign" in tables and "django_migrations" in tables
            if not ours and tables - {"django_migrations", "sqlite_sequence"}:
                raise Damaged("is not a Companion database")
            return set(database.execute("SELECT app, name FROM django_migrations") if ours else ())
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_THE_FILES_FAULT):
            raise
        raise Damaged("is damaged, or is not a database") from error


_NOT_THE_FILES_FAULT = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")
