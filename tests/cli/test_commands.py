import errno
import json
import os

import pytest

from companion.cli import campaigns
from companion.errors import Refused
from tests.support import FIGHT, PARTY


def test_run_prints_the_journal_and_stops_at_the_first_refused_line(app):
    done = app.call("run", "-", stdin="# a comment\nhurt ta 1s\n\nhurt Tak 1s\nhurt ta 1s")
    assert (done.returncode, done.stderr) == (1, "Line 4: No one called Tak. Tack?\n")
    assert done.stdout.splitlines()[-1] == "Tack takes 1 ♠."
    assert app.play()["characters"]["Tack"]["hp"]["S"] == [4, 5]


def test_undo_stops_at_the_roster_that_made_the_campaign(app):
    assert app.refusal("run", "-", stdin="undo") == "Line 1: There is nothing to undo.\n"


def test_the_json_of_a_table(app):
    table = app.play(
        *FIGHT, "hurt Tack 1.5s", "scar Tack ks minor", "inflict Tack slowed by Sentry"
    )
    tack = table.pop("characters")["Tack"]
    assert table == {
        "round": 1,
        "turn": "Tack",
        "step": {"kind": "save", "who": "Tack"},
        "pool": ["2S"],
        "face_down": [],
        "order": ["Tack", "Quill", "Bastion", "Sentry"],
        **{"scene": None, "shown": None, "clocks": {}, "challenge": None, "threads": []},
        **{"dealt": [], "answer": None, "bound": {}},
    }
    assert tack == {
        "status": "active",
        "target": "KS",
        "hp": {"S": [3.5, 5], "D": [4, 4], "C": [4, 4], "H": [4, 4]},
        "conditions": [],
        "scars": {"KS": "minor"},
        "jokers": 2,
        "spent": [],
        "effects": [],
        "uses": {},
        "items": {},
        "zone": None,
    }


def test_a_seed_fixes_the_deals(app):
    app.ok("import", PARTY, "--campaign", "Other")
    lines = "add Sentry\nfight\naward\naward"
    first, second = (
        app.ok("run", "-", "--json", "--seed", 7, "--campaign", name, stdin=lines)
        for name in ("trial", "OTHER")
    )
    assert first == second
    assert "there are Other and Trial" in app.refusal("run", "-")


def test_an_open_screen_shows_what_run_did(app):
    app.start()
    app.play("award 7h")
    assert "7 of hearts" in app.request("/c/1/live/?version=1").text


def test_a_bad_roster_leaves_no_campaign_behind(empty):
    errors = empty.refusal(
        "import", "-", "--campaign", "New", stdin="name,s,d,c,h,luck\nAda,x,1,1,1"
    )
    assert "Unknown columns were left out: “luck”" in errors
    assert "Row 2, spades" in errors
    assert "no campaign yet" in empty.refusal("export")
    assert "missing.csv: No such file" in empty.refusal("import", "missing.csv")


def test_export_import_export_gives_the_same_file(app, tmp_path):
    app.play(*FIGHT, "scar Tack ks major", "inflict Tack slowed by Sentry")
    exported, hero = app.ok("export"), app.ok("export", "--hero", "ta")
    app.ok("export", tmp_path / "trial.json")
    assert (tmp_path / "trial.json").read_text(encoding="utf-8") == exported
    assert "File exists" in app.refusal("export", tmp_path / "trial.json")
    elsewhere = type(app)(tmp_path / "elsewhere")
    assert elsewhere.ok("import", "-", stdin=exported) == "Imported as Trial.\n"
    assert elsewhere.ok("export") == exported
    elsewhere.ok("import", "-", "--campaign", "Solo", stdin=hero)
    solo = json.loads(elsewhere.ok("run", "-", "--json", "--campaign", "Solo"))
    assert solo["characters"]["Tack"]["scars"] == {"KS": "major"}


def test_json_on_standard_output_is_plain_ascii(app):
    app.play("note Łucja draws 7♥ 🂡")
    exported = app.ok("export")
    assert exported.isascii()
    assert "Łucja draws 7♥ 🂡" in json.loads(exported)["journal"][-1]["text"]
    assert app.ok("run", "-", "--json", stdin="add Иван 1 1 1 1").isascii()


def test_a_dry_run_says_what_would_change_and_changes_nothing(app):
    before, text = app.ok("export"), "name,s,d,c,h\nTack,6,4,4,4"
    assert app.ok("import", "-", "--update", "--dry-run", stdin=text).splitlines() == [
        "Tack, spades: 5 → 6.",
        "This was a dry run: nothing was changed.",
    ]
    app.ok("import", "-", "--dry-run", "--campaign", "New", stdin=text)
    assert app.ok("export") == before


def test_a_workbook_goes_out_and_overwrites_only_when_told_to(app, tmp_path):
    app.ok("export", "--roster", file := tmp_path / "party.xlsx")
    assert file.read_bytes().startswith(b"PK")
    app.play("level Tack")
    assert "the roster has nothing new" in app.ok("import", file, "--update")
    assert app.ok("import", file, "--overwrite") == "Tack, level: 2 → 1.\n"


def test_an_export_that_cannot_be_finished_leaves_no_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(Refused, match="No space left"):
        patch.setattr(os, "fsync", full)
        campaigns.write_new(tmp_path / "out.json", b"{}")
    assert list(tmp_path.iterdir()) == []
    campaigns.write_new(tmp_path / "out.json", b"{}")
    assert [each.name for each in tmp_path.iterdir()] == ["out.json"]
