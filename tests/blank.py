"""An empty database with every migration applied. Migrating takes seconds, so it is done once for
each state of the migrations, and the result is copied."""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django

ROOT = Path(__file__).parent.parent
CACHE = ROOT / ".database_cache"
SOURCES = ("companion/**/migrations/*.py", "companion/store/backend/*.py")


def copy_to(path):
    with closing(sqlite3.connect(_made())) as blank, closing(sqlite3.connect(path)) as target:
        blank.backup(target)


def _made():
    sources = b"".join(path.read_bytes() for each in SOURCES for path in sorted(ROOT.glob(each)))
    made = CACHE / f"{django.__version__}-{hashlib.sha256(sources).hexdigest()}.sqlite3"
    if not made.exists():
        CACHE.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            own = {"COMPANION_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "companion.settings"}
            command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "-v0"]
            subprocess.run(command, env=os.environ | own, check=True)
            Path(folder, "companion.sqlite3").replace(made)
    return made
