"""The files that start Companion on macOS. `tests/windows.py` has those for Windows."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.installation import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture
def double_click(tmp_path):
    """In a checkout whose run.py prints its arguments, with only these Pythons on the PATH."""
    (checkout := tmp_path / "Łukasz’s games").mkdir()
    (checkout / "run.py").write_text("import sys; print(sys.argv[1:])")
    for path in ROOT.glob("*.command"):
        shutil.copy(path, checkout)
    (programs := tmp_path / "bin").mkdir()
    (programs / "dirname").symlink_to(shutil.which("dirname"))

    def run(name, pythons):
        for each, target in pythons.items():
            (programs / each).symlink_to(target)
        options = {"env": {"PATH": str(programs)}, "capture_output": True, "text": True}
        done = subprocess.run([checkout / name], cwd=tmp_path, **options)
        return done.returncode, done.stdout.strip()

    return run


@pytest.mark.parametrize(
    ("name", "flags"), [("Companion.command", []), ("Companion with phones.command", ["--lan"])]
)
def test_it_finds_a_python_that_is_new_enough(double_click, name, flags):
    pythons = {"python3": shutil.which("false"), "python3.11": sys.executable}
    assert double_click(name, pythons) == (0, str(flags))


@pytest.mark.parametrize("pythons", [{}, {"python3": shutil.which("false")}], ids=["none", "old"])
def test_it_says_where_to_get_python(double_click, pythons):
    status, said = double_click("Companion.command", pythons)
    assert status == 1
    assert "python.org/downloads" in said
