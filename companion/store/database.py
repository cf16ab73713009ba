"""Getting the database ready at start, and putting a backup in its place."""

import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import connection

from companion.errors import Refused
from companion.store import backups, inspection, server_lock
from companion.store.inspection import Damaged, Migrations


def prepare() -> bool:
    """Create or upgrade the database. Returns whether there was one before."""
    path = inspection.live_path()
    try:
        # An empty file is a first start that was cut short, unless there has been data.
        fresh = not path.exists() or not (path.stat().st_size or backups.listed())
        applied = set() if fresh else inspection.applied_migrations(path)
    except Damaged as fault:
        raise Refused(f"{path} {fault}, and has been left as it is. {_way_back()}") from None
    _require_not_newer(path, applied)
    if applied != inspection.known_migrations():
        if applied:
            backups.make("upgrade")
        call_command("migrate", verbosity=0, skip_checks=True)
    return bool(applied)


def restore(source: Path) -> Path | None:
    """Returns where the data that was there has been kept, if there was any."""
    try:
        applied = inspection.applied_migrations(source)
        if not applied:
            raise Damaged("is not a Companion database")
    except Damaged as fault:
        raise Refused(f"{source.name} {fault}. Nothing was changed.") from None
    _require_not_newer(source, applied)
    live = inspection.live_path()
    with TemporaryDirectory(dir=live.parent) as folder:
        staged = Path(folder) / "staged.sqlite3"
        backups.copy(source, staged)  # first, since making room may rotate the source away
        kept = _set_aside(live)
        with (
            closing(sqlite3.connect(staged)) as new,
            closing(sqlite3.connect(live, timeout=30)) as old,
        ):
            _carry_over(old, new)
            new.backup(old)
    if applied != inspection.known_migrations():
        call_command("migrate", verbosity=0, skip_checks=True)
    return kept


def _require_not_newer(path: Path, applied: Migrations) -> None:
    if applied - inspection.known_migrations():
        raise Refused(
            f"{path} is from a newer version of Companion, and has been left as it is. "
            "Upgrade Companion to open it."
        )


def _way_back() -> str:
    backup = backups.latest_good()
    if backup is None:
        return "There is no good backup beside it; move it away to start afresh."
    return f'To go back to the latest good backup: companion restore "{backup.path}"'


def _set_aside(live: Path) -> Path | None:
    if not live.exists():
        return None
    try:
        inspection.applied_migrations(live)
    except Damaged:
        if server_lock.is_held():  # it would go on writing to the file that is moved away
            raise Refused(
                "The database is damaged, so stop Companion first and use: companion restore FILE"
            ) from None
        connection.close()
        # Which links were revoked is lost with it, so all of them are renewed.
        live.with_name("secret-key").unlink(missing_ok=True)
        kept = live.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S}.sqlite3")
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{live}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        return kept
    return backups.make("restore")


def _carry_over(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Versions, ids and revoked links must not return to earlier values."""
    highest = time.time_ns() // 10**6  # beyond any count of changes, even in a lost database
    if old.execute("SELECT 1 FROM sqlite_master WHERE name = 'companion_campaign'").fetchone():
        [(version,)] = old.execute("SELECT coalesce(max(version), 0) FROM companion_campaign")
        highest = max(highest, version + 1)
        for table, last_id in old.execute("SELECT name, seq FROM sqlite_sequence"):
            known = new.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = ?", [table]
            ).fetchall()
            new.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            last_id = max([last_id, *(seq for (seq,) in known)])
            new.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])
        revocations = old.execute("SELECT id, campaign_id, hero_id FROM companion_revocation")
        new.executemany("INSERT OR IGNORE INTO companion_revocation VALUES (?, ?, ?)", revocations)
    new.execute("UPDATE companion_campaign SET version = max(version + 1, ?)", [highest])
    new.commit()
