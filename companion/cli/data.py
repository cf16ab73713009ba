"""Opening the data, as every command does first."""

import sys

from companion.store import backups, database


def open_data() -> bool:
    """Returns whether there was any before."""
    existed = database.prepare()
    if not existed and (backup := backups.latest_good()):
        advice = f'To go back to the latest backup: companion restore "{backup.path}"'
        print(f"The database was missing, so this one is new. {advice}", file=sys.stderr)
    return existed
