import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from companion.commands.dispatch import turn_mark
from companion.models import JournalEntry
from companion.store import undo, versions
from tests.routes import furnish
from tests.support import FIGHT

HTMX = {"HX-Request": "true"}


def test_a_command_answers_with_the_table(game, do):
    response = do("hurt ta 1.5d")
    assert response.status_code == 200
    assert "Undo: Tack takes 1½ ♦" in response.text


def test_a_refusal_is_one_plain_sentence(do):
    response = do("hurt Tak 1s")
    assert (response.status_code, response.text) == (422, "No one called Tak. Tack?")
    assert response["Content-Type"].startswith("text/plain")


def test_a_forms_fields_make_up_one_command(game, do):
    names = [f"@{game.who('Tack').pk}", f",@{game.who('Quill').pk}"]
    do(["hurt", *names, "1H"], spades="1,5", diamonds="", clubs=" ½ ", hearts="")
    assert game.hp("Quill") == {"S": [1.5, 3], "D": [5, 5], "C": [2.5, 3], "H": [2, 3]}
    assert game.hp("Tack")["S"] == [3.5, 5]


def test_a_poll_is_empty_until_something_changes_and_never_writes(game, client):
    seen = {"version": versions.current(game.pk)}
    assert client.get(game.url("live/"), seen).status_code == 204
    game("award 7h")
    with CaptureQueriesContext(connection) as queries:
        assert "7 of hearts" in client.get(game.url("live/"), seen).text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_double_click_ends_one_turn_and_leaves_one_scar(game, do):
    game(*FIGHT, "hurt Quill 9s 9d 9c 9h")
    for line in ("next", "next", "ok", "ok"):
        assert do(line, once=line).status_code == 200
    assert game.state["step"] == {"kind": "call", "who": "Quill"}
    assert game.state["characters"]["Quill"]["scars"] == {"7D": "minor"}


def test_a_step_a_turn_or_an_undo_that_has_passed_is_turned_away(game, do):
    game(*FIGHT)
    turn, action = turn_mark(game.table), undo.next_entry(game.pk, False).pk
    game("next")
    step = game.table.steps[0].pk
    game("ok 3s")
    assert do("next", turn=turn).text == "That turn has already ended."
    game("next")
    assert do("ok", step=step).text == "That step has passed. Now it is: Bastion’s Call It."
    assert "The table has moved on" in do("undo", action=action).text
    assert game.state["step"] == {"kind": "call", "who": "Bastion"}


def test_two_tabs_that_hit_different_enemies_both_count(game, do):
    game("add Sentry x2")
    do("hurt Sentry 1 1s", once="first-tab")
    do("hurt Sentry 2 1s", once="second-tab")
    assert game.hp("Sentry 1")["S"] == game.hp("Sentry 2")["S"] == [1, 2]


def test_an_ally_is_improvised_in_one_form(game, client):
    form = {"name": 'Old "Tom"', "spades": "2", "diamonds": "0", "clubs": "1½", "hearts": "1"}
    more = {"copies": 2, "ally": "on", "saves": 3}
    assert client.post(game.url("improvise/"), form | more, headers=HTMX).status_code == 200
    tom = game.who('Old "Tom" 2')
    assert (tom.kind, tom.conviction, game.hp(tom.name)["C"]) == ("ally", 3, [1.5, 1.5])
    refused = client.post(game.url("improvise/"), form | {"clubs": "x"}, headers=HTMX)
    assert refused.text.startswith("♣ Clubs: “x” is not an amount")


def test_the_screen_offers_the_best_hand_and_the_powers_that_can_be_paid(game, client):
    furnish(game)
    page = client.get(game.url()).text
    assert '2S 2H" data-key="p"' in page
    assert "Lunge" in page and "The pool cannot pay." not in page
    game("spend 2s", "set Tack jokers 0", "set Quill jokers 0", "set Bastion jokers 0")
    page = client.get(game.url()).text
    assert "which the pool lacks" in page
    assert "The pool cannot pay." in page


@pytest.mark.parametrize("path", ["", "live/", "do/"])
def test_queries_do_not_grow_with_the_table_or_the_campaigns_age(game, client, path):
    def queries():
        game("check Tack grit vs 2c", "ok 5h")
        with CaptureQueriesContext(connection) as captured:
            if path == "do/":
                client.post(game.url(path), {"line": "hurt Tack ½s"}, headers=HTMX)
            else:
                client.get(game.url(path))
        return len(captured)

    furnish(game)
    few = queries()
    game("add Sentry x25", "afflict enemies slowed by Tack", *["session start"] * 10)
    JournalEntry.objects.bulk_create(
        JournalEntry(campaign_id=game.pk, text="x") for _ in range(3000)
    )
    assert queries() <= few < 34  # A recent moment takes one more.


def test_paying_with_nothing_ticked_spends_nothing(game, client, do):
    game("award 2h 2s", "afflict Tack slowed")
    panel = client.get(game.url(f"panel/pay/{game.table.conditions(game.who('Tack'))[0].pk}/"))
    assert 'name="ticked"' in panel.text
    assert do("pay Tack slowed", ticked="").text.startswith("Nothing is ticked")
    assert game.state["pool"] == ["2H", "2S"]
    assert do(["pay Tack slowed", "2H", "2S"], ticked="").status_code == 200


def test_a_fight_can_start_during_an_unfolding(game, do):
    game("target Tack ks", "target Quill 7d", "target Bastion 4h", "hurt Quill 9s 9d 9c 9h", "skip")
    assert 'data-do="fight"' in do("add Sentry").text
    game("fight Sentry=2c", "skip")
    assert 'data-do="fight"' not in do("note On.").text


def test_many_target_cards_are_skipped_in_one_move(game, do):
    game("rule real-cards on", "add G 9 9 9 9 x10")
    assert 'data-do="skip all">Skip all 13<' in do("fight").text
    assert "Skip all" not in do("skip all").text


def test_medicine_is_ruled_on_for_one_helper_or_for_the_attempt(game, do):
    game(*FIGHT, "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3s")
    page = do("next").text
    assert "Settle the whole attempt" in page
    assert 'data-do="ok pass one"' in page
    assert "Bastion’s Medicine for Quill" in do("ok pass one").text


@pytest.mark.parametrize("typed", ["25", "-1", "x", ""])
def test_the_odds_page_says_what_a_modifier_can_be(game, client, typed):
    assert "from 0 to 19" in client.get(game.url("rules/odds/"), {"modifier": typed}).text


def test_the_group_attack_dialog_opens_though_the_group_has_just_fallen(game, client):
    game(*FIGHT, "defeat Sentry")
    url = game.url(f"panel/attack/{game.who('Sentry').pk}/?group")
    assert "Sentry attacks" in client.get(url).text


def test_the_group_attack_leaves_out_a_copy_who_reaches_nobody(game, client):
    game("add Scrap x3", "zones Gate, Yard", "place Scrap 1,Scrap 3 Gate")
    game(*(f"set Scrap {number} reach close" for number in (1, 2, 3)))
    near = [game.who(name).pk for name in ("Scrap 1", "Scrap 3")]
    dialog = client.get(game.url(f"panel/attack/{near[0]}/?group")).text
    assert f'value="attack @{near[0]},@{near[1]}"' in dialog
