"""Consistent copies of the whole database, kept in the data folder and rotated."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from companion.store import inspection

# Counted apart, so that an evening of restarts cannot push out last month's sessions.
KEPT = {"start": 10, "session": 20, "upgrade": 10, "restore": 10, "manual": None}
OCCASIONS = {
    "start": "At start",
    "session": "End of a game session",
    "upgrade": "Before an upgrade",
    "restore": "Before a restore",
    "manual": "Asked for",
}
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(rf"companion-([0-9]{{8}}-[0-9]{{6}}-[0-9]{{6}})-({'|'.join(KEPT)})\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    @property
    def occasion(self) -> str:
        return OCCASIONS[self.reason]

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def folder() -> Path:
    return inspection.live_path().parent / "backups"


def listed() -> list[Backup]:
    """Newest first."""
    found = [
        Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path)
        for path in folder().glob("*.sqlite3")
        if (name := _NAME.fullmatch(path.name))
    ]
    return sorted(found, reverse=True)


def latest_good() -> Backup | None:
    for backup in listed():
        with suppress(inspection.Damaged):
            if inspection.applied_migrations(backup.path):
                return backup
    return None


def make(reason: str) -> Path:
    folder().mkdir(exist_ok=True)
    path = folder() / f"companion-{datetime.now(UTC):{_STAMP}}-{reason}.sqlite3"
    copy(inspection.live_path(), path)
    if kept := KEPT[reason]:
        # Never the new one, even if the clock has been set back.
        older = [each.path for each in listed() if each.reason == reason and each.path != path]
        for old in older[kept - 1 :]:
            with suppress(OSError):  # on Windows, one that is being downloaded
                old.unlink()
    return path


def copy(source: Path, target: Path) -> None:
    """By SQLite's backup API, since copying the file would miss what is still in the WAL.
    The copy gets its name only when it is whole."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with inspection.read_only(source) as original, closing(sqlite3.connect(partial)) as new:
            original.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
