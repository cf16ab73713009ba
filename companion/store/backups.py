"""The backups in the data folder: listing them, and making one when there is something to keep."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from companion.store import contents, copying, inspection, retention

OCCASIONS = {
    "start": "At start",
    "session": "End of a game session",
    "upgrade": "Before an upgrade",
    "restore": "Before a restore",
    "unplayed": "Restored, and not played",
    "lost": "The last before the data was lost",
    "manual": "Asked for",
}
UPLOAD_BYTES = 2**30
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(
    r"companion-(?P<made>[0-9]{8}-[0-9]{6}-[0-9]{6})(-(?P<digest>[0-9a-f]{16}))?"
    rf"-(?P<reason>{'|'.join(OCCASIONS)})\.sqlite3"
)


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path
    size: int
    digest: str  # empty in the name of one from version 1.0

    @property
    def occasion(self) -> str:
        return OCCASIONS[self.reason]

    @property
    def campaigns(self) -> list[str]:
        return contents.campaigns(self.path)

    def is_good(self) -> bool:
        with suppress(inspection.Damaged, OSError):
            return bool(inspection.applied_migrations(self.path) and contents.rows(self.path))
        return False


def folder() -> Path:
    return inspection.live_path().parent / "backups"


def listed() -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder().glob("*.sqlite3"):
        if name := _NAME.fullmatch(path.name):
            with suppress(FileNotFoundError, ValueError):  # just removed, or no real date
                made = datetime.strptime(name["made"], _STAMP).replace(tzinfo=UTC)
                size = path.stat().st_size
                found.append(Backup(made, name["reason"], path, size, name["digest"] or ""))
    return sorted(found, reverse=True)


def latest_good() -> Backup | None:
    return next(filter(Backup.is_good, listed()), None)


def make(reason: str) -> Path | None:
    """Returns the backup that has the present data, which may be an earlier one. Unless it is
    asked for, none is made of a database with nothing in it."""
    folder().mkdir(exist_ok=True)
    with inspection.read_only(inspection.live_path()) as live:
        live.execute("BEGIN")  # so that the digest is of the very data that is copied
        digest = contents.digest(live)
        if reason != "manual":
            if not contents.count(live):
                return None
            if earlier := _holding(digest, reason):
                return earlier.path
            if reason == "restore" and _restored_from(digest):
                reason = "unplayed"
        path = folder() / f"companion-{_now():{_STAMP}}-{digest}-{reason}.sqlite3"
        copying.write(live, path)
    _thin_out(path)
    return path


def copy(source: Path, target: Path) -> None:
    with inspection.read_only(source) as original:
        copying.write(original, target)


def keep_latest() -> None:
    """The database is lost, so whatever is played next must not push its last backup out."""
    latest = latest_good()
    if latest and latest.reason in retention.RECENT:
        latest.path.replace(latest.path.with_name(latest.path.name.replace(latest.reason, "lost")))


def note_restore(source: Path) -> None:
    """So that data which has only been looked at is not taken for new."""
    with suppress(OSError), inspection.read_only(inspection.live_path()) as live:
        name = source.name if source.resolve().parent == folder().resolve() else "a file"
        _restore_note().write_text(f"{contents.digest(live)} {name}", "ascii", errors="replace")


def _restore_note() -> Path:
    return inspection.live_path().with_name("last-restore")


def _restored_from(digest: str) -> str:
    """The source of the last restore, if nothing has changed since."""
    with suppress(OSError, ValueError):
        restored, source = _restore_note().read_text("ascii").split(" ", 1)
        return source if restored == digest else ""
    return ""


def _holding(digest: str, reason: str) -> Backup | None:
    """A good backup of this data. For new play, it must be of a kind that is kept as long."""
    source = _restored_from(digest)
    for each in listed():
        same = each.digest == digest and (source or reason in ("start", each.reason))
        if (same or each.path.name == source) and each.is_good():
            return each
    return None


def _thin_out(new: Path) -> None:
    copies = {
        each.path: retention.Copy(each.made, each.reason, each.size, contents.rows(each.path))
        for each in listed()
    }
    if not copies[new].rows:
        return
    # One that is empty or unreadable must take no good one's place, and is not ours to judge.
    others = {path: each for path, each in copies.items() if each.rows and path != new}
    kept = retention.to_keep(copies[new], others.values())
    for path in (path for path, each in others.items() if each not in kept):
        with suppress(OSError):  # on Windows, one that is being downloaded
            path.unlink()


def _now() -> datetime:
    return datetime.now(UTC)
