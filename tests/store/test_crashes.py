"""Against the real server and the real database file."""

import http.client
import json
import re
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random

import pytest

from tests.installation import hear_ctrl_c

GIANT = "add Giant 999 999 999 999"
HIT = "hurt Giant ½s ½h"  # two rows and a journal line, so half of it would show


def hits(app):
    """How many have landed, by the table; the journal and the undo list must agree."""
    with closing(sqlite3.connect(app.database)) as database:
        spades, _, _, hearts = (
            lost
            for (lost,) in database.execute(
                "SELECT sheet - current FROM companion_suithp WHERE sheet > 1000 ORDER BY suit"
            )
        )
        [(said,)] = database.execute(
            "SELECT count(*) FROM companion_journalentry WHERE text LIKE 'Giant takes%'"
        )
        [(undoable,)] = database.execute(
            "SELECT count(*) FROM companion_action WHERE label LIKE 'Giant takes%'"
        )
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert spades == hearts == said == undoable
    return said


def test_twenty_kills_lose_nothing_acknowledged_and_leave_nothing_half_done(app):
    rng, sent, unanswered = Random(1), 0, None
    app.play(GIANT)
    for _ in range(20):
        app.start()
        assert app.do(HIT, once=unanswered or "first").status == 200  # a retry, which acts once
        sent = max(sent, 1)
        killer = threading.Timer(rng.uniform(0, 0.15), app.server.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            while True:
                sent += 1
                unanswered = f"hit-{sent}"
                assert app.do(HIT, once=unanswered).status == 200
        killer.join()
        app.stop()
    app.start().do(HIT, once=unanswered)
    assert hits(app) == sent > 20


DIE_IN_A_RESTORE = """
import os, sys
from companion.cli import main

def die(frame, event, called):
    if event == "call" and frame.f_code.co_name == "_thin_out":
        os._exit(9)

sys.setprofile(die)
main(sys.argv[1:])
"""


def test_a_killed_restore_changes_nothing_and_is_cleaned_up(app):
    backup = app.ok("backup").strip()
    app.play("award 7h")
    words = ["restore", backup, "--data-dir", app.folder]
    subprocess.run([sys.executable, "-c", DIE_IN_A_RESTORE, *words], cwd=app.cwd)
    assert list(app.folder.glob("tmp*"))
    assert app.play()["pool"] == ["7H"]
    assert not list(app.folder.glob("tmp*"))


def test_six_writers_at_once_lose_no_update(app):
    app.play(GIANT)
    app.start()

    def by_browser(_):
        return [app.do(HIT).status for _ in range(30)]

    with ThreadPoolExecutor(8) as writers:
        terminals = [writers.submit(app.play, *[HIT] * 30) for _ in range(2)]
        assert list(writers.map(by_browser, range(6))) == [[200] * 30] * 6
        assert all(each.result() for each in terminals)
    assert hits(app) == 8 * 30
    assert not (app.folder / "companion.log").exists()


def test_of_six_who_spend_the_same_card_one_succeeds_and_the_rest_are_told_why(app):
    app.play("award 7h")
    app.start()
    with ThreadPoolExecutor(6) as tabs:
        replies = sorted(tabs.map(lambda tab: app.do("spend 7h", once=tab), "abcdef"))
    assert replies[0].status == 200
    assert replies[1:] == [(422, "7♥ is not in the pool.")] * 5


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no way to send Ctrl-C")
def test_once_it_has_ended_the_database_is_one_file(app):
    def files():
        return sorted(app.folder.glob("companion.sqlite3*"))

    app.play(GIANT)
    assert files() == [app.database]
    app.refusal("run", "-", stdin="note Kept\nnonsense")
    assert files() == [app.database]
    assert app.start(preexec_fn=hear_ctrl_c).do("note Also kept").status == 200
    assert app.stop(signal.SIGINT) == (0, "")
    assert files() == [app.database]


def test_a_full_disk_gives_a_clear_message_and_an_unchanged_table(app):
    resource = pytest.importorskip("resource")
    app.play(GIANT)
    room = 2 * app.database.stat().st_size  # no file may grow past this
    app.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    landed = next(n for n in range(900) if (reply := app.do(HIT)).status != 200)
    assert reply.status == 422
    assert re.search(r"disk .*full\. Nothing was changed", reply.text)
    assert app.request("/c/1/").status == 200
    app.stop()
    assert hits(app) == landed


def test_a_log_that_cannot_be_written_puts_no_traceback_on_the_terminal(app):
    (app.folder / "companion.log").mkdir()
    (app.folder / "backups").touch()  # so that the backup at start fails, and is logged
    assert app.start().request("/c/1/").status == 200
    assert "Traceback" not in app.stop()[1]


def test_a_restart_in_mid_step_resumes_at_that_step_with_its_undo(app):
    app.start()
    for line in ("add Sentry", "fight Tack=ks Sentry=2c", "attack Tack Sentry"):
        app.do(line)
    app.stop()
    assert "Tack attacks Sentry</h2>" in app.start().request("/c/1/").text
    assert "Undone: Tack attacks Sentry" in app.do("undo").text
    assert json.loads(app.ok("run", "-", "--json"))["step"]["kind"] == "call"
