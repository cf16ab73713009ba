"""What is shown, and what a correction touches, must be true."""

from random import Random

import pytest

from companion.engine.campaign import prep, sheets
from companion.engine.state import conditions
from companion.models import BestiaryEntry, ConditionKind, GameSession
from companion.web.presenters import recap
from tests.support import FIGHT, GameInMemory

FALL = (*FIGHT, "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3s", "next")


def test_several_join_last_on_their_side_as_one_does(game):
    game("add Scrap", "fight Tack=ks Quill=9d Bastion=4c Scrap=2h", "ok 3s", "defeat Scrap")
    game("add Sentry x2")
    assert game.state["order"] == ["Tack", "Quill", "Bastion", "Sentry 1", "Sentry 2"]


@pytest.mark.parametrize("seed", range(8))
def test_the_sides_stay_whole_whoever_joins_or_leaves(game, seed):
    game("add Sentry", "fight")
    play, rng = GameInMemory(game), Random(seed)
    for _ in range(60):
        who = f"@{rng.choice(play.table.characters).pk}"
        adding = ["add Scrap x3", "add Sentry x2 ally", "add Sentry"]
        others = [f"{verb} {who}" for verb in ("defeat", "revive", "absent", "present", "remove")]
        play.attempt(rng.choice([*adding, *others, "ok", "ok", "next"]))
        sides = [each.is_enemy for each in play.table.order]
        assert sides in (sorted(sides), sorted(sides, reverse=True))


def test_the_order_follows_a_target_card_corrected_before_anyone_has_acted(game):
    game("add Sentry", "fight Tack=ks Quill=7d Bastion=4h Sentry=10c", "target Quill ah")
    assert (game.state["order"][:2], game.state["turn"]) == (["Quill", "Tack"], "Quill")
    game("ok", "next", "target Bastion as")
    assert game.state["order"][:3] == ["Quill", "Tack", "Bastion"]


def test_a_condition_remembers_the_corrected_card(game):
    game(*FIGHT, "afflict Tack slowed by Sentry", "afflict Quill slowed vs 10c", "target Sentry 3d")
    table = game.table
    assert [str(table.conditions(hero)[0].against) for hero in table.party[:2]] == ["3♦", "10♣"]


def test_susceptible_is_promised_only_if_some_damage_gets_through(game):
    game(*FIGHT, "afflict Tack susceptible", "set Sentry attack 1", "attack Sentry Tack", "ok 2s")
    assert "Susceptible will add 1" in game.prompt.why
    game("set Tack armor 5")
    assert "Susceptible" not in game.prompt.why


def test_one_helpers_medicine_can_be_ruled_on(game):
    game(*FALL, "ok fail one")
    assert game.state["step"] == {"kind": "medicine", "who": "Bastion"}
    game("undo", "ok pass one", "ok pass one")
    assert game.state["step"] == {"kind": "suit", "who": "Quill"}
    game("undo", "undo", "ok fail one", "ok pass one")
    assert game.state["step"] == {"kind": "rescue", "who": "Quill"}


def test_at_equal_cost_a_rescue_suggests_the_suit_needed_most(game):
    game(*FIGHT, "award 9h", "set Quill hearts max 0", "next", "ok", "ok 3c", "next")
    game("ok pass one", "ok fail one")
    assert game.prompt.accept == "Spend 9♥ for Bastion’s draw"


def test_a_row_of_steps_is_skipped_in_one_move(game):
    game("add G 9 9 9 9 x100", "fight", "skip all")
    assert game.state["turn"] is not None


def test_a_deletion_says_who_lost_what_and_the_five_can_be_put_back(game):
    game("afflict Tack slowed")
    scrap = BestiaryEntry.objects.get(name="Scrap")
    game.perform(lambda t: prep.save_encounter(t, None, {"name": "Ambush"}, {scrap.pk: 2}))
    assert "taken out of Ambush" in game.perform(lambda t: prep.delete(t, scrap)).news[0]
    news = game.perform(lambda t: prep.delete(t, t.all(ConditionKind)[0])).news
    assert news[1] == "Tack is no longer Slowed."
    game.perform(prep.restore_conditions)
    assert game("afflict Tack slowed") == ["Tack is Slowed."]


def test_attendance_follows_a_hero_and_not_a_name(game):
    game("session start", "session end", "session start")
    game.perform(lambda t: sheets.edit(t, t.heroes[0], {"name": "Nail"}, {}))
    game.perform(lambda t: sheets.create_hero(t, {"name": "Oops"}, (2, 2, 2, 2)))
    game.perform(lambda t: sheets.delete_hero(t, t.heroes[-1]))
    assert [s.attendance for s in GameSession.objects.all()] == [["Nail", "Quill", "Bastion"]] * 2


def test_a_known_enemy_keeps_its_name_through_hiding(game):
    game("add Sentry x2", "hide Sentry 1", "add Sentry", "reveal Sentry 1")
    assert [who.public_name for who in game.table.others] == ["Sentry 1", "Sentry 2", "Sentry 3"]


def test_players_are_never_told_a_face_down_cards_suit(game):
    game("award 3s 3h 9s", "afflict Tack slowed")
    start = len(game.journal)
    game("flip 3s 9s", "swap 9s 8s")

    def propose(table):
        cards = tuple(power.card for power in table.pool[:2])
        conditions.propose(table, table.heroes[1], table.conditions(table.heroes[0])[0], cards)

    game.perform(propose)
    game("pay Tack slowed", "spend 8s")
    told = " ".join(entry.public for entry in game.journal[start:])
    assert "♠" not in told
    assert "paying 3♥ and a face-down 3" in told


def test_an_attack_on_a_hidden_enemy_is_told_without_its_name(game):
    game(*FIGHT, "hide Sentry", "attack Tack Sentry", "ok 10h 2h 3h")
    assert game.journal[-1].public == "Tack hits something unseen: a Critical Success."


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add Hidden Blade 3 3 3 3", ["Hidden Blade"]),
        ("add Robot X9 3 3 3 3 x2", ["Robot X9 1", "Robot X9 2"]),
        ("add x2 Sentry", ["Sentry 1", "Sentry 2"]),
        ("add Sentry x2 1 1 1 1", ["Sentry 1", "Sentry 2"]),
    ],
)
def test_what_comes_before_the_hp_is_the_name(game, line, names):
    news = " ".join(game(line))
    assert [(who.name, who.hidden) for who in game.table.others] == [(n, False) for n in names]
    assert ("part of the name" in news) == ("Sentry" not in line)


def test_a_name_like_an_id_does_not_take_anothers_buttons(game):
    tack = f"@{game.who('Tack').pk}"
    game(f'add "{tack}" 3 3 3 3', f"hurt {tack} 1s", f'hurt "{tack}" 2s')
    assert (game.hp("Tack")["S"], game.hp(tack)["S"]) == ([4, 5], [1, 3])


@pytest.mark.parametrize("typed", ["O'Dell of Łódź", "o‘dell of lodz", "o'd", "“O'DELL OF”"])
def test_matching_ignores_case_accents_and_the_kind_of_quote(game, typed):
    game("add O’Dell of Łódź 3 3 3 3", f"hurt {typed} 1s")
    assert game.hp("O’Dell of Łódź")["S"] == [2, 3]


def test_a_scenes_name_is_not_read_out_of_a_sentence(game):
    game("scene This scene is called Fred.")
    assert recap.of(game.table.session, False).chapters[-1].title == "This scene is called Fred."
