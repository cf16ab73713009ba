"""Corrections and comings and goings while steps are waiting."""

import pytest

FIGHT = ("add Sentry", "fight Tack=ks Quill=5d Bastion=4h Sentry=9c", "ok 2s")
QUILL_FALLS = "hurt Quill 3s 5d 3c 3h"


def test_correcting_an_unfolding_heros_target_card_moves_the_scar(game):
    game(*FIGHT, QUILL_FALLS, "next", "ok", "target Quill 6d")
    assert game.state["characters"]["Quill"]["scars"] == {"6D": "minor"}


def test_own_target_save_follows_a_corrected_card(game):
    game("rule own-target on", *FIGHT, "inflict Tack charmed by Sentry", "target Tack 5s")
    assert str(game.prompt.against) == "5♠"


def test_own_target_holds_when_the_source_is_defeated(game):
    game("rule own-target on", *FIGHT, "defeat Sentry", "inflict Tack charmed by Sentry")
    assert str(game.prompt.against) == "K♠"


def test_a_trick_that_no_longer_helps_is_not_offered(game):
    game(*FIGHT, "inflict Tack charmed vs qh", "ok 6c", "target Tack 5s")
    assert game.state["step"] is None


@pytest.mark.parametrize("line", ["defeat Sentry", "order Bastion"])
def test_overrides_are_marked(game, line):
    game(*FIGHT)
    known = len(game.journal)
    game(line)
    assert any(entry.override for entry in game.journal[known:])


def test_unfolding_prompt_does_not_promise_a_lighter_scar(game):
    game("scar Quill 5d severe", *FIGHT, QUILL_FALLS, "next")
    assert "deepens to Minor" not in game.prompt.why


def test_a_missing_suit_lands_alike_whichever_it_is(game):
    game("add Blob 0 2 3 0", "hurt Blob 1s 3c")
    spade = game.hp("Blob")
    game("undo", "hurt Blob 1h 3c")
    assert game.hp("Blob") == spade


def test_an_unfolding_hero_inflicts_nothing(game):
    game(*FIGHT, "hurt Tack 5s 4d 4c 4h")
    game.refusal("inflict Sentry slowed by Tack")


@pytest.mark.parametrize("line", ["absent Tack", "hurt Tack 5s 4d 4c 4h"])
def test_a_helper_who_drops_out_no_longer_counts(game, line):
    game(*FIGHT, QUILL_FALLS, "next", "ok", "ok 3s", "next", "ok 5h", line, "ok 6c")
    assert game.state["characters"]["Quill"]["status"] == "active"


def test_a_joiner_whose_side_has_not_gone_acts_this_round(game):
    game(*FIGHT[:2], "turn Sentry", "add Page 1 1 1 1 ally", "next", *["skip", "next"] * 3)
    assert (game.state["round"], game.state["turn"]) == (1, "Page")


def test_a_group_check_is_no_action_for_a_party_of_one(game):
    game("absent Quill,Bastion", "award 7h 7s", "add Sentry", "fight Tack=ks Sentry=9c", "ok 2s")
    game("afflict Tack slowed", "check heroes grit vs 9h", "ok 2h", "pay Tack slowed")
    assert game.state["pool"] == ["2S"]


@pytest.mark.parametrize("typed", ["10♥\ufe0f 2h", "7h8h"])
def test_cards_alone_read_as_they_do_after_ok(game, typed):
    game("inflict Quill charmed vs 9c", typed)
    assert game.state["step"] is None


def test_next_does_not_suggest_skipping_the_unskippable(game):
    game(*FIGHT, "award 2h 3h 4h 5h 6h 7h 8h 9h 10h jh")
    assert "skip" not in game.refusal("next")


def test_afflict_takes_vs_before_by_as_inflict_does(game):
    game(*FIGHT, "afflict Tack slowed vs 9h by Sentry")
    assert game.state["characters"]["Tack"]["conditions"] == ["slowed"]


def test_an_unfolding_hero_who_returns_starts_turns(game):
    game("absent Quill", "set Quill hearts max 0", "present Quill")
    assert game.state["round"] == 1


def test_a_scene_named_for_force_is_no_override(game):
    game(*FIGHT, QUILL_FALLS)
    game.refusal("scene Show of force")


def test_a_corrected_target_card_gives_the_wrong_one_its_old_scar_back(game):
    game("scar Quill 5d minor", *FIGHT, QUILL_FALLS, "set Quill unfolding 2", "next", "ok")
    game("target Quill 6d")
    assert game.state["characters"]["Quill"]["scars"] == {"5D": "minor", "6D": "severe"}
