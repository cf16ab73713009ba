"""A GM's first week on Windows, from a double click on. Run in a checkout, with any Python 3.11:
`py -m tests.windows`. `.ci/windows` does that under Wine."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import groupby
from pathlib import Path

from tests import installed, scenario
from tests.installation import ROOT, Installation

DATA = ROOT / "tests" / "data"
PYTHON = ROOT / ".venv" / "Scripts" / "python.exe"


def double_click(name, *words, **environment):
    """The key that it waits for after a failure is pressed."""
    command = ["cmd", "/c", name, *words]
    options = {"input": "\n", "encoding": "utf-8", "errors": "replace", "capture_output": True}
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, **options)


def starts_by_double_click(app, folder):
    system = str(Path(os.environ["SYSTEMROOT"], "system32"))
    without_python = double_click("Companion.bat", PATH=system)
    assert without_python.returncode == 1
    assert "python.org/downloads" in without_python.stdout

    first = double_click("Companion.bat", "--help")
    assert (first.returncode, "A GM’s screen" in first.stdout) == (0, True), first.stderr
    second = double_click("Companion with phones.bat", "--port", "99999")
    assert second.stderr.startswith("A port is a number"), second.stderr


def imports_a_roster_and_notes(app, folder):
    roster = shutil.copy(DATA / "party.csv", folder / "Łukasz’s party.csv")
    app.ok("import", roster, "--campaign", "Łódź")
    assert list(app.play("rest")["characters"]) == ["Tack", "Quill", "Bastion"]
    app.ok("export", folder / "Łódź.xlsx", "--roster")
    app.ok("import", folder / "Łódź.xlsx", "--update")

    notes = shutil.copytree(DATA / "vault", folder / "Notes of Łukasz")
    text = "# Łucja\r\n\r\nShe owes [[Marl]] 3 ♦.\r\n"
    (notes / "People" / "Łucja.md").write_bytes(text.encode())
    assert app.call("import", notes).returncode == 0
    app.ok("export", folder / "Łucja.md", "--adventure", "People/Łucja.md")
    assert (folder / "Łucja.md").read_bytes() == text.encode()


def plays_a_scenario(app, folder):
    """One run for each stretch of commands, since starting is slow under Wine."""
    lines = (ROOT / "tests/scenarios/scars.txt").read_text(encoding="utf-8").splitlines()
    for checks, stretch in groupby(lines, lambda line: line.startswith("#=")):
        if not checks:
            state = app.play(*stretch)
        for line in stretch if checks else ():
            assert scenario.holds(line, state), line


def forecasts_on_two_processes(app, folder):
    assert os.cpu_count() > 1, "With one core, a forecast starts one process."
    app.play("add Scrap x2")
    done = app.call("forecast", "--fights", 80, "--json")  # 40 are worth a process
    assert json.loads(done.stdout)["fights"] == 80


def serves_pages(app, folder):
    served = Installation(folder / "served", [PYTHON, "-m", "companion"])
    installed.serves_the_example(served)


def backs_up_and_restores(app, folder):
    """While it serves, since Windows lets nobody replace a file that is open."""
    server = Installation(app.folder, [PYTHON, "-m", "companion"]).start()
    try:
        assert "is in use" in app.refusal("--no-browser", "--port", server.port)
        backup = folder / "Kopia Łukasza.sqlite3"
        app.ok("backup", backup)
        assert server.do("note Łyżka").status == 200
        assert "Łyżka" in server.request("/c/1/").text
        app.ok("restore", backup)
        page = server.request("/c/1/").text
        assert "Łódź" in page
        assert "Łyżka" not in page
    finally:
        server.stop()


STEPS = [
    starts_by_double_click,
    imports_a_roster_and_notes,
    plays_a_scenario,
    forecasts_on_two_processes,
    serves_pages,
    backs_up_and_restores,
]


def main():
    with tempfile.TemporaryDirectory(prefix="Łukasz’s files ") as name:
        app = Installation(Path(name, "data"), [sys.executable, ROOT / "run.py"])
        for step in STEPS:
            began = time.monotonic()
            step(app, Path(name))
            told = step.__name__.replace("_", " ")
            print(f"Windows: it {told} ({time.monotonic() - began:.0f} s).", flush=True)


if __name__ == "__main__":
    main()
