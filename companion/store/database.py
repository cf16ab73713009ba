"""Getting the database ready at start, and putting a backup in its place."""

import sqlite3
import time
from datetime import datetime
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from companion.errors import Refused
from companion.store import backups, copying, inspection, locks
from companion.store.inspection import Damaged, Migrations


def prepare() -> bool:
    """Create or upgrade the database. Returns whether there was one before."""
    path = inspection.live_path()
    copying.clear_leftovers()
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
        else:
            backups.keep_latest()
        call_command("migrate", verbosity=0, skip_checks=True)
    return bool(applied)


def restore(source: Path, name: str = "") -> Path | None:
    """Returns where the data that was there has been kept, if there was any. `name` is what the
    user knows the file as."""
    name = name or source.name
    copying.clear_leftovers()
    try:
        applied = inspection.applied_migrations(source)
        if not applied:
            raise Damaged("is not a Companion database")
    except Damaged as fault:
        raise Refused(f"{name} {fault}. Nothing was changed.") from None
    _require_not_newer(name, applied)
    live = inspection.live_path()
    with copying.scratch_file() as staged:
        backups.copy(source, staged)  # first, since making room may rotate the source away
        damaged = _move_if_lost(live, source)
        with copying.connect(staged) as new, copying.connect(live) as old:
            _carry_over(old, new)
            kept = _replace(old, new) or damaged
    if applied != inspection.known_migrations():
        call_command("migrate", verbosity=0, skip_checks=True)
    backups.note_restore(source)
    return kept


def _require_not_newer(file: Path | str, applied: Migrations) -> None:
    if applied - inspection.known_migrations():
        raise Refused(
            f"{file} is from a newer version of Companion, and has been left as it is. "
            "Upgrade Companion to open it."
        )


def _way_back() -> str:
    backup = backups.latest_good()
    if backup is None:
        return "There is no good backup beside it; move it away to start afresh."
    return f'To go back to the latest good backup: companion restore "{backup.path}"'


def _replace(old: sqlite3.Connection, new: sqlite3.Connection) -> Path | None:
    """The old data is backed up after the first page is copied. From then on the write lock is
    ours, so a running server can add no move that neither has, and readers still see it all."""
    kept: list[Path | None] = []

    def back_up_once(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_OK and not kept:
            kept.append(backups.make("restore"))

    old.execute("PRAGMA journal_mode=WAL").fetchall()
    new.backup(old, pages=1, progress=back_up_once)
    return kept[0]


def _move_if_lost(live: Path, source: Path) -> Path | None:
    """Returns where a damaged database has been put."""
    moved = None
    if live.exists():
        try:
            inspection.applied_migrations(live)
        except Damaged:
            moved = _move_damaged(live)
        else:
            return None
    latest = backups.latest_good()
    if latest and not latest.path.samefile(source):
        backups.keep_latest()
    return moved


def _move_damaged(live: Path) -> Path:
    with locks.free(locks.SERVING) as stopped:
        if not stopped:  # it would go on writing to the file that is moved away
            raise Refused(
                "The database is damaged, so stop Companion first and use: companion restore FILE"
            )
    connection.close()
    # Which links were revoked is lost with it, so all of them are renewed.
    live.with_name("secret-key").unlink(missing_ok=True)
    kept = live.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S}.sqlite3")
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{live}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept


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
