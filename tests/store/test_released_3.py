"""What format version 3 stored must open, whole, in every later release."""

import json

import pytest

from companion.exchange.format_versions import FIELDS, rows_of
from tests.store.test_released import holds
from tests.support import DATA

RELEASED = DATA / "released" / "3"


def exported():
    return json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("way", [("restore", "companion.sqlite3"), ("import", "campaign.json")])
def test_a_campaign_opens_whole_and_its_enemies_play_on(empty, way):
    empty.ok(way[0], RELEASED / way[1])
    then = exported()
    del then["version"]
    assert holds(json.loads(empty.ok("export")), then)
    assert empty.play()["step"] == {"kind": "damage", "who": "Vellum"}
    assert empty.play("land")["step"] == {"kind": "attack", "who": "Dog-Ear 1"}


def test_a_hero_opens(empty):
    empty.ok("import", RELEASED / "hero.json", "--campaign", "Later")
    assert empty.play()["characters"]["Old Buckram"]["scars"] == {"9C": "major", "4H": "minor"}


def test_the_released_format_is_as_it_was_written_out():
    then = exported()
    written = {name: list(rows[0]) for name in FIELDS[3] if (rows := rows_of(then, name))}
    assert written == {name: FIELDS[3][name] for name in written}
    assert set(FIELDS[3]) == set(then) - {"format", "version"}
