"""The GM screen at the quick pace."""

import html
import re

import pytest

from companion.models import Campaign
from tests.support import FIGHT


@pytest.fixture
def listed(game, visit):
    """Each row of what just happened, as its class and its words."""

    def rows():
        section = re.search(r'class="happened.*?</section>', visit().get(game.url()).text)
        found = re.findall(r'<li class="(\w+).*?>(.*?)</li>', section[0]) if section else []
        return [
            (look, html.unescape(" ".join(re.sub("<.*?>", "", row).split()))) for look, row in found
        ]

    return rows


@pytest.fixture
def fight(game):
    game("rule real-cards on", "rule pace quick", "rule guided-turns on", *FIGHT)


def test_a_draw_has_its_cards_and_its_damage_in_one_row(game, listed, fight):
    game("attack Tack Sentry", "ok 10h 2c 3c")
    assert listed() == [("draw", "Tack hits Sentry critical 10♥ 2♣ 3♣ vs 10♣ 2 ♣, 1 ♥")]
    game("correct 1d")
    assert listed() == [("draw", "Tack hits Sentry critical 10♥ 2♣ 3♣ vs 10♣ 1 ♦")]
    game("next", "ok 9d")
    assert listed() == [("minor", "Quill Calls It: 9♦ joins the pool.")]
    game("undo", "undo")
    assert listed()[0][0] == "draw"


def test_a_scar_a_phase_and_an_unfolding_stand_out(game, listed, fight):
    game("scar Tack 2c major", "power Sentry Rage foe, when at half: hurt 9s 9d 9c 9h")
    game("attack Tack Sentry", "ok 10h 2c kd", "ok Quill")
    assert [look for look, _ in listed()] == ["draw", "big", "minor", "hurt", "grave", "grave"]
    assert listed()[-1][1].endswith("½ ♣")


def test_the_list_keeps_what_came_before_a_players_move(game, listed, phone, fight):
    game("rule phone-moves play", "hurt Sentry 1s")
    phone("Tack").do("next")
    phone("Quill").do("ok 9d")
    assert [look for look, _ in listed()] == ["hurt", "minor"]


def test_step_by_step_there_is_a_list_only_after_a_whole_side(game, listed):
    game(*FIGHT, "attack Tack Sentry", "ok 10h 2c 3c", "ok")
    assert listed() == []
    game("fight end")
    game("fight Tack=2s Quill=3d Bastion=4h Sentry=as", "auto all")
    assert listed()[0][0] == "draw"


def test_the_screen_says_for_whom_play_has_stopped(game, client, fight):
    game("power Bastion Brace self, when hit: boost armor +1 once", "rule real-cards off")
    game("check Tack,Quill grit")
    assert "Waiting for Tack and Quill to draw" in client.get(game.url()).text
    game("skip", "skip", "rule real-cards on", "attack Sentry Bastion", "ok 4s 4d")
    assert "Waiting for Bastion, who can react" in client.get(game.url()).text


def test_the_last_target_is_offered_while_it_is_there(game, client, fight):
    def offered():
        return re.findall(r'suggested move">(.*?) <', client.get(game.url()).text)

    assert offered() == ["Attack Sentry"]
    game("rule real-cards off", "add Guard 9 9 9 9", "add Ogre 9 9 9 9")
    assert offered() == []
    game("set Tack tricks 0", "attack Tack Guard", "next", "next", "next", *["next"] * 3)
    assert offered() == ["Attack Guard again"]
    game("hide Guard")
    assert offered() == []


def test_a_correction_opens_with_the_hits_amounts(game, client, fight):
    game("hurt Tack 1.5d")
    dialog = client.get(game.url(f"panel/correct/{game.journal[-1].pk}/"))
    assert 'data-typing value="1½"' in dialog.text
    assert client.get(game.url(f"panel/correct/{game.journal[0].pk}/")).status_code == 404


def test_a_new_campaign_is_offered_the_quick_pace(db, client):
    assert re.search(r'name="quick"[^>]*checked', client.get("/").text)
    client.post("/campaigns/new/", {"name": "Quick", "quick": "on"})
    client.post("/campaigns/new/", {"name": "Slow"})
    assert list(Campaign.objects.order_by("pk").values_list("pace", "phone_moves")) == [
        ("quick", "play"),
        ("step", "propose"),
    ]
