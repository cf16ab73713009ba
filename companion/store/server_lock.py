"""Whether a server is using the data folder. It holds a lock, which a crash releases."""

import sqlite3
from contextlib import closing

from companion.store import inspection


def hold() -> sqlite3.Connection:
    """Until the connection is closed. Several servers can hold it at once."""
    lock = _open()
    lock.execute("BEGIN")
    lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return lock


def is_held() -> bool:
    with closing(_open()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
    return False


def _open() -> sqlite3.Connection:
    return sqlite3.connect(inspection.live_path().with_name("server.lock"), timeout=0.2)
