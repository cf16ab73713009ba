"""The quick pace, and playing the enemies' turns."""

from random import Random

import pytest

from companion.engine import flow
from companion.exchange import example
from tests import counting
from tests.moves import random_line, scar_the_party
from tests.support import GameInMemory

THEIR_TURN = ("add Sentry", "add Scrap x3", "fight Tack=4s Quill=7d Bastion=4h Sentry=as")
NO_TRICKS = tuple(f"set {hero} tricks 0" for hero in ("Tack", "Quill", "Bastion"))


def answer_the_routine(game):
    """By the rules of the quick pace, written out apart from the app's own."""
    while game.table.steps:
        step, dealing = flow.due(game.table), not game.table.campaign.real_cards
        kind, hero = step.known_as, step.step.who and step.step.who.is_hero
        dealt = kind in ("call", "target", "award", "recharge", "attack", "overflow")
        dealt |= kind in ("save", "check") and not hero
        if not ((dealt and dealing) or (kind == "damage" and step.step.cards)):
            return
        if not game.attempt("ok"):
            return


@pytest.mark.parametrize("seed", range(6))
def test_the_same_seed_and_choices_give_the_same_table_at_either_pace(game, seed):
    rng = Random(seed)
    scar_the_party(game, rng)
    slow, quick = GameInMemory(game), GameInMemory(game)
    quick("rule pace quick")
    for _ in range(250):
        line = random_line(slow.table, rng)
        # These treat a group, or the moment for a reaction, by the pace.
        if line in ("ok all", "skip all") or "when missed" in line or "is hit" in line:
            continue
        assert slow.attempt(line) == quick.attempt(line), line
        answer_the_routine(slow)
        assert slow.state == quick.state, line


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_side_is_its_suggested_moves_one_by_one(game, seed):
    game.rng.seed(seed)
    game("zones A, B, C", "power Sentry Roar minor, 2 foes: attack; hit: push 1", *NO_TRICKS)
    game(*THEIR_TURN)
    by_hand, at_once = GameInMemory(game), GameInMemory(game)
    while not by_hand.table.scene.turn.is_hero:
        by_hand("auto")
        if not by_hand.table.scene.turn.is_hero:
            answer_the_routine(by_hand)
    at_once("auto all")
    assert at_once.state == by_hand.state
    assert at_once.state["step"]["kind"] == "call"  # the pace is still step


def test_a_side_is_one_undo_and_redo_gives_the_same_cards(game):
    game("rule pace quick", *THEIR_TURN)
    before = game.export()
    game("auto all")
    after = game.export()
    assert game.table.scene.turn.is_hero
    game("undo")
    assert game.export() == before
    game("redo")
    assert game.export() == after


def test_a_side_stops_for_a_heros_save_and_then_goes_on(game):
    game("power Sentry Roar all foes: save agility; fail: hurt 3s 3d", *NO_TRICKS, *THEIR_TURN)
    game("auto all")
    assert game.state["step"] == {"kind": "save", "who": "Quill"}
    assert "is due first" in game.refusal("auto all")
    game("ok pass", "ok pass", "ok pass")
    assert game.table.scene.turn.is_hero
    game("skip")
    assert "a hero’s moves are the player’s" in game.refusal("auto all")


def test_a_turn_is_one_enemys_or_all_of_a_group_of_minions(game):
    game("rule pace quick", *THEIR_TURN, "auto turn")
    assert game.state["turn"].startswith("Scrap")
    game("auto turn")
    assert game.table.scene.turn.is_hero


def test_with_no_hero_left_a_side_ends_with_the_round(game):
    game("rule pace quick", *THEIR_TURN, "add Guard 9 9 9 9 ally", "absent heroes", "auto all")
    assert (game.state["round"], game.table.scene.auto) == (2, "")


def test_the_quick_pace_discards_the_card_that_overflows_and_says_so(game):
    game("rule pace quick")
    while len(game.table.pool) < game.table.pool_limit:
        game("award")
    pool = game.state["pool"]
    assert "is discarded" in game("award")[-1]
    assert game.state["pool"] == pool


def test_an_empty_table_deck_stops_play(game):
    game("rule pace quick", "add Scrap x60", "fight")
    assert game.state["step"]["kind"] == "target"


def test_a_prefix_keeps_its_meaning(game):
    game("rule pa off", "rule pac q", "set Tack m 4", "enemy Guard 1 1 1 1 m 2 mo half")
    campaign = game.table.campaign
    assert (campaign.partial_resists, campaign.pace, game.who("Tack").medicine) == (
        False,
        "quick",
        4,
    )
    game("add Guard")
    assert (game.who("Guard").medicine, game.who("Guard").morale) == (2, "half")


def test_the_examples_fight_takes_few_actions(db):
    pk = example.create().pk
    fights = [counting.count(pk, seed) for seed in range(8)]
    assert sum(sum(each.values()) for each in fights) / len(fights) <= 75
    assert sum(each[counting.GM] for each in fights) / len(fights) <= 15
