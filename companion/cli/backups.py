"""`companion backup` and `companion restore`."""

from argparse import Namespace
from pathlib import Path

from companion.cli.data import open_data
from companion.errors import Refused
from companion.store import backups, database, inspection


def backup(arguments: Namespace) -> None:
    open_data()
    if not arguments.file:
        print(backups.make("manual"))
        return
    target = Path(arguments.file).resolve()
    if target.exists():
        raise Refused(f"{target} already exists. Name a new file.")
    if not target.parent.is_dir():
        raise Refused(f"There is no folder {target.parent}.")
    backups.copy(inspection.live_path(), target)
    print(target)


def restore(arguments: Namespace) -> None:
    source = Path(arguments.file)
    if not source.exists() and (backups.folder() / source).exists():
        source = backups.folder() / source
    if not source.is_file():
        raise Refused(f"There is no file {source}.")
    kept = database.restore(source)
    print(f"Restored {source}." + (f" What was there before is in {kept}." if kept else ""))
