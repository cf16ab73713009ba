"""Messages for a full, read-only or failing disk."""

import errno
import sqlite3

_SQLITE = {
    "SQLITE_FULL": "The disk is full. Nothing was changed: free some space and try again.",
    "SQLITE_IOERR": "The disk would not take the change, and may be full. Nothing was changed.",
    "SQLITE_READONLY": "The data folder cannot be written to. Nothing was changed.",
    "SQLITE_CANTOPEN": "The database cannot be opened. Check the data folder’s permissions.",
    "SQLITE_BUSY": "Another program is holding the database. Nothing was changed: try again.",
    "SQLITE_CORRUPT": "The database is damaged. Stop Companion and start it again for advice.",
}


def explain(error: BaseException | None) -> str | None:
    """None for an error that is not of this kind."""
    while error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
            return _SQLITE["SQLITE_FULL"]
        if isinstance(error, sqlite3.Error):
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if name in _SQLITE:
                return _SQLITE[name]
        error = error.__cause__ or error.__context__
    return None
