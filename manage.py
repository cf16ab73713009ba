#!/usr/bin/env python
"""Django's command line, for developers: DEBUG is on and the data lives in .data/."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    if sys.argv[1:2] == ["test"]:
        import pytest

        sys.exit(pytest.main(sys.argv[2:]))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
    os.environ.setdefault("COMPANION_DATA_DIR", str(Path(__file__).resolve().parent / ".data"))
    os.environ.setdefault("COMPANION_DEBUG", "1")
    execute_from_command_line(sys.argv)
