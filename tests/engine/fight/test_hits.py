"""Correcting a hit that has landed."""

from companion.models import ScarEvent
from tests.support import FIGHT


def damage_lines(game):
    return [entry.pk for entry in game.journal if entry.kind == "damage"]


def test_one_hit_is_corrected_and_later_ones_stay(game):
    game(*FIGHT, "hurt Tack 9s", "hurt Tack 1d")
    first = damage_lines(game)[0]
    assert game(f"correct @{first} 1c") == ["Tack’s damage is corrected from 9 ♠ to 1 ♣."]
    game(f"correct @{first} 2s", "correct 0s")
    assert game.hp("Tack") == {"S": [3, 5], "D": [4, 4], "C": [4, 4], "H": [4, 4]}


def test_an_enemy_whom_the_hit_felled_gets_up_with_its_card(game):
    game(*FIGHT, "hurt Sentry 9s 9d 9c 9h", "correct 1s")
    sentry = game.state["characters"]["Sentry"]
    assert (sentry["status"], sentry["target"], game.state["pool"]) == ("active", "10C", ["2S"])
    assert game.faults() == []
    game("correct 9s 9d 9c 9h")
    assert game.who("Sentry").status == "defeated"


def test_an_unfolding_is_taken_back_until_its_first_card_is_laid(game):
    game(*FIGHT, "hurt Quill 9s 9d 9c 9h", "next")
    assert game("correct 1s")[-1] == "Quill does not Unfold after all."
    assert (game.state["step"]["kind"], ScarEvent.objects.count()) == ("call", 0)
    game("undo", "ok")
    assert "gone too far" in game.refusal("correct 1s")


def test_only_damage_to_someone_at_the_table_is_corrected(game):
    game(*FIGHT)
    for line in ("correct 1s", f"correct @{game.journal[-1].pk} 1s", "correct @99999 1s"):
        assert "no such damage" in game.refusal(line)
    game("hurt Sentry 1s", "remove Sentry")
    assert "no longer at the table" in game.refusal("correct 2s")


def test_the_wear_of_a_suit_that_was_wrongly_emptied_goes(game):
    game(*FIGHT, "hurt Tack 9h 9c", "next", "skip", "next", "skip", "next", "next")
    assert game.hp("Tack")["H"] == [0, 3.5]
    game("correct 1h 9c")
    assert (game.hp("Tack")["H"], game.hp("Tack")["C"]) == ([3, 4], [0, 3.5])


def test_an_enemy_who_gets_up_keeps_its_place(game):
    game("add Sentry x2", "fight Tack=ks Quill=7d Bastion=4h Sentry 1=qc Sentry 2=2c")
    game('hurt "Sentry 1" 9s 9d 9c 9h', "correct 1s")
    assert game.state["order"][-2:] == ["Sentry 1", "Sentry 2"]


def test_a_hit_on_an_earlier_form_is_not_corrected(game):
    game("power Sentry Shed self, when defeated: become Scrap", *FIGHT, "hurt Sentry 9s 9d 9c 9h")
    assert "changed form" in game.refusal("correct 1s")
