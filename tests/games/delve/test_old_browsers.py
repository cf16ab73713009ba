"""Delve needs nothing that Chromium 87 or iOS 15 lacks."""

import re

import pytest

from companion import STATIC
from tests.web.test_old_browsers import TOO_NEW

OPTIONAL = "older browsers just"  # in the comment on a rule that they can do without
FILES = [(path, kind) for kind in TOO_NEW for path in sorted((STATIC / "delve").glob(f"*.{kind}"))]


@pytest.mark.parametrize(("path", "kind"), FILES, ids=[path.name for path, _ in FILES])
def test_scripts_and_styles_are_old_enough(path, kind):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert not [line for line in lines if re.search(TOO_NEW[kind], line) and OPTIONAL not in line]
