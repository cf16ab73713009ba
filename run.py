"""Run Companion from a checkout, setting up a private environment in .venv the first time.

python3 run.py [ARGS]        the `companion` command
python3 run.py test [ARGS]   the tests
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(word) for word in command], capture_output=True).returncode == 0
    except OSError:  # the program is gone, or was made for another system
        return False


def finds(package: str) -> bool:
    """Whether .venv has it. It has nothing once the Python that it links to is upgraded or gone."""
    code = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({package!r}))"
    return succeeds(PYTHON, "-I", "-c", code)


def pip_command() -> "list[str]":
    """Debian's Python cannot put pip into an environment, but its own pip can fill one."""
    if not finds("django"):
        system = getattr(sys, "_base_executable", sys.executable)  # not the one being cleared
        subprocess.run([system, "-m", "venv", "--clear", "--without-pip", str(VENV)], check=True)
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return [str(PYTHON), "-m", "pip"]
    if succeeds(sys.executable, "-m", "pip", "--version"):
        return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")


def install(lock: str) -> None:
    """Install once for each state of the lock file, so that later starts need no internet."""
    recipe = (ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / f"{lock}.installed"
    if stamp.exists() and stamp.read_text() == digest and finds("companion"):
        return
    print("Setting up in .venv (this needs the internet, once)...", file=sys.stderr)
    packages = ["-r", str(ROOT / lock), "-e", str(ROOT)]
    command = [*pip_command(), "install", "-q", "--disable-pip-version-check", *packages]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit("Set-up failed: see pip's message above, then run this again.")
    escape_checkout_path()
    stamp.write_text(digest)


def escape_checkout_path() -> None:
    """pip names the checkout in UTF-8, which older Pythons read in Windows' own code page."""
    for pointer in VENV.glob("**/site-packages/*companion*.pth"):
        pointer.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def launch(*arguments: str) -> int:
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to answer
    return subprocess.run(command).returncode


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be running this file
        sys.exit("Companion needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.lock")
        os.chdir(ROOT)
        return launch("pytest", *arguments[1:])
    install("requirements.lock")
    return launch("companion", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
