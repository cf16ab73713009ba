"""Copying a database so that the copy is whole, sound and on the disk, or is not there at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.store import inspection, locks
from companion.store.folder import DURABLE


class Unsound(sqlite3.DatabaseError):
    sqlite_errorname = "SQLITE_CORRUPT"


def connect(path: Path) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(path, timeout=30)
    database.executescript(DURABLE)
    return closing(database)


def write(original: sqlite3.Connection, target: Path) -> None:
    """By SQLite's backup API, since copying the file would miss what is still in the WAL."""
    partial = target.with_name(f"{target.name}.partial")
    with locks.held(locks.COPYING):
        try:
            partial.unlink(missing_ok=True)  # from a try that was killed
            with connect(partial) as new:
                original.backup(new)
                new.execute("PRAGMA journal_mode=DELETE")
                if not inspection.is_sound(new):
                    raise Unsound("the database is damaged")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    _flush(target.parent)


def _flush(folder: Path) -> None:
    """A new name must be on the disk before an old backup is removed."""
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """In the data folder, which has room for a database where the system's own may not."""
    with locks.held(locks.COPYING), TemporaryDirectory(dir=inspection.live_path().parent) as folder:
        yield Path(folder) / "staged.sqlite3"


def clear_leftovers() -> None:
    """Of a backup or a restore that was killed. The data folder may hold the user's files too."""
    data = inspection.live_path().parent
    with suppress(OSError, sqlite3.Error), locks.free(locks.COPYING) as idle:
        if not idle:
            return
        for partial in data.glob("backups/companion-*.partial*"):
            partial.unlink()
        for folder in data.glob("tmp????????/"):
            if all(each.name.startswith("staged.sqlite3") for each in folder.iterdir()):
                shutil.rmtree(folder)
