import pytest

from tests.support import FIGHT
from tests.web.phones import offers


def test_the_server_checks_a_move_again(game, phone):
    game(*FIGHT, "add Xyzzy 3 3 3 3 hidden", "power Tack Jab foe: attack")
    tack, quill, lurker = phone("Tack"), phone("Quill"), game.who("Xyzzy")
    for player, line, why in (
        (quill, "attack Sentry", "on Quill’s own turn"),
        (quill, "next", "not Quill’s turn"),
        (quill, "use Jab on Sentry", "no power called"),
        (tack, "attack Sentry force", "was not expected"),
        (tack, "attack xy", "No one called xy."),
        (tack, f"attack @{lurker.pk}", "no longer on the table"),
        (tack, "use Jab", "Choose whom"),
        (tack, "go Yard", "no zones"),
    ):
        reply = player.do(line)
        assert (reply.status_code, why in reply.text, "Xyzzy" in reply.text) == (422, True, False)


def test_a_proposal_is_withdrawn_or_declined_and_its_player_told(game, phone):
    game(*FIGHT)
    tack = phone("Tack")
    assert "You have asked to attack Sentry" in tack.do("attack sentry").text
    assert "You have asked" not in tack.do("cancel").text
    tack.do("next")
    game("decline")
    assert 'role="status">The GM declines Tack’s move.' in tack.live()
    assert game.state["turn"] == "Tack"


def test_of_two_players_who_spend_one_card_the_second_is_told(game, phone):
    game(*FIGHT, "rule phone-moves play")
    game(*(f"power {hero} Dig free, costs ♠, self: heal 1" for hero in ("Tack", "Quill")))
    assert phone("Tack").do("use Dig paying 2S").status_code == 200
    assert "2♠ is no longer face-up in the pool" in phone("Quill").do("use Dig paying 2S").text


def test_a_player_cannot_spend_anothers_joker_unless_it_is_offered(game, phone):
    game(*FIGHT, "set Tack jokers 0", "power Tack Dig costs ♥, self: heal 1")
    assert "another hero’s Joker" in phone("Tack").do("use Dig").text
    phone("Quill").do("offer")
    assert phone("Tack").do("use Dig").status_code == 200


def test_a_proposal_lapses_sooner_than_take_a_joker_that_is_not_offered(game, phone):
    game(*FIGHT, "set Tack jokers 0", "power Tack Dig costs ♠, self: heal 1")
    tack, bastion = phone("Tack"), phone("Bastion")
    tack.do("use Dig")
    assert "lapses. That needs another hero’s Joker" in game("spend 2s")[-1]
    bastion.do("offer")
    assert "You have asked" in tack.do("use Dig").text
    bastion.do("withdraw")
    assert "Tack’s move lapses." in tack.live()
    assert game.refusal("accept") == "No such move is waiting."


def test_a_move_can_be_proposed_while_the_gm_settles_a_step(game, phone):
    game(*FIGHT, "attack Tack Sentry", "ok pass")
    assert "You have asked to end the turn" in phone("Tack").do("next").text
    assert game.refusal("accept") == "A step is due first."
    game("ok 1s", "accept")
    assert game.state["turn"] == "Quill"


def test_a_refusal_does_not_tell_a_hidden_enemys_turn_from_a_step(game, phone):
    game(*FIGHT, "rule phone-moves play", "add Scrap hidden", "order Tack Scrap")
    tack = phone("Tack")
    game("check Sentry grit")
    behind_a_step = [tack.do(line).text for line in ("next", "attack Sentry", "use Dash")]
    game("skip", "next")
    assert game.state["turn"] == "Scrap"
    assert [tack.do(line).text for line in ("next", "attack Sentry", "use Dash")] == behind_a_step
    assert set(behind_a_step) == {"The GM is not ready for that. Try again in a moment."}


def test_a_reaction_is_offered_off_turn_at_its_moment(game, phone):
    game(*FIGHT, "power Quill Duck self, when hit: boost armor +2 once")
    quill = phone("Quill")
    assert "Duck" not in offers(quill)
    game("attack Sentry Quill", "ok pass")
    quill.do(offers(quill)["Duck"])
    assert "Quill uses Duck." in game("accept")


def test_view_only_phones_and_those_not_allowed_to_move_are_offered_nothing(game, phone):
    game(*FIGHT)
    tack = phone("Tack")
    assert "End my turn" in tack.live()
    for rule in ("phones-act off", "phone-moves off"):
        game(f"rule {rule}")
        assert "End my turn" not in tack.live()
        assert tack.do("next").status_code == 422
        game("undo")


def test_no_secret_of_zones_powers_effects_or_proposals_reaches_a_player(game, phone):
    game("add Sentry x2 hidden", "add Sentry", "add Xyzzy 9 9 9 9 hidden", "zones Gate, Yard")
    game("fight Tack=as Quill=7d Bastion=4h", "ok", 'power "Sentry 3" Xyzzy-trump foe: attack')
    game("power Xyzzy Hex free, all foes: save agility; boost saves -1 until my turn")
    game("power Tack Nova free, foes in a zone: attack; mark Lit", "clock Xyzzy-doom 4 hidden")
    tack = phone("Tack")
    before = tack.live()
    game("place Xyzzy Gate", 'mark "Sentry 3" xyzzy-plan', "boost Xyzzy armor +1")
    assert tack.live() == before
    assert tack.do("use Nova on Gate").text == "There is nobody in Gate for this."
    tack.do("attack Sentry")
    for line in ("decline", "use Xyzzy hex", "ok pass", "ok all", "use Tack nova on Yard force"):
        seen = tack.everything()
        assert ("xyzzy" in seen.lower(), "Sentry 3" in seen) == (False, False), line
        game(line)
        while game.table.steps and game.state["step"]["kind"] == "trick":
            game("skip")
    while game.table.steps:
        game("ok")
        assert "xyzzy" not in tack.everything().lower()


def test_players_are_given_their_own_numbering_once(game, phone):
    game("add Sentry hidden", "add Sentry x2", "fight Tack=as", "ok", "reveal Sentry")
    tack = phone("Tack")
    assert tack.do("attack sen").text == "“sen” could be Sentry 1, Sentry 2 or Sentry 3."
    game("attack all sentry Tack")
    assert game.journal[-1].public == "Sentry ×3 attack Tack."


def test_a_draw_does_not_name_an_enemys_secret_effect(game, phone):
    game(*FIGHT, "add Imp 1 1 1 1 hidden", "power Imp Xyzzy free, ally: boost incoming lower")
    game("use Imp xyzzy on Sentry", "attack Tack Sentry")
    seen = phone("Tack").everything()
    assert ("The enemy: Lower Hand" in seen, "Xyzzy" in seen) == (True, False)


def test_players_see_what_they_have_put_on_a_crowd(game, phone):
    game(*FIGHT, "add Scrap x3", "power Tack Jeer 2 foes: taunt until my turn")
    game("use Tack jeer on Scrap 1,Scrap 3", "mark Scrap 2 xyzzy")
    seen = phone("Tack").live()
    assert ("1, 3: Jeer" in seen, "xyzzy" in seen) == (True, False)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("zones Cellar, Pit", "The zones have changed."),
        ("rule phone-moves off", "At this table, moves are told to the GM."),
        ("rule phones-act off", "At this table, moves are told to the GM."),
    ],
)
def test_a_proposal_lapses_with_its_zones_or_its_setting(game, phone, line, why):
    game(*FIGHT, "zones Gate, Yard")
    phone("Tack").do("go Yard")
    assert game(line)[-1] == f"Tack’s move lapses. {why}"


def test_an_unfolding_hero_is_offered_payment_and_no_action(game, phone):
    game(*FIGHT, "afflict Quill stacked", "award 3s 4s", "hurt Quill 9s 9d 9c 9h", "next")
    game("ok", "skip")
    quill = phone("Quill")
    assert list(offers(quill)) == ["Pay off Stacked"]
    quill.do(offers(quill)["Pay off Stacked"])
    assert "Quill breaks free of Stacked" in game("accept")[0]


def test_a_phone_offers_no_zone_until_its_own_step_is_answered(game, phone):
    game(*FIGHT, "zones Gate, Yard", "next")
    quill = phone("Quill")
    assert "Go to Yard" not in quill.live()
    assert "Go to Yard" in quill.do("ok").text
