"""A phone at the quick pace."""

import re

import pytest

HIT = ("attack Sentry Bastion", "ok 4s 4d")


@pytest.fixture(autouse=True)
def enemys_turn(game):
    game("rule real-cards on", "rule pace quick", "rule phone-moves play", "add Sentry")
    game("power Bastion Brace self, when hit: boost armor +1 once")
    game("fight Tack=5s Quill=7d Bastion=4h Sentry=kc")


def test_a_hit_waits_for_its_player_and_all_are_told_so(game, phone):
    game(*HIT)
    bastion, tack = phone("Bastion"), phone("Tack")
    for words in ("Sentry hits Bastion", "It would deal", "Brace", "Let it land"):
        assert words in bastion.live()
    assert "Waiting for Bastion, who can react." in tack.live()
    assert "Let it land" not in tack.live()
    assert tack.do("land").status_code == 422
    step = re.search(r'data-step="(\d+)"', bastion.live())[1]
    bastion.do("land", step=step)
    assert game.hp("Bastion")["S"] == [4.5, 5]
    game(*HIT)
    assert bastion.do("land", step=step).text == "That hit has landed already."
    bastion.do("land round")
    game(*HIT)
    assert game.state["step"] is None


def test_a_reaction_from_a_phone_lets_the_side_go_on(game, phone):
    game("rule real-cards off", "set Sentry attack 12", "set Sentry temper weakest")
    game("hurt Bastion 4s 3d 5c 4h", "auto all")
    assert game.state["step"] == {"kind": "damage", "who": "Bastion"}
    phone("Bastion").do("use Brace")
    assert game.state["turn"] == "Quill"


def test_an_enemys_reaction_is_not_announced(game, phone):
    game("power Sentry Parry self, when hit: boost armor +1 once", "attack Tack Sentry")
    game("ok ks 2d 3d")
    assert game.state["step"] == {"kind": "damage", "who": "Sentry"}
    assert "can react" not in phone("Tack").everything()


def test_a_players_move_does_not_end_the_offer_after_a_miss(game, phone):
    game("power Tack Shrug free, self, when missed: heal 1", "attack Sentry Tack", "ok 10d jd")
    phone("Quill").do("offer")
    assert phone("Tack").do("use Shrug").status_code == 200
