"""What a release stored must open, whole, in every later one. Never regenerate these files."""

import json
import shutil

import pytest

from companion.exchange.format_versions import FIELDS, rows_of
from tests.support import DATA

RELEASED = DATA / "released" / "1"


def holds(now, then):
    """Whether everything that was there still is. A later format may have more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("way", [("restore", "companion.sqlite3"), ("import", "campaign.json")])
def test_a_campaign_opens_whole_and_its_fight_goes_on(empty, way):
    empty.ok(way[0], RELEASED / way[1])
    then = json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))
    del then["version"]
    assert holds(json.loads(empty.ok("export")), then)
    assert empty.play()["step"] == {"kind": "medicine", "who": "Old Buckram"}
    vellum = empty.play("ok 2h", "ok 3h 4s 5c")["characters"]["Vellum"]
    assert (vellum["status"], vellum["scars"]) == ("active", {"7D": "minor"})


def test_a_database_is_served_with_its_games(empty):
    empty.folder.mkdir()
    shutil.copy(RELEASED / "companion.sqlite3", empty.database)
    empty.start()
    for path in ("/c/1/", "/c/1/sessions/1/", "/games/scoundrel/1/", "/games/delve/1/host/"):
        assert empty.request(path).status == 200, path


def test_a_hero_opens_with_their_scars(empty):
    empty.ok("import", RELEASED / "hero.json", "--campaign", "Later")
    hero = empty.play()["characters"]["Old Buckram"]
    assert (hero["scars"], hero["hp"]["C"]) == ({"9C": "major", "4H": "minor"}, [5.5, 6])


def test_the_released_format_is_as_it_was_written_out():
    then = json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))
    assert {name: list(rows_of(then, name)[0]) for name in FIELDS[1]} == FIELDS[1]
