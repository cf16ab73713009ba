"""Giving an adventure or an enemy away."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from companion.adventures import drafts, packs, prep_lines, sections
from companion.engine.powers import library
from companion.exchange import example
from companion.models import Adventure, BestiaryEntry, Encounter, Picture, SavedPower
from companion.store import campaigns
from tests.adventures.support import deliver, note, picture, vault
from tests.support import Game

NIGHT = """\
# Night
![[Gum#Looks]] [[Unneeded]] ![](../art/map.png) `roll Sky`
```play
encounter Ambush
give heroes Tonic
```
"""


@pytest.fixture
def pack(game, client):
    game(
        'condition "Soggy" attribute vitality effect "Limp." cost ♦ at-turn-end',
        "enemy Grub 1 0 0 0",
        'enemy Moth 2 2 2 ½ stealth 3 armor 1 attack brute morale half notes “Says "no".”',
        'enemy "Big Moth" 5 5 5 5',
        'power Moth "Lay" self: add Grub x2',
        'power Grub "Grow" self, when defeated: become "Big Moth"',
        'power Moth "Drip" says "A wet wing." foe: inflict soggy',
        'power Moth "Loom" says "It looms." costs ♠♠',
        'library "Tonic" ally: heal 2',
        'library "Unneeded" ally: heal 1',
        'lineup "Ambush" zones "Sill", "Lamp" party Sill Moth x2 in Lamp',
    )
    moth = BestiaryEntry.objects.get(name="Moth")
    upload = {"file": SimpleUploadedFile("m.png", picture(colour="red"))}
    client.post(game.url(f"portraits/bestiary/{moth.pk}/"), upload)
    others = {"Gum.md": "## Looks\nOld.", "Sky.md": "- Rain", "Unneeded.md": "x"}
    vault(game, {"Acts/Night.md": NIGHT, "art/map.png": picture()} | others)
    return client.get(game.url(f"adventures/{note(game, 'Acts/Night.md').pk}/pack/")).content


def sheets(game, *names):
    table = game.table
    return [prep_lines.enemy(table, library.entry_named(table, name)) for name in names]


def send(client, game, data):
    upload = {"file": SimpleUploadedFile("pack.zip", data)}
    return client.post(game.url("adventures/"), upload, follow=True).text


def test_a_pack_imports_anywhere_and_twice_doubles_nothing(game, pack):
    other = Game(campaigns.create("Other").pk)
    said = deliver(other, drafts.from_files([("p.zip", pack)], other.pk)).said
    assert [each.rpartition(" ")[2] for each in said] == ["Unneeded."]
    assert {each.path for each in Adventure.objects.filter(campaign=other.pk)} == {
        *("Acts/Night.md", "Gum.md", "Sky.md", "Preparation for Night.md")
    }
    assert sheets(other, "Moth", "Grub", "Big Moth") == sheets(game, "Moth", "Grub", "Big Moth")
    assert [p.name for p in SavedPower.objects.filter(campaign=other.pk, entry=None)] == ["Tonic"]
    assert Picture.objects.filter(campaign=other.pk).count() == 2
    before = other.export()
    deliver(other, drafts.from_files([("p.zip", pack)], other.pk))
    assert other.export() == before
    other("encounter Ambush")
    assert [each["zone"] for each in other.state["characters"].values()] == ["Lamp", "Lamp"]


def test_at_home_it_adds_only_its_own_note(game, client, pack):
    counts = [model.objects.count() for model in (BestiaryEntry, Encounter, Picture, SavedPower)]
    assert "Keep mine" not in send(client, game, pack)
    assert counts == [m.objects.count() for m in (BestiaryEntry, Encounter, Picture, SavedPower)]
    assert Adventure.objects.count() == 5


@pytest.mark.parametrize(
    ("keep", "spades"),
    [("mine", {"Moth": 18}), ("theirs", {"Moth": 4}), ("both", {"Moth": 4, "Moth (mine)": 18})],
)
def test_the_page_asks_about_a_different_enemy_of_the_name(client, pack, keep, spades):
    other = Game.with_party("Other")
    other("enemy Moth 9 9 9 9")
    assert "already has a different Moth" in send(client, other, pack)
    assert sheets(other, "Moth") == [['enemy "Moth" 9 9 9 9']]
    pk = note(other, "Preparation for Night.md").pk
    client.post(other.url(f"adventures/{pk}/choose/"), {"keep": keep, "enemy": "Moth"})
    assert "Keep mine" not in send(client, other, pack)
    moths = BestiaryEntry.objects.filter(campaign=other.pk, name__startswith="Moth")
    assert dict(moths.values_list("name", "spades")) == spades
    assert len(sheets(other, "Moth")[0]) == (1 if keep == "mine" else 4)


def test_every_starter_enemy_comes_through_its_pack_whole(db):
    home, other = Game(example.create().pk), Game(campaigns.create("Other").pk)
    table = home.table
    for entry in table.fetch(BestiaryEntry):
        deliver(other, drafts.from_files([("p.zip", packs.of_enemy(table, entry))], other.pk))

    def rows(game):
        entries = BestiaryEntry.objects.filter(campaign=game.pk).order_by("name").values()
        powers = SavedPower.objects.filter(campaign=game.pk).exclude(entry=None)
        return (
            [{k: v for k, v in each.items() if not k.endswith("id")} for each in entries],
            set(powers.values_list("entry__name", "name", "cost", "effect", "rule")),
        )

    assert rows(other) == rows(home)
    assert len(rows(home)[0]) > 10


def test_the_command_line_replaces_and_says_so(app, tmp_path):
    app.ok("export", tmp_path / "sentry.zip", "--enemy", "sen")
    names = zipfile.ZipFile(io.BytesIO((tmp_path / "sentry.zip").read_bytes())).namelist()
    assert names == ["Sentry/Preparation for Sentry.md"]
    app.play("enemy Sentry 9 9 9 9")
    assert "Sentry in the bestiary was different" in app.ok("import", tmp_path / "sentry.zip")
    assert "as a zip" in app.refusal("export", "--enemy", "Sentry")


def test_an_enemys_pack_leaves_the_open_adventure_open(game, client, pack):
    moth = packs.of_enemy(game.table, BestiaryEntry.objects.get(name="Moth"))
    before = sections.open_adventure(game.table)
    deliver(game, drafts.from_files([("moth.zip", moth)]))
    assert Adventure.objects.filter(title__endswith="Moth").exists()
    assert sections.open_adventure(game.table) == before
