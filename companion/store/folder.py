"""The user's data folder, and the keys kept in it."""

import os
import secrets
from pathlib import Path

import platformdirs

# For whatever writes here. Without the last two, macOS leaves data in the drive's cache.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON"


def data_dir() -> Path:
    chosen = os.environ.get("COMPANION_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("companion", appauthor=False)


def stored_key(path: Path) -> str:
    """The random key kept in this file, made on first use and readable by its owner alone."""
    if path.exists() and (key := path.read_text(encoding="ascii", errors="ignore").strip()):
        return key
    key = secrets.token_urlsafe(48)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(key, encoding="ascii")
    return key
