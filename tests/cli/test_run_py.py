"""run.py's set-up, with a stand-in for pip that leaves what pip would."""

import os
import subprocess
import sys
from importlib import util

import pytest

from tests.installation import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="breaks the environment by its symlinks")

PIP = """
import pathlib, sys, sysconfig
packages = pathlib.Path(sysconfig.get_path("purelib"))
(packages / "django.py").touch()
(packages / "_editable_impl_companion.pth").write_text(sys.argv[-1], encoding="utf-8")
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    checkout = tmp_path / "Łukasz"
    checkout.mkdir()
    for name in ("requirements.lock", "pyproject.toml", "companion.py"):
        (checkout / name).touch()
    (checkout / "run.py").write_bytes((ROOT / "run.py").read_bytes())
    spec = util.spec_from_file_location("run", checkout / "run.py")
    spec.loader.exec_module(module := util.module_from_spec(spec))
    module.installs, real = 0, subprocess.run

    def without_pip(command, **options):
        if command[1:3] != ["-m", "pip"]:
            return real(command, **options)
        if "install" not in command:
            return subprocess.CompletedProcess(command, 0)
        module.installs += 1
        return real([module.PYTHON, "-c", PIP, *command[3:]])

    monkeypatch.setattr(subprocess, "run", without_pip)
    module.install("requirements.lock")
    return module


def test_a_second_start_installs_nothing(run):
    run.install("requirements.lock")
    assert run.installs == 1


def test_the_checkouts_path_is_written_so_that_any_code_page_reads_it(run):
    [pointer] = run.VENV.glob("**/lib/*/site-packages/*.pth")
    assert pointer.read_bytes().isascii()
    assert run.finds("companion")


@pytest.mark.parametrize("python", ["upgraded", "removed"])
def test_the_environment_is_rebuilt_when_its_python_has_changed(run, python):
    if python == "upgraded":  # the packages are then in the folder of another version
        (run.VENV / "lib/python{}.{}".format(*sys.version_info)).rename(run.VENV / "lib/python3.0")
    else:
        run.PYTHON.unlink()
        run.PYTHON.symlink_to("gone")
    run.install("requirements.lock")
    assert (run.installs, run.finds("django"), run.finds("companion")) == (2, True, True)
    assert not (run.VENV / "lib/python3.0").exists()
