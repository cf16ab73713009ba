import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import ifaddr
import pytest

from companion.cli import network, serve
from companion.errors import Refused
from companion.web import keys, lan
from tests.installation import ROOT, Forked, Installation, hear_ctrl_c

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or a shell script")


@pytest.fixture
def empty(tmp_path):
    """Starting is the subject here, so no start is a fork, and the first one truly migrates."""
    installation = Installation(tmp_path / "data")
    yield installation
    installation.stop()


@posix
def test_a_first_start_sets_everything_up_and_ctrl_c_is_quiet(empty):
    empty.start(preexec_fn=hear_ctrl_c)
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
    other = Forked(tmp_path / "other")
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


@pytest.fixture
def laptop(monkeypatch, settings):
    """With VirtualBox, libvirt and Docker. No real socket is opened."""
    found = {"vboxnet0": "192.168.56.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1"}
    found |= {"lo": "127.0.0.1", "eth0": "169.254.1.1", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    for name in ("LAN", "LAN_ORIGIN", "LAN_ORIGINS", "ALLOWED_HOSTS"):
        setattr(settings, name, getattr(settings, name))  # so that it is put back
    lookup = MagicMock()
    lookup.__enter__.return_value = lookup
    lookup.getsockname.return_value = ("10.0.0.7", 50000)
    fake = SimpleNamespace(socket=lambda type: lookup, SOCK_DGRAM=2, gethostname=lambda: "laptop")
    monkeypatch.setattr(network, "socket", fake)
    return lookup


def test_the_default_routes_address_comes_first_and_nothing_is_sent(laptop, settings):
    network.open_to_lan("0.0.0.0", 80)
    assert settings.LAN_ORIGIN == "http://10.0.0.7:80"
    assert list(lan.origins().values()) == ["wlan0", "virbr0", "vboxnet0", "docker0", "eth0"]
    assert {call[0] for call in laptop.method_calls} == {"connect", "getsockname"}


def test_with_no_route_a_home_networks_address_comes_first(laptop, settings):
    laptop.connect.side_effect = OSError("Network is unreachable")
    network.open_to_lan("0.0.0.0", 80)
    assert settings.LAN_ORIGIN == "http://192.168.122.1:80"


def test_the_gm_chooses_another_address_but_no_foreign_one(laptop, game, client):
    network.open_to_lan("0.0.0.0", 80)
    client.cookies[keys.GM_COOKIE] = keys.gm_key()
    for origin in ("http://192.168.56.1:80", "http://else.example"):
        reply = client.post("/address/", {"origin": origin, "campaign": game.pk}, follow=True)
        assert "http://192.168.56.1:80/?key=" in reply.text
    assert "not one of this laptop’s addresses" in reply.text


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_running_server_is_noticed_where_its_port_could_be_shared(monkeypatch, host):
    with socket.create_server(("127.0.0.1", 0)) as running:
        monkeypatch.setattr(socket, "create_server", MagicMock())  # as on macOS and Windows
        with pytest.raises(Refused, match="is in use"):
            serve._listen(host, running.getsockname()[1])


def test_manage_py_works_as_django_developers_expect(tmp_path):
    environment = os.environ | {"COMPANION_DATA_DIR": str(tmp_path)}
    environment.pop("DJANGO_SETTINGS_MODULE")
    for words in (["migrate"], ["dumpdata", "companion"]):
        command = [sys.executable, ROOT / "manage.py", *words]
        assert subprocess.run(command, env=environment, capture_output=True).returncode == 0
    assert (tmp_path / "companion.sqlite3").exists()
