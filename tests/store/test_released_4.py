"""What format version 4 stored must open, whole, in every later release."""

import json

import pytest

from companion.exchange.format_versions import FIELDS, rows_of
from tests.store.test_released import holds
from tests.support import DATA

RELEASED = DATA / "released" / "4"


def exported():
    return json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("way", [("restore", "companion.sqlite3"), ("import", "campaign.json")])
def test_a_campaign_opens_whole_and_plays_on(empty, way):
    empty.ok(way[0], RELEASED / way[1])
    then = exported()
    del then["version"]
    assert holds(json.loads(empty.ok("export")), then)
    before, after = empty.play(), empty.play("hurt Riffle 1s", "encounter Tuned")
    assert before["bound"] == {"6H": "Vesper", "7D": "Pip"}
    assert after["characters"]["Riffle"]["hp"] == before["characters"]["Riffle"]["hp"]  # a shield
    assert after["characters"]["Magpie"]["hp"]["S"] == [6, 6]


def test_a_hero_opens(empty):
    empty.ok("import", RELEASED / "hero.json", "--campaign", "Later")
    assert json.loads(empty.ok("export"))["characters"][0]["last_words"] == "Deal me in."


def test_the_released_format_is_as_it_was_written_out():
    then = exported()
    written = {name: list(rows[0]) for name in FIELDS[4] if (rows := rows_of(then, name))}
    assert written == {name: FIELDS[4][name] for name in written}
    assert set(FIELDS[4]) == set(then) - {"format", "version"}


@pytest.mark.parametrize("way", [("restore", "companion.sqlite3"), ("import", "campaign.json")])
def test_a_hero_who_was_unfolded_under_version_3_gets_their_card(empty, way):
    empty.ok(way[0], DATA / "released" / "3-unfolded" / way[1])
    assert empty.play()["bound"] == {"7D": "Quill"}
