"""What a player comes back to, and takes home."""

import base64
import io
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from companion.adventures import pictures
from companion.engine.campaign import showing
from companion.exchange import starters
from companion.models import SavedPower
from tests.adventures.support import picture
from tests.support import FIGHT
from tests.web.phones import words


def keepsake(player):
    return player.browser.get(player.url + "story.html").text


def test_the_file_has_their_evenings_and_no_secret(game, phone):
    game(*FIGHT, "add Xyzzy 9 9 9 9 hidden", "power Xyzzy Plugh free, foe: attack")
    game("use Xyzzy plugh on Quill", "ok pass", "ok 9s 9d 9c 9h", "next", "ok", "ok 3s")
    game("next", "ok 6h", "ok 5h", "skip", "fight end", "note Frobozz lies", "tell We ran <b>")
    game("show A letter", "session end", "absent Quill", "session start", "tell Unattended")
    game("show Unseen", "session end")
    player = phone("Quill")
    player.do("story 7d I held the door.")
    file = keepsake(player)
    for told in ("I held the door.", "torn-minor", "A letter", "We ran &lt;b&gt;", "Session 1"):
        assert told in file
    assert [w for w in ("Xyzzy", "Plugh", "Frobozz", "Unattended", "Unseen") if w in file] == []
    assert not re.search(r"<script|<link|url\(|(src|href)=\"(?!data:)", file)
    assert "Helped to bring Quill back" in keepsake(phone("Bastion"))


def test_its_pictures_are_within_it_and_scaled(game, phone, visit):
    large = io.BytesIO()
    Image.new("RGB", (1600, 1000), "teal").save(large, "PNG")
    key = pictures.scale("map.png", large.getvalue()).keep(game.pk)
    upload = {"file": SimpleUploadedFile("me.png", picture())}
    visit().post(game.url(f"portraits/{game.who('Tack').pk}/"), upload)
    game("session start")
    game.perform(lambda table: showing.show(table, "A map", key))
    _, shown = re.findall(r"data:image/webp;base64,([^\"]+)", keepsake(phone("Tack")))
    assert Image.open(io.BytesIO(base64.b64decode(shown))).size == (800, 500)


def test_the_command_line_writes_it_for_a_name_that_ends_in_html(app, tmp_path):
    for name in ("tack.HTML", "tack.txt"):
        app.ok("export", tmp_path / name, "--hero", "tack")
    assert "<h1>Tack</h1>" in (tmp_path / "tack.HTML").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "tack.txt").read_bytes())["format"] == "companion-hero"


def test_only_a_hero_whose_story_is_over_has_last_words(game, phone, visit):
    player = phone("Quill")

    def write(text):
        return words(player.browser.post(player.url + "story/", {"words": text}, follow=True).text)

    assert "not over yet" in write("Too soon")
    game(*FIGHT, "defeat Quill")
    assert "500 characters" in write("x" * 501)
    assert "“Deal me in.”" in write(" Deal me  in. ")
    assert "7 of diamonds" in keepsake(player).lower().replace("seven", "7")
    assert "Deal me in." in visit().get(game.url("scars/memorial/")).text


def test_a_phone_opens_on_previously_until_play_begins(game, phone):
    player = phone("Tack")
    assert "Previously" not in player.browser.get(player.url).text
    game("session start", "tell We crossed the rug.", "give Tack Rope", "give Quill Lamp")
    game("note Xyzzy", "session end", "session start")
    told = player.browser.get(player.url).text.partition('id="previously"')[2]
    told = told.partition("</details>")[0]
    assert re.findall("<li>(.*?)</li>", told) == ["Tack gets Rope."]
    assert ("We crossed the rug." in told, "Xyzzy" in told) == (True, False)
    game("check Tack brute vs 2c", "ok")
    assert "Previously" not in player.browser.get(player.url).text


def test_a_player_chooses_what_a_level_brings_and_the_gm_settles_it(game, phone, visit):
    game.perform(starters.add_powers)
    game("library Xyzzy foe: attack", "level Tack")
    player, gm, before = phone("Tack"), visit(), game.who("Tack").agility
    assert "Xyzzy" not in player.browser.get(player.url + "level/").text
    choice = {
        "spades": "1",
        "attribute": "agility",
        "power": SavedPower.objects.get(name="Flick").pk,
    }
    player.browser.post(player.url + "level/", choice)
    settle, seen = game.url(f"party/{game.who('Tack').pk}/level/"), "+1 ♠, +1 Agility, Flick"
    assert "has changed since" in gm.post(settle, {"seen": "+9 ♠"}, follow=True).text
    assert (seen in words(player.live()), game.who("Tack").agility) == (True, before)
    gm.post(settle, {"seen": seen})
    tack = game.who("Tack")
    assert (tack.agility, tack.gains, tack.level) == (before + 1, {"2": seen}, 2)
    assert "Flick" in player.live() and "level/" not in player.live()
