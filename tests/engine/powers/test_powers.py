import json

import pytest

from companion.engine.campaign import prep
from companion.engine.fight import chances, moves, options, proposals
from companion.engine.fight.moves import Move
from companion.engine.state.pool import Hand
from companion.errors import Refused
from companion.exchange import exports, json_format
from companion.models import ConditionKind, Use
from companion.web.presenters.gm import acting
from tests.support import FIGHT, Game

STORM = "power Sentry Storm all foes: attack extra 1h; hit: save agility; fail: boost saves -1"


def propose(game, hero, verb, subject="", on=(), cards=()):
    def submit(table):
        named = {who.name: who for who in table.characters}
        hand = Hand([p.card for p in table.pool if p.card.code in cards])
        move = Move(verb, subject, tuple(named[name] for name in on), hand=hand)
        proposals.submit(table, named[hero], move)

    return game.perform(submit).news


def test_a_draw_says_where_each_card_and_hand_came_from(game):
    game(*FIGHT, "power Tack Lunge foe: attack +1", "boost Tack attacks upper")
    game("afflict Tack frightened", "use Tack lunge")
    reasons = ("Lunge: +1", "Attacks upper: Upper Hand", "Frightened: Lower Hand")
    assert (game.prompt.reasons, game.prompt.terms) == (reasons, "Attack 3 +1 · 4 cards")


@pytest.mark.parametrize("rule", ["attack agility upper", "save strength", "inflict charmed"])
def test_the_odds_shown_beforehand_are_the_draws_own(game, rule):
    game(*FIGHT, f"power Sentry Hex free, foe: {rule}", "boost Tack saves lower")
    table = game.table
    move = Move("use", "Hex", (table.heroes[0],))
    chance = chances.of_move(table, table.others[0], move)
    game("use Sentry hex on Tack")
    assert game.prompt.chance == (chance.value if chance.of == "to hit" else 1 - chance.value)


def test_undo_redo_and_an_export_in_the_middle_of_a_power_are_exact(game):
    game(*FIGHT, STORM)
    states = [game.export()]
    game("use Sentry storm force")
    while True:
        states.append(game.export())
        twin = Game(exports.import_campaign(json_format.parse(states[-1].encode())).pk, seed=5)
        assert twin.state == game.state
        if not game.table.steps:
            break
        game.rng.seed(5)
        assert twin("ok") == game("ok")
    assert len(states) > 5
    assert not Use.objects.filter(campaign=game.pk)
    for state in reversed(states[:-1]):
        game("undo")
        assert game.export() == state
    game(*["redo"] * (len(states) - 1))
    assert game.export() == states[-1]


def test_a_power_goes_on_after_a_restart(app):
    app.play(*FIGHT, STORM, "use Sentry storm force", "ok pass", "ok", "ok fail")
    assert app.play("ok fail", "ok fail")["characters"]["Tack"]["effects"] == ["Storm"]


def test_an_export_whose_step_does_not_fit_its_rule_is_refused(game):
    game(*FIGHT, STORM, "use Sentry storm force")
    document = json.loads(game.export())
    document["uses"][0]["rule"] = "self: heal 1"
    with pytest.raises(Refused, match="does not fit its power’s rule"):
        exports.import_campaign(document)


def test_a_groups_hits_wait_until_all_are_drawn_and_keep_their_order(game):
    game("add Scrap x7", "fight", "attack all scrap Tack,Quill,Bastion +19", "ok all")
    hits = [(step.kind, step.other.name) for step in game.table.steps if step.kind != "call"]
    assert hits == [("damage", who.name) for who in game.table.others]


def test_a_gms_own_condition_can_carry_boosts_and_stop_movement(game):
    mired = {"name": "Mired", "attribute": "agility", "stops_movement": True}
    game.perform(lambda t: prep.save_condition(t, None, mired | {"boosts": "agility -1"}))
    game("zones A, B", "afflict Tack mired", "check Tack stealth vs 7h")
    assert game.prompt.reasons == ("Mired: -1",)
    assert "is Mired, and cannot move" in game.refusal("go Tack B")
    assert ConditionKind.objects.get(name="Slowed").boosts == "speed -1"


def test_prefixes_that_worked_before_keep_their_meaning(game):
    game("add Alligator 3 3 3 3", "add Scrap", "power Tack Dashing self: heal 1")
    assert game("attack all scrap") == ["Alligator attacks Scrap."]
    assert game("skip", "use Tack dash")[1] == "Tack uses Dashing."
    game("set Tack sp 2", "rule phone off")
    assert (game.hp("Tack")["S"][0], game.table.campaign.phones_act) == (2, False)


def test_a_hidden_enemy_caught_in_an_area_is_not_named_to_players(game):
    game("add Sentry", "add Lurker 3 3 3 3 hidden", "power Tack Nova all foes: hurt 1s; taunt")
    start = len(game.journal)
    game("use Tack nova")
    told = " ".join(entry.public for entry in game.journal[start:])
    assert told.startswith("Tack uses Nova on Sentry.")
    assert "Lurker" not in told


def test_a_proposal_waits_for_the_gm_unless_the_campaign_plays_it_at_once(game):
    game(*FIGHT)
    assert propose(game, "Tack", "attack", on=["Sentry"]) == ["Tack asks to attack Sentry."]
    assert game("accept") == ["Tack attacks Sentry."]
    game("skip", "rule phone-moves play")
    assert propose(game, "Tack", "next") == ["Quill’s turn."]
    game("rule phone-moves off")
    with pytest.raises(Refused, match="told to the GM"):
        propose(game, "Quill", "next")


def test_a_proposal_lapses_when_it_no_longer_makes_sense(game):
    game(*FIGHT, *(f"power {hero} Dig free, costs ♠, self: heal 1" for hero in ("Tack", "Quill")))
    for hero in ("Tack", "Quill"):
        propose(game, hero, "use", "Dig", cards=["2S"])
    assert game("accept Tack")[-1] == "Quill’s move lapses. 2♠ is not in the pool."
    propose(game, "Tack", "attack", on=["Sentry"])
    assert game("hide Sentry")[-1] == "Tack’s move lapses. Its target is no longer there."
    assert "No such move" in game.refusal("accept")


def test_a_players_move_is_held_to_the_rules(game):
    game(*FIGHT, "attack Tack Sentry", "skip")
    table = game.table
    tack, quill, _, sentry = table.characters
    attack = Move("attack", targets=(sentry,))
    assert moves.obstacle(table, tack, attack) == "Tack’s Major Action is spent."
    assert "on Quill’s own turn" in moves.obstacle(table, quill, attack)
    assert moves.obstacle(table, quill, Move("next")) == "It is not Quill’s turn."


@pytest.mark.parametrize("name", ["Dash", "Pot of Glue"])
def test_a_button_uses_what_it_names_though_a_power_begins_alike(game, name):
    game("power Tack “Dash Attack” self: heal 1", "power Tack “Pot Luck” self: heal 1")
    game("library “Pot of Glue” self: heal 2", "give Tack Pot of Glue")
    table = game.table
    buttons = map(acting.button, options.of(table, table.heroes[0], "use"))
    [button] = [each for each in buttons if each.name == name]
    assert f"Tack uses {name}." in game(button.line)


def test_a_prefix_is_their_own_power_and_a_thing_can_still_be_spelt_out(game):
    game("library “Pot of Glue” self: heal 2", "give Tack Pot of Glue")
    game("power Tack “Pot Luck” self: heal 1")
    assert "Tack uses Pot Luck." in game("use Tack pot")
    assert "Tack uses Pot of Glue." in game("use Tack pot of glue")


def test_a_power_under_way_follows_a_rename(game):
    game(*FIGHT, "power Tack Trip foe: attack; hit: afflict slowed", "use Tack trip")
    slowed = ConditionKind.objects.get(name="Slowed").pk
    game.perform(lambda t: prep.save_condition(t, t.get(ConditionKind, slowed), {"name": "Mired"}))
    assert "Sentry is Mired, from Tack." in game("ok pass", "ok 1s")
