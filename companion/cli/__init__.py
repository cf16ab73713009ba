"""The `companion` command. Django is imported only once the data folder is known."""

import gc
import io
import logging
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from companion.cli.arguments import parser
from companion.errors import Refused
from companion.store import disk_errors
from companion.store.folder import data_dir


def main(words: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # suits and names, whatever the locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = parser().parse_args(words)
        (getattr(arguments, "run", None) or _with_data)(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        print(_explain(error), file=sys.stderr)
        return 1
    return 0


def _with_data(arguments: Namespace) -> None:
    if folder := getattr(arguments, "data_dir", None):
        os.environ["COMPANION_DATA_DIR"] = folder
    _require_writable()
    os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
    os.environ.pop("COMPANION_DEBUG", None)
    logging.raiseExceptions = False  # a full disk refuses the log too, and has been reported
    module, function = arguments.handler.split(".")
    handler = getattr(_load(module), function)
    try:
        handler(arguments)
    finally:  # closing is what moves SQLite's log into the database file
        import_module("django.db").connections.close_all()


def _load(module: str) -> ModuleType:
    """What is imported lasts for good, so searching it for garbage would only slow the start."""
    gc.disable()
    try:
        import_module("django").setup()
        return import_module(f"companion.cli.{module}")
    finally:
        gc.freeze()
        gc.enable()


def _require_writable() -> None:
    folder = data_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe = folder / f".probe-{os.getpid()}"
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise Refused(
            f"The data folder {folder} cannot be written to ({error.strerror}). "
            "Choose another with --data-dir."
        ) from None


def _explain(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    if known := disk_errors.explain(error):
        return known
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    if logging.getLogger().handlers:
        logging.getLogger(__name__).error("The command failed", exc_info=error)
    return f"Something went wrong ({error!r}). See companion.log, in the data folder."
