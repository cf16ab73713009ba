"""Backups never cost the only good copy. On a real file, with a clock that the test moves."""

import errno
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from companion.errors import Refused
from companion.models import Campaign, JournalEntry
from companion.store import backups, copying, database, inspection, retention
from companion.store.retention import Copy
from tests.support import Game

START = datetime(2027, 1, 1, tzinfo=UTC)


class Clock:
    now = START

    def __call__(self):
        self.now += timedelta(seconds=1)
        return self.now

    def wait(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(backups, "_now", clock := Clock())
    return clock


@pytest.fixture
def game(transactional_db, clock):
    """Committed, so that a backup sees it."""
    shutil.rmtree(backups.folder(), ignore_errors=True)
    yield Game.with_party()
    shutil.rmtree(backups.folder(), ignore_errors=True)


def reasons():
    return [each.reason for each in backups.listed()]


def notes():
    """All that the database or any backup has."""
    found = set()
    for path in (inspection.live_path(), *(each.path for each in backups.listed())):
        with inspection.read_only(path) as stored:
            rows = stored.execute("SELECT text FROM companion_journalentry WHERE topic = 'note'")
            found |= {text for (text,) in rows}
    return found


def evenings(game, count):
    for number in range(count):
        game("session start", f"note evening {number}", "session end")
    return [each.path for each in backups.listed()]


def test_looking_at_old_backups_keeps_the_present_and_makes_one_copy(game):
    older = evenings(game, 11)
    game("note LATEST")
    for path in older:
        database.restore(path)
        backups.make("start")
    assert "LATEST" in notes()
    assert reasons() == ["restore", *["session"] * 11]


def test_trying_moves_in_old_backups_keeps_the_present_even_with_no_room(game, monkeypatch):
    evenings(game, 3)
    game("note LATEST")
    monkeypatch.setattr(retention, "MOST_BYTES", 0)
    first = shutil.copy(backups.listed()[-1].path, backups.folder() / "mine")
    for _ in range(6):
        database.restore(first)
        game("award")
    assert "LATEST" in notes()
    assert len(reasons()) <= 4


def test_refusals_and_near_copies_push_nothing_out(game):
    real = evenings(game, 3)
    game("session start")
    for _ in range(21):
        with pytest.raises(Refused):
            game("session end now")
    assert len(reasons()) == 3
    for _ in range(21):
        game("session end", "undo")
    assert [each.path for each in backups.listed()][1:] == real


def test_unchanged_data_is_backed_up_again_only_if_its_backup_is_spoilt(game):
    first = backups.make("start")
    assert backups.make("start") == first
    first.write_bytes(b"spoilt")
    assert backups.make("start") == backups.latest_good().path != first


def test_the_backup_at_a_sessions_end_has_it_ended(game):
    game("session start", "session end", "session start")
    database.restore(backups.listed()[0].path)
    assert game.table.session is None


@pytest.mark.parametrize("room", [retention.MOST_BYTES, 0])
@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_starts_restores_and_refusals_loses_the_newest_data(
    game, clock, monkeypatch, tmp_path, seed, room
):
    """With room, it loses nothing that was ever written."""
    monkeypatch.setattr(retention, "MOST_BYTES", room)
    monkeypatch.setattr(retention, "RECENT", dict.fromkeys(retention.RECENT, 1))
    monkeypatch.setattr(retention, "PERIODS", dict.fromkeys(retention.PERIODS, 1))
    rng, written = Random(seed), []
    backups.copy(inspection.live_path(), elsewhere := tmp_path / "elsewhere.sqlite3")
    (junk := tmp_path / "junk").write_bytes(b"junk")

    def play():
        written.append(f"n{len(written)}")
        game(f"note {written[-1]}")
        if rng.random() < 0.4:
            with suppress(Refused):
                game("session start", "session end")

    def start():
        database.prepare()
        backups.make("start")

    def restore():
        database.restore(rng.choice([elsewhere, *(each.path for each in backups.listed())]))

    def refusal():
        with pytest.raises(Refused):
            database.restore(junk) if rng.random() < 0.5 else game("session end now")

    play()
    for move in rng.choices([play, start, restore, refusal], [2, 3, 5, 1], k=40):
        move()
        clock.wait(hours=rng.choice([0, 0, 1, 30, 2000]))
        assert set(written if room else written[-1:]) <= notes()


def test_no_move_slips_in_between_a_restores_backup_and_the_restore(game, monkeypatch):
    source, make = backups.make("manual"), backups.make

    def make_and_race(reason):
        made = make(reason)
        server = sqlite3.connect(inspection.live_path(), timeout=0)
        with closing(server), pytest.raises(sqlite3.OperationalError, match="locked"):
            server.execute("BEGIN IMMEDIATE")
        return made

    game("note LATEST")
    monkeypatch.setattr(backups, "make", make_and_race)
    assert database.restore(source).name.endswith("-restore.sqlite3")
    assert "LATEST" in notes()


def test_a_restore_with_no_room_for_its_backup_changes_nothing(game, monkeypatch):
    source = backups.make("manual")
    game("note LATEST")
    before = game.export()
    monkeypatch.setattr(backups, "make", Mock(side_effect=OSError(errno.ENOSPC, "full")))
    with pytest.raises(OSError, match="full"):
        database.restore(source)
    assert game.export() == before


def kept_after(count, apart, size):
    kept = set()
    for number in range(count):
        kept = retention.to_keep(Copy(START + number * apart, "start", size, number), kept)
    return sorted((START + (count - 1) * apart - each.made).days for each in kept)


def test_backups_thin_out_by_days_weeks_and_months():
    ages = kept_after(1000, timedelta(days=1), 1)
    assert ages[:14] == list(range(14))
    assert sum(14 <= age < 56 for age in ages) >= 5
    assert 660 < ages[-1] < 730
    assert len(ages) <= 14 + 8 + 24


def test_a_large_picture_library_stays_within_the_bound_and_still_reaches_back():
    ages = kept_after(100, timedelta(days=7), 300 * 2**20)
    assert len(ages) == retention.MOST_BYTES // (300 * 2**20)
    assert ages[:2] == [0, 7]
    assert ages[-1] > 90


def test_a_clock_set_back_does_not_cost_the_new_backup_nor_one_asked_for():
    later = [Copy(START + timedelta(days=n), "start", 2**30, n) for n in range(1, 40)]
    asked, new = Copy(START, "manual", 2**40, 1), Copy(START, "start", 2**30, 50)
    assert retention.to_keep(new, [asked, *later]) == {new, asked, later[-1]}


def test_the_last_backup_of_a_lost_database_outlasts_new_play(game, clock, monkeypatch):
    monkeypatch.setattr(retention, "PERIODS", {})
    game("note LATEST")
    backups.make("start")
    JournalEntry.objects.all().delete()
    backups.keep_latest()
    for _ in range(11):
        game("award")
        backups.make("start")
    assert "LATEST" in notes()


def test_a_downloaded_backup_is_uploaded_and_restored_once(game, client):
    game("note kept")
    content = b"".join(client.get(f"/backups/{backups.make('manual').name}/").streaming_content)
    game("note later")
    for _ in range(2):
        form = {"file": SimpleUploadedFile("mine (1).sqlite3", content), "once": "a"}
        page = client.post("/backups/upload/", form, follow=True).text
    assert [each.text for each in JournalEntry.objects.filter(topic="note")] == ["kept"]
    assert reasons() == ["restore", "manual"]
    assert "Before a restore" in page
    assert not list(inspection.live_path().parent.glob("tmp*"))


@pytest.mark.parametrize(
    ("cut", "room", "told"),
    [
        (9000, 2**30, "mine.db is damaged"),
        (0, 2**30, "mine.db is empty"),
        (9000, 8999, "1 GB at most"),
    ],
)
def test_a_bad_upload_changes_nothing(game, client, monkeypatch, cut, room, told):
    monkeypatch.setattr(backups, "UPLOAD_BYTES", room)
    file = SimpleUploadedFile("mine.db", backups.make("manual").read_bytes()[:cut])
    before = game.export()
    assert told in client.post("/backups/upload/", {"file": file}, follow=True).text
    assert (game.export(), reasons()) == (before, ["manual"])


def test_leftovers_are_cleared_but_not_while_in_use_nor_a_users_own(game):
    data = inspection.live_path().parent
    partial = backups.make("start").with_suffix(".sqlite3.77.partial")
    left, own = data / "tmpab12cd34/staged.sqlite3", data / "tmp-my-maps/cave.png"
    for path in (partial, left, own):
        path.parent.mkdir(exist_ok=True)
        path.touch()
    with copying.scratch_file() as in_use:
        database.prepare()
        assert in_use.parent.exists()
    database.prepare()
    assert (partial.exists(), left.parent.exists(), own.exists()) == (False, False, True)
    shutil.rmtree(own.parent)


def test_every_writer_asks_the_drive_to_flush(game, tmp_path):
    assert Campaign.objects.exists()
    with copying.connect(tmp_path / "copy") as copy:
        for writer in (connection.connection, copy):
            pragmas = ("fullfsync", "checkpoint_fullfsync", "synchronous")
            assert [writer.execute(f"PRAGMA {each}").fetchone()[0] for each in pragmas] == [1, 1, 2]


def test_a_copy_of_a_damaged_database_gets_no_name(game, tmp_path):
    source = backups.make("manual")
    with closing(sqlite3.connect(source)) as stored:
        query = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = ?"
        [page] = stored.execute(query, ["companion_character"]).fetchone()
    with source.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(sqlite3.DatabaseError):
        backups.copy(source, tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []
