"""What a hidden enemy does to a hero is theirs to see and to answer, with no name."""

import pytest

from tests.support import FIGHT
from tests.web.phones import offers, words


@pytest.fixture
def quill(game, phone):
    game(*FIGHT, "add Xyzzy 9 9 9 9 hidden", "target Xyzzy 8c")
    return phone("Quill")


def now(player):
    assert "xyzzy" not in player.everything().lower()
    return words(player.live().split("</section>")[0])


@pytest.mark.parametrize(
    "effect", ["boost saves -1 until my turn", "mark xyzzy-sign", "taunt until my turn"]
)
def test_its_chip_has_no_word_of_its_own(game, quill, effect):
    game(f"power Xyzzy Xyzzy-hex free, foe: {effect}", "use Xyzzy xyzzy-hex on Quill")
    for page in (quill.live(), quill.browser.get(quill.display).text):
        assert ("Unseen Power" in page, "xyzzy" in page.lower()) == (True, False)


@pytest.mark.parametrize(
    ("rule", "ruling", "moment"),
    [
        ("self, when hit: boost armor +2 once", "pass", "Something unseen hits Quill."),
        ("foe, when hit: hurt 1s", "pass", "Something unseen hits Quill."),
        ("foe, when missed: hurt 1s", "fail", "Something unseen misses Quill."),
    ],
)
def test_its_attack_can_be_reacted_to(game, quill, rule, ruling, moment):
    game(f"power Quill Riposte {rule}", "attack Xyzzy Quill", f"ok {ruling}")
    assert moment in now(quill)
    quill.do(offers(quill)["Riposte"])
    assert "You have asked to use Riposte" in now(quill)
    assert offers(quill) == {}
    assert game("accept")[0].startswith("Quill uses Riposte")
    assert moment not in now(quill)


def test_a_reaction_is_in_view_outside_a_fight_and_while_another_move_waits(game, quill):
    game("fight end", "power Quill Duck self, when hit: boost armor +2 once")
    game("power Quill Hum free, self: heal 1")
    quill.do("use Hum")
    game("attack Xyzzy Quill")
    while game.state["step"]["kind"] != "damage":
        game("ok pass" if game.state["step"]["kind"] == "attack" else "ok")
    assert "Duck" in now(quill)


@pytest.mark.parametrize(
    ("cause", "draw"),
    [
        ("inflict Quill slowed by Xyzzy", "Quill fails the Slowed save."),
        ("use Xyzzy xyzzy-hex on Quill", "Quill fails the save."),
    ],
)
def test_the_trick_against_it_says_which_draw_it_would_mend(game, quill, cause, draw):
    game("power Xyzzy Xyzzy-hex free, foe: save agility", cause)
    quill.do("ok 2h")
    assert f"use the Target Card trick? {draw} Their 7♦ in place of" in now(quill)
    assert "8♣" not in words(quill.everything())
    assert "With the Target Card trick" in quill.do("ok").text
