"""What format version 2 stored must open, whole, in every later release."""

import json

import pytest

from companion.exchange.format_versions import FIELDS, rows_of
from tests.store.test_released import holds
from tests.support import DATA

RELEASED = DATA / "released" / "2"


def exported():
    return json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("way", [("restore", "companion.sqlite3"), ("import", "campaign.json")])
def test_a_campaign_opens_whole_and_its_power_goes_on(empty, way):
    empty.ok(way[0], RELEASED / way[1])
    then = exported()
    del then["version"]
    assert holds(json.loads(empty.ok("export")), then)
    table = empty.play("ok pass", "ok pass", "ok pass")
    assert (table["shown"], table["clocks"]) == ("The columns stir.", {"Dawn": [2, 6]})
    assert table["characters"]["Riffle"]["effects"] == ["Gust"]


def test_a_hero_opens_with_their_powers_rules(empty):
    empty.ok("import", RELEASED / "hero.json", "--campaign", "Later")
    assert "when an ally is hit" in empty.ok("export")


def test_the_released_format_is_as_it_was_written_out():
    then = exported()
    written = {name: list(rows[0]) for name in FIELDS[2] if (rows := rows_of(then, name))}
    assert written == {name: FIELDS[2][name] for name in written}
    assert set(FIELDS[2]) == set(then) - {"format", "version"}
