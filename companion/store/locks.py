"""Whether any process is serving the data folder, or copying in it. A crash releases its lock."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from companion.store import inspection

SERVING, COPYING = "server.lock", "backup.lock"


@contextmanager
def held(name: str) -> Iterator[None]:
    """Several can hold one at once."""
    with closing(_open(name, timeout=30)) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield


@contextmanager
def free(name: str) -> Iterator[bool]:
    """Whether nobody holds it. If so, nobody can until the block ends."""
    with closing(_open(name, timeout=0.2)) as lock:
        with suppress(sqlite3.OperationalError):
            lock.execute("BEGIN EXCLUSIVE")
        yield lock.in_transaction


def _open(name: str, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(inspection.live_path().with_name(name), timeout=timeout)
