"""The scene panel, showing, the editor and portraits, through HTTP."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from companion.exchange import exports, json_format
from companion.models import Adventure, BestiaryEntry, Picture
from companion.web.presenters.gm import scene
from tests.adventures.support import MILL, bring, button, newest, picture
from tests.support import Game
from tests.web.conftest import lan, visit  # noqa: F401 - fixtures

HTMX = {"HX-Request": "true"}


@pytest.fixture
def mill(game):
    bring(game)
    game("scene The Weir")
    return game


@pytest.fixture
def press(client, game):
    return lambda **what: client.post(game.url("adventures/press/"), what, headers=HTMX)


@pytest.fixture
def panel(client, game):
    return lambda **query: client.get(game.url("adventures/scene/"), query).text


def peek(client, game, name):
    query = {"adventure": newest(game).pk, "name": name}
    return client.get(game.url("adventures/peek/"), query, headers=HTMX).text


def test_with_no_adventure_there_is_no_panel(game, client):
    assert scene.key(game.table) == ""
    game("show Hello")
    assert client.get(game.url("adventures/scene/")).status_code == 204


def test_looking_at_another_scene_holds_until_the_table_moves(mill, panel):
    assert "<em>roars</em>" in panel()
    since, before = re.search(r"since=([\w-]+)", panel())[1], mill.export()
    looking = {"since": since, "adventure": newest(mill).pk, "at": "the-wheel"}
    assert "clock Flood" in panel(**looking)
    assert "Back to The Weir" in panel(**looking)
    assert mill.export() == before
    mill("scene The Wheel")
    assert "clock Flood" in panel(**looking | {"at": "the-weir"})


def test_a_block_is_one_undo_and_shows_that_it_was_used(mill, press, panel):
    press(scene=f"{newest(mill).pk} the-wheel")
    before = mill.export()
    assert "(used)" not in panel()
    for _ in range(2):  # a double click
        assert press(press=button(mill, "play", 1), once="1").status_code == 200
    assert [each.name for each in mill.table.others] == ["Mud Imp 1", "Mud Imp 2"]
    assert mill.state["clocks"] == {"Flood": [0, 4]}
    assert "(used)" in panel()
    mill("undo")
    assert mill.export() == before


def test_a_block_with_a_refused_line_plays_none(game, press):
    bring(game, "```play\nadd Sentry\nhurt Ghost 1s\n```")
    before = game.export()
    reply = press(press=button(game, "play"))
    assert (reply.status_code, game.export()) == (422, before)
    assert reply.text.startswith("hurt Ghost 1s: No one called Ghost.")


def test_a_button_that_was_edited_away_does_nothing(mill, press):
    old = button(mill, "play")
    bring(mill, MILL.replace("detection", "grit"))
    assert "has been edited" in press(press=old).text
    assert mill.state["step"] is None


def test_the_key_changes_with_the_panel_and_not_with_play(mill, press):
    keys = [scene.key(mill.table)]
    mill("hurt Tack 1s", "award 2h")
    assert scene.key(mill.table) == keys[0]
    for change in (
        lambda: press(press=button(mill, "thread")),
        lambda: mill("done Find"),
        lambda: mill("show Hello"),
        lambda: bring(mill, MILL + "More."),
        lambda: mill("undo", "scene The Wheel"),
    ):
        change()
        keys.append(scene.key(mill.table))
    assert len(set(keys)) == len(keys)


def test_a_thread_is_pinned_ticked_off_and_opened_again(mill, press, panel):
    thread = button(mill, "thread")
    press(tick=thread)
    assert "task done" in panel()
    assert mill.state["threads"] == []
    press(press=thread)
    assert "Pinned" in panel()
    assert mill.state["threads"] == ["Find the miller's key"]
    press(tick=thread)
    bring(mill, MILL + "More.")
    assert "task done" in panel()


def test_links_are_read_in_place(mill, client):
    mill("note Tack owes [[marl]] a sack")
    marl = peek(client, mill, "Marl")
    assert "white with flour" in marl
    whole, *linked = re.findall(r"data-peek>([^<]+)", marl)
    assert whole == "All of The Sunken Mill"
    assert linked == ["The Sunken Mill", "The Weir", "The Wheel"]
    assert "Tack owes marl a sack" in marl
    assert "Splatter" in peek(client, mill, "mud imp")
    assert "Strength" in peek(client, mill, "Tack")
    assert "Saved against" in peek(client, mill, "Slowed")
    assert "Power Cards and Jokers" in peek(client, mill, "Joker")
    assert "white with flour" in peek(client, mill, "The Sunken Mill#Marl")


def test_nothing_in_a_note_runs_or_is_fetched(game, client, panel):
    bad = "<img src=x onerror=alert(1)>"
    text = f"# {bad}\n{bad} [[{bad}]] `note {bad}` ![{bad}](http://else.example/a.png) =={bad}==\n"
    text += f"[a](javascript:alert(1))\n\n> [!{bad[:9]}] {bad}\n\n"
    text += f"- [ ] {bad}\n\n```play {bad}\ntell {bad}\n```"
    bring(game, text + f"\n|a|\n|:-:|\n\n## {bad}")
    pk = newest(game).pk
    pages = [
        client.get(game.url(f"adventures/{path}")).text for path in ("", f"{pk}/", f"{pk}/edit/")
    ]
    for html in (panel(), *pages):
        assert not re.search(r'<img|href="javascript| style=', html)


def test_players_get_only_what_was_shown(mill, press, visit, client):  # noqa: F811
    gm, phone, display = visit(), visit(mill, "Tack"), visit(mill)
    address = mill.url(f"pictures/{Picture.objects.get().key}.webp")
    assert [each.get(address).status_code for each in (gm, phone, display)] == [200, 404, 404]
    for kind in ("words", "picture"):
        gm.post(mill.url("adventures/press/"), {"press": button(mill, kind)})
    assert display.get(address)["Content-Type"] == "image/webp"
    assert mill.state["shown"] == "The race"
    mill("show none")
    past = phone.get(mill.url("shown/")).text
    assert address in past
    assert "someone is singing" in past
    assert not any(secret in past for secret in ("Marl", "wheel", "race.png", "Mill"))
    mill("undo", "undo")
    assert phone.get(address).status_code == 404


def test_a_portrait_is_seen_with_its_owner(game, visit):  # noqa: F811
    gm, phone = visit(), visit(game, "Tack")
    sentry = BestiaryEntry.objects.get(name="Sentry")
    upload = SimpleUploadedFile("s.png", picture())
    gm.post(game.url(f"portraits/bestiary/{sentry.pk}/"), {"file": upload})
    game("add Sentry hidden", "enemy Sentry 1 1 1 1")
    sentry.refresh_from_db()
    address = game.url(f"pictures/{sentry.portrait}.webp")
    assert phone.get(address).status_code == 404
    game("reveal Sentry")
    assert phone.get(address).status_code == 200
    gm.post(game.url("adventures/pictures/"), {"delete": sentry.portrait})
    assert (game.who("Sentry").portrait, Picture.objects.count()) == ("", 0)


def test_a_portrait_travels_with_its_hero(game, client):
    url = game.url(f"portraits/{game.who('Tack').pk}/")
    junk = client.post(url, {"file": SimpleUploadedFile("t.png", b"x")}, follow=True)
    assert "t.png is not a whole picture" in junk.text
    client.post(url, {"file": SimpleUploadedFile("t.png", picture())})
    document = json_format.parse(exports.export_hero(game.who("Tack")).encode())
    other = Game.with_party("Other")
    other.perform(lambda table: exports.import_hero(table, document, "Twin"))
    assert client.get(other.url(f"pictures/{other.who('Twin').portrait}.webp")).status_code == 200


def test_importing_on_the_page(game, client):
    def send(text):
        return client.post(
            game.url("adventures/"), {"file": SimpleUploadedFile("m.md", text.encode())}
        )

    assert "Line 9: No field called luck" in send(MILL.replace("agility", "luck")).text
    assert not Adventure.objects.exists()
    assert "Line 23: The picture race.png is missing." in send(MILL).text
    assert client.get(game.url(f"adventures/{newest(game).pk}/markdown/")).text == MILL


def test_the_preview_changes_nothing(game, client):
    before = game.export()
    html = client.post(game.url("adventures/preview/"), {"text": MILL + "[[Nobody]]"}).text
    assert re.findall(r">Line (\d+)<", html) == ["23", "39"]
    assert "<button" not in html
    assert game.export() == before


def test_a_second_tab_overwrites_nothing_unasked(mill, client):
    url = mill.url(f"adventures/{newest(mill).pk}/edit/")

    def base(reply):
        return re.search(r'name="base" value="(\w+)"', reply.text)[1]

    opened = base(client.get(url))
    assert client.post(url, {"base": opened, "text": MILL + "First."}).status_code == 302
    second = client.post(url, {"base": opened, "text": MILL + "Second."})
    assert (second.status_code, newest(mill).text) == (422, MILL + "First.")
    assert "First.</textarea>" in second.text
    assert "Second.</textarea>" in second.text
    client.post(url, {"base": base(second), "text": MILL + "Second."})
    assert newest(mill).text == MILL + "Second."
    mill("undo")
    assert newest(mill).text == MILL + "First."


def test_a_new_adventure_does_not_replace_one_of_its_title(mill, client):
    reply = client.post(mill.url("adventures/new/"), {"text": "# the sunken mill\nMine."})
    assert "already an adventure called" in reply.text
    assert "Mine.</textarea>" in reply.text
    assert newest(mill).text == MILL


def test_deleting_is_undone_and_writing_outlives_it(mill, client, panel):
    pk, before = newest(mill).pk, mill.export()
    client.post(mill.url(f"adventures/{pk}/delete/"))
    assert panel() == ""
    mill("undo")
    assert mill.export() == before
    mill("redo")
    client.post(mill.url(f"adventures/{pk}/edit/"), {"text": MILL + "Kept."})
    assert newest(mill).text == MILL + "Kept."


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        ({"name": "Bog Imp"}, ["34", "38"]),
        ({"delete": ""}, ["34", "38"]),
        ({"name": "Mud Imp"}, []),
    ],
)
def test_a_rename_says_which_buttons_and_links_it_breaks(game, client, change, lines):
    bring(game, MILL + "[[Nobody]]")
    url = game.url(f"prep/enemies/{BestiaryEntry.objects.get(name='Mud Imp').pk}/")
    form = client.get(url).context["form"].initial
    page = client.post(url, form | change, follow=True)
    assert page.redirect_chain
    assert re.findall(r"The Sunken Mill, line (\d+)", page.text) == lines
