import http.client
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store import backups
from tests.installation import TOKEN
from tests.support import DATA

TOKEN_HEADERS = {"Cookie": f"companion_csrf={TOKEN}", "X-CSRFToken": TOKEN}


def kept(app):
    return [path.stem.split("-")[-1] for path in sorted(app.folder.glob("backups/*"))]


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def version(app):
    return int(re.search(r'data-version="(\d+)"', app.request("/c/1/").text)[1])


def test_backups_are_made_at_start_and_at_the_end_of_a_session(app):
    app.start()
    app.do("tell We begin.")
    app.do("session end")
    assert kept(app) == ["start", "session"]
    assert "End of a game session" in app.request("/backups/").text


def test_a_backup_of_a_running_server_is_whole_and_restores_under_it(app, tmp_path):
    app.start()
    app.do("award 7h")  # which is still only in the WAL
    app.ok("backup", tmp_path / "copy.sqlite3")
    app.do("award 8h")
    before = version(app)
    app.ok("restore", tmp_path / "copy.sqlite3")
    assert app.play()["pool"] == ["7H"]
    assert version(app) > before
    assert app.do("undo").status == 200
    assert kept(app) == ["start", "restore"]


def test_a_restore_in_the_app_can_itself_be_taken_back(app):
    app.start()
    app.do("award 7h")
    for wanted, pool in (("start", []), ("restore", ["7H"])):
        [backup] = app.folder.glob(f"backups/*-{wanted}.sqlite3")
        assert app.request(f"/backups/{backup.name}/restore/", {}).status == 302
        assert app.play()["pool"] == pool


def test_a_restore_does_not_bring_a_revoked_link_back(app):
    app.start("--lan", "--host", "127.0.0.1")
    gm = f"companion_gm={app.address.split('=')[1]}"
    link = (
        "companion_link="
        + re.search(r"key=([\w-]+)", app.request("/c/1/players/", cookie=gm).text)[1]
    )
    assert app.request("/c/1/phone/1/", cookie=link).status == 200
    app.request("/c/1/players/1/revoke/", {}, cookie=gm)
    app.ok("restore", next(app.folder.glob("backups/*")))
    assert app.request("/c/1/phone/1/", cookie=link).status == 403


@pytest.mark.parametrize("spoil", [lambda d: d[:9000] + bytes(60_000) + d[69_000:], lambda d: b""])
def test_a_damaged_database_is_left_untouched_and_the_latest_good_backup_is_named(app, spoil):
    app.play("award 7h")
    good, spoilt = app.ok("backup").strip(), app.ok("backup").strip()
    type(app.folder)(spoilt).write_bytes(b"not a database")
    app.database.write_bytes(damaged := spoil(app.database.read_bytes()))
    assert f'companion restore "{good}"' in app.refusal("--no-browser", "--port", 0)
    assert app.database.read_bytes() == damaged
    app.ok("restore", good)
    assert app.play()["pool"] == ["7H"]
    assert [path.read_bytes() for path in app.folder.glob("damaged-*.sqlite3")] == [damaged]


def test_data_from_a_newer_version_is_refused_untouched(app, tmp_path):
    newer = shutil.copy(app.database, tmp_path / "newer.sqlite3")
    execute(newer, "INSERT INTO django_migrations VALUES (99, 'companion', '9999_later', '2030')")
    assert "newer version" in app.refusal("restore", newer)
    shutil.copy(newer, app.database)
    assert "newer version" in app.refusal("--no-browser", "--port", 0)
    assert app.database.read_bytes() == newer.read_bytes()


def test_what_is_no_backup_restores_nothing(app, tmp_path):
    execute(tmp_path / "other.sqlite3", "CREATE TABLE recipes (name)")
    before = app.ok("export")
    assert "not a Companion database" in app.refusal("restore", tmp_path / "other.sqlite3")
    assert "not a database" in app.refusal("restore", DATA / "party.csv")
    assert app.ok("export") == before


def test_an_upgrade_is_backed_up_first(app):
    with closing(sqlite3.connect(app.database)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    drops = "".join(f"DROP TABLE {name};" for (name,) in tables if name.startswith("delve_"))
    execute(app.database, drops + "DELETE FROM django_migrations WHERE app = 'delve'")
    assert "Tack" in app.play()["characters"]
    app.play()
    assert kept(app) == ["upgrade"]


def test_only_a_backup_can_be_downloaded(game, client):
    made = backups.make("manual")
    assert b"".join(client.get(f"/backups/{made.name}/").streaming_content) == made.read_bytes()
    assert client.get("/backups/..%2Fsecret-key/").status_code == 404


def test_a_backup_named_as_version_1_0_did_is_listed(game):
    made = backups.make("manual")
    old = made.replace(made.with_name("companion-20261225-193000-000000-session.sqlite3"))
    assert [(each.path, each.reason) for each in backups.listed()] == [(old, "session")]


def test_damage_under_a_server_is_not_passed_off_as_a_backup(app):
    app.start()
    with closing(sqlite3.connect(app.database)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'companion_scar'"
        [(page,)] = database.execute(query)
    with app.database.open("r+b") as database:
        database.seek((page - 1) * 4096)
        database.write(b"\xff" * 4096)
    assert "damaged" in app.refusal("backup")
    with closing(http.client.HTTPConnection("127.0.0.1", app.port)) as connection:
        connection.request("POST", "/backups/", "", TOKEN_HEADERS)
        notice = connection.getresponse().getheader("Set-Cookie").split(";")[0]
    assert "No backup was made. The database is damaged" in app.request("/", cookie=notice).text
    assert kept(app) == ["start"]


def test_after_a_loss_no_empty_backup_is_made_and_the_home_page_offers_the_last(app):
    app.play("award 7h")
    app.start().stop()
    for part in app.folder.glob("companion.sqlite3*"):
        part.unlink()
    app.start().restart()
    assert kept(app) == ["lost"]
    home = app.request("/").text
    assert "<b>Trial</b>" in home
    app.request(re.search(r'/backups/[^"]+/restore/', home)[0], {"home": ""})
    assert app.play()["pool"] == ["7H"]
    assert "way-back" not in app.request("/").text


def test_a_database_damaged_under_a_server_is_not_swapped_under_it(app):
    good = app.ok("backup").strip()
    secret = (app.folder / "secret-key").read_text()
    app.start()
    with app.database.open("r+b") as database:
        database.seek(20_000)
        database.write(bytes(60_000))
    assert "stop Companion first" in app.refusal("restore", good)
    app.stop()
    app.ok("restore", good)
    assert "Tack" in app.play()["characters"]
    assert (app.folder / "secret-key").read_text() != secret  # so no revoked link comes back


def test_a_repeated_restore_acts_once(app):
    app.start()
    [backup] = app.folder.glob("backups/*")
    for _ in range(2):
        app.request(f"/backups/{backup.name}/restore/", {"once": "a"})
    assert kept(app) == ["start", "restore"]


def test_a_missing_database_points_to_its_backup(app):
    good = app.ok("backup").strip()
    app.database.unlink()
    assert f'companion restore "{good}"' in app.refusal("export")


def test_the_gm_is_told_when_a_session_ends_with_no_backup(game):
    backups.folder().touch()
    try:
        assert game("session start", "session end")[-1].startswith("No backup could be made")
    finally:
        backups.folder().unlink()
