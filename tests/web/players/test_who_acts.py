"""Each screen says who is to do what."""

import pytest

from tests.support import FIGHT
from tests.web.phones import words

FALL = (*FIGHT, "award 9h", "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3c")


def now(page):
    return words(page.split('class="now panel')[1].split(">", 1)[1].split("</section>")[0])


def test_a_rescue_says_who_decides(game, phone, visit):
    game(*FALL, "next", "ok 5h", "ok 6d")
    tack = phone("Tack")
    for page in (tack.live(), tack.browser.get(tack.display).text):
        assert "Quill decides whether to spend 9♥ for Bastion’s draw." in now(page)
        assert "Waiting for Quill." in now(page)
    for page in (phone("Quill").live(), visit().get(game.url()).text):
        assert "Quill decides whether to spend" in now(page)
        assert ("Keep the cards" in now(page), "Waiting for" in now(page)) == (True, False)


@pytest.mark.parametrize(
    ("lines", "whom"),
    [
        (["inflict Quill,Bastion slowed by Sentry"], "Quill and Bastion"),
        (["attack Sentry Tack"], "the GM"),
        (["award 3c 4c 5c 6c 8c 9c jc qc kc ac"], "the GM"),
        (["rule phones-act off", "check Quill grit vs 2c"], "Quill to tell the GM"),
    ],
)
def test_any_step_of_anothers_says_whom_it_waits_for(game, phone, lines, whom):
    game(*FIGHT, *lines)
    assert f"Waiting for {whom}." in now(phone("Tack").live())


def test_an_unfolding_hero_is_told_how_things_stand_on_their_turn(game, phone):
    game(*FALL)
    told = now(phone("Quill").live())
    assert "You are Unfolding: 1 of 4 cards is down, and you have 3 turns left." in told
    assert "When your turn ends, Tack and Bastion draw Medicine" in told
    assert ("End my turn" in told, "Actions" in told) == (True, False)
    game("absent Tack", "absent Bastion", "set Quill unfolding 3", "afflict Quill slowed")
    told = now(phone("Quill").live())
    assert "3 of 4 cards are down, and you have 1 turn left." in told
    assert "You can still pay off Slowed." in told
    assert "Nobody is left to draw Medicine" in told


def test_a_hero_who_falls_on_their_own_turn_is_promised_no_medicine_yet(game, phone):
    game(*FIGHT, "hurt Tack 9s 9d 9c 9h")
    told = now(phone("Tack").live())
    assert "you have 4 turns left" in told
    assert "Medicine Draws begin once the first card is down." in told


def test_a_phone_that_cannot_move_says_to_tell_the_gm(game, phone):
    game(*FIGHT, "rule phone-moves off")
    assert now(phone("Tack").live()).endswith("Your turn Tell the GM what you do.")
