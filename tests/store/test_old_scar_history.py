"""The first release kept a scar's costs and corrections only in words."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import DATA

RELEASED = DATA / "released" / "1"
TOLD = [
    ("triggered", "Drawn in a check: the ♣ maximum fell to 5 for good."),
    ("corrected", "Corrected from Fatal on 8♣ to Major on 9♣."),
    ("corrected", "The Major Scar on 9♣ was removed as a mistake."),
]


def database(path):
    shutil.copyfile(RELEASED / "companion.sqlite3", path)
    with closing(sqlite3.connect(path)) as old, old:
        old.executemany(
            "INSERT INTO companion_scarevent"
            " (campaign_id, hero_id, card, depth, at, scene, round, kind, text)"
            " SELECT campaign_id, hero_id, card, depth, at, scene, round, ?, ?"
            " FROM companion_scarevent ORDER BY id LIMIT 1",
            TOLD,
        )
    return "restore", path


def export(path):
    document = json.loads((RELEASED / "campaign.json").read_text(encoding="utf-8"))
    first = document["scar_events"][0]
    document["scar_events"] += [first | {"kind": kind, "text": text} for kind, text in TOLD]
    path.write_text(json.dumps(document))
    return "import", path


@pytest.mark.parametrize("stored", [database, export])
def test_they_become_facts_in_an_upgrade(empty, tmp_path, stored):
    empty.ok(*stored(tmp_path / "old"))
    first, second, *_, cost, moved, removed = json.loads(empty.ok("export"))["scar_events"]
    assert (cost["lost"], cost["suit"], moved["was_on"]) == (2, 2, "8C")
    assert [event["former"] for event in (first, second, cost, removed)] == [1, 0, 1, 1]
