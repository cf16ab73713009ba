"""The real settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import sys
import tempfile

os.environ["COMPANION_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="companion-tests-")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the test's thread
# Without bytecode, each process that a test starts would compile the program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from companion.settings import *  # noqa: E402, F403
from companion.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, so that the live server's threads each have a connection, as they do in use.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
WHITENOISE_AUTOREFRESH = True  # Otherwise every test client would list the static files first.
