"""The real program, in its own process, on a real data folder."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests import forks

ROOT = Path(__file__).parent.parent
TOKEN = "t" * 32  # any value passes the CSRF check if the cookie and the header agree


class Reply(NamedTuple):
    status: int
    text: str


def hear_ctrl_c():
    """Tests that run in the background ignore it, and their children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Installation:
    def __init__(self, folder, program=(sys.executable, "-m", "companion"), cwd=ROOT):
        self.program, self.cwd = program, cwd
        self.folder, self.server, self.address = Path(folder), None, ""
        self.database = self.folder / "companion.sqlite3"

    def command(self, *words):
        return [*self.program, *map(str, words), "--data-dir", str(self.folder)]

    def launch(self, *words, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = self.command(*words)
        return subprocess.Popen(command, **pipes, encoding="utf-8", cwd=self.cwd, **options)

    def call(self, *words, stdin=""):
        process = self.launch(*words)
        try:
            outputs = process.communicate(stdin, timeout=120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, process.returncode, *outputs)

    def ok(self, *words, stdin=""):
        done = self.call(*words, stdin=stdin)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refusal(self, *words, stdin=""):
        done = self.call(*words, stdin=stdin)
        assert done.returncode == 1
        assert "Traceback" not in done.stderr
        assert "Something went wrong" not in done.stderr
        return done.stderr

    def play(self, *lines):
        return json.loads(self.ok("run", "-", "--json", stdin="\n".join(lines)))

    def start(self, *flags, port=0, **options):
        self.server = self.launch("--no-browser", "--port", port, *flags, **options)
        announced = next((line for line in self.server.stdout if "Companion is at" in line), None)
        assert announced, self.server.stderr.read()
        self.address = re.search(r"http\S+", announced)[0]
        return self

    def restart(self, *flags):
        self.stop(signal.SIGTERM)
        return self.start(*flags, port=self.port)

    def stop(self, how=None):
        """Returns the exit status and whatever went to standard error."""
        server, self.server = self.server, None
        if server is None:
            return None
        if how and os.name != "nt":
            server.send_signal(how)
        else:
            server.kill()
        errors = server.communicate(timeout=60)[1]
        return server.returncode, errors

    @property
    def port(self):
        return urlsplit(self.address).port

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}"

    def request(self, path, form=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            return send(connection, path, form, **headers)
        finally:
            connection.close()

    def do(self, line, **more):
        return self.request("/c/1/do/", {"line": line, **more})


class Forked(Installation):
    """The same, but quick to start, unless it needs another checkout or an option of `Popen`."""

    def launch(self, *words, **options):
        if options or self.cwd != ROOT or not forks.AVAILABLE:
            return super().launch(*words, **options)
        return forks.Fork(self.command(*words)[len(self.program) :], self.cwd)


def send(connection, path, form=None, cookie="", **headers):
    headers |= {"Cookie": f"companion_csrf={TOKEN}; {cookie}", "X-CSRFToken": TOKEN}
    if form is not None:
        headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
    body = None if form is None else urlencode(form).encode()
    connection.request("GET" if form is None else "POST", path, body, headers)
    response = connection.getresponse()
    return Reply(response.status, response.read().decode())
