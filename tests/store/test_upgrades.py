"""Today's data under the next release, played by a copy of this one with a new column."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.exchange import json_format
from companion.models import Campaign
from tests.installation import ROOT, Installation
from tests.store.test_released import RELEASED

MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("companion", "{last}")]
    operations = [migrations.AddField("Character", "luck", models.IntegerField(default=7))]
"""


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    root = tmp_path_factory.mktemp("next-release")
    for folder in ("companion", "templates", "static", "fixtures"):
        shutil.copytree(ROOT / folder, root / folder)
    migrations, model = root / "companion/migrations", root / "companion/models/characters.py"
    last = max(migrations.glob("0*.py")).stem
    (migrations / "9999_luck.py").write_text(MIGRATION.format(last=last))
    field = "    luck = models.IntegerField(default=7)\n    absent ="
    model.write_text(model.read_text("utf-8").replace("    absent =", field), "utf-8")
    return root


@pytest.fixture
def later(next_release, tmp_path):
    installation = Installation(tmp_path / "data", cwd=next_release)
    yield installation
    installation.stop()


def query(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(sql).fetchall()


def link_of(app, hero_id):
    gm = f"companion_gm={app.address.split('=')[1]}"
    page = app.request("/c/1/players/", cookie=gm).text
    return "companion_link=" + re.search(rf"key=(1-{hero_id}-\w+)", page)[1]


@pytest.mark.parametrize("way", ["database", "backup", "export"])
def test_released_data_opens_and_its_waiting_step_goes_on(later, way):
    if way == "database":
        later.folder.mkdir()
        shutil.copy(RELEASED / "companion.sqlite3", later.database)
    elif way == "backup":
        later.ok("restore", RELEASED / "companion.sqlite3")
    else:
        later.ok("import", RELEASED / "campaign.json")
    assert later.play()["step"] == {"kind": "medicine", "who": "Old Buckram"}
    assert later.play("ok 2h", "ok 3h 4s 5c")["characters"]["Vellum"]["status"] == "active"
    assert query(later.database, "SELECT DISTINCT luck FROM companion_character") == [(7,)]


def test_no_sequence_of_ids_falls_back(later):
    later.folder.mkdir()
    shutil.copy(RELEASED / "companion.sqlite3", later.database)
    query(later.database, "UPDATE sqlite_sequence SET seq = seq + 50")
    before = dict(query(later.database, "SELECT name, seq FROM sqlite_sequence"))
    later.play()
    after = dict(query(later.database, "SELECT name, seq FROM sqlite_sequence"))
    assert [name for name in before if after.get(name, 0) < before[name]] == []


def test_old_links_work_and_a_deleted_heros_never_opens_anothers_page(app, next_release):
    lan = ("--lan", "--host", "127.0.0.1")
    app.start(*lan)
    tack, bastion = link_of(app, 1), link_of(app, 3)
    app.request("/c/1/party/3/delete/", {}, cookie=f"companion_gm={app.address.split('=')[1]}")
    app.cwd = next_release
    app.restart(*lan)
    app.ok("import", "-", stdin="name,spades,diamonds,clubs,hearts\nJot,3,3,3,3")
    assert query(app.database, "SELECT id, luck FROM companion_character WHERE name = 'Jot'") == [
        (4, 7)
    ]
    assert app.request("/c/1/phone/1/", cookie=tack).status == 200
    assert {app.request(f"/c/1/phone/{n}/", cookie=bastion).status for n in (3, 4)} == {403}


@pytest.mark.parametrize("model", [Campaign, *json_format.SECTIONS.values()])
def test_every_column_is_in_the_export_format(model):
    """If this fails, add a version to `format_versions`."""
    columns = {field.name for field in model._meta.concrete_fields} - {"id", "campaign", "version"}
    columns -= {"held_moment", "moment_call", "moment_called"}  # what the screens are showing
    columns -= {"folder"}  # a path on this computer
    assert {field.name for field in json_format.fields_of(model).values()} == columns
