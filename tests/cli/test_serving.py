import os
import signal
import socket
import subprocess
import sys

import pytest

from companion.cli import network
from tests.installation import ROOT, Installation

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or a shell script")


@posix
def test_a_first_start_sets_everything_up_and_ctrl_c_is_quiet(empty):
    empty.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert empty.address.startswith("http://127.0.0.1:")
    assert "A new campaign" in empty.request("/").text
    assert empty.request("/static/js/app.js").status == 200
    assert "URLconf" not in empty.request("/nowhere").text  # which DEBUG would show
    assert empty.stop(signal.SIGINT) == (0, "")


@posix
def test_the_browser_is_opened_at_the_gms_own_link(app, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    command = app.command("--port", 0, "--lan", "--host", "127.0.0.1")
    environment = os.environ | {"BROWSER": str(browser)}
    app.server = subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE)
    app.address = opened.read_text().strip()
    key = (app.folder / "gm-key").read_text()
    assert app.address.endswith(f"/?key={key}")
    assert app.request("/c/1/").status == 403
    assert app.request("/c/1/", cookie=f"companion_gm={key}").status == 200


def test_each_install_has_its_own_secret_key(app, tmp_path):
    other = Installation(tmp_path / "other")
    other.refusal("export")
    assert len({(each.folder / "secret-key").read_text() for each in (app, other)}) == 2


def test_a_port_in_use_gets_one_line(empty):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        [line] = empty.refusal("--no-browser", "--port", port).splitlines()
    assert line.startswith(f"Port {port} is in use.")


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    [line] = Installation(tmp_path / "file" / "data").refusal("--no-browser").splitlines()
    assert "cannot be written to" in line


def test_a_wrong_flag_gets_one_line(empty):
    assert empty.refusal("--port", "many").count("\n") == 1
    assert "needs --lan" in empty.refusal("--host", "127.0.0.1")


def test_the_home_networks_address_is_preferred():
    found = ["127.0.0.1", "169.254.1.1", "172.17.0.1", "10.8.0.2", "192.168.1.20"]
    assert sorted(found, key=network._unlikeliness) == found[::-1]


def test_manage_py_works_as_django_developers_expect(tmp_path):
    environment = os.environ | {"COMPANION_DATA_DIR": str(tmp_path)}
    environment.pop("DJANGO_SETTINGS_MODULE")
    for words in (["migrate"], ["dumpdata", "companion"]):
        command = [sys.executable, ROOT / "manage.py", *words]
        assert subprocess.run(command, env=environment, capture_output=True).returncode == 0
    assert (tmp_path / "companion.sqlite3").exists()
