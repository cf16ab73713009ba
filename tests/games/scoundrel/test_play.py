import re

import pytest

from companion import STATIC
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.review import review
from companion.games.scoundrel.rules import Variant
from companion.games.scoundrel.solver import solve
from companion.games.scoundrel.views import play
from companion.games.scoundrel.views import review as review_views
from tests.games.scoundrel.notation import AMBUSH, LOSS, UNWINNABLE, WINNABLE, game
from tests.web.test_old_browsers import TOO_NEW


def test_every_move_is_saved(start, act, client):
    saved = start()
    assert "You fought the 7♣ with your 9♦ and lost no HP." in act(saved, "9D 7C").text
    assert (saved.moves, saved.assisted) == ("9D 7C", False)
    assert "Slays up to 6" in client.get(saved.get_absolute_url()).text


def test_a_win_is_scored_and_stands(start, act):
    saved, line = start(), " ".join(map(str, solve(game(WINNABLE)).line))
    page = act(saved, line)
    assert ("You got out alive" in page.text, page.context["records"][0].streak) == (True, 1)
    assert (saved.result, saved.score) == ("won", game(WINNABLE, line).score)
    assert "A win stands" in act(saved, "undo").text
    assert (saved.result, saved.assisted) == ("won", False)


def test_the_page_never_gives_away_the_order(start, act):
    def blind(saved):
        html = act(saved, "flee coach").text.replace(f"/{saved.pk}/", "/")
        return re.sub(r'value="\w{64}"', "", html)

    cards = WINNABLE.split()
    assert blind(start()) == blind(start(cards=" ".join(cards[:8] + cards[:7:-1])))


def test_weighing_a_fight_does_not_forbid_fleeing(start, act, client):
    saved = start()
    client.get(saved.get_absolute_url())
    assert "You have no weapon." in act(saved, "7C").context["refusal"]
    act(saved, "7C! undo flee")
    assert saved.moves == "flee"


@pytest.mark.parametrize("button", ["7C!", "undo", "give-up", "coach"])
def test_a_repeated_or_stale_request_changes_nothing(start, act, button):
    saved = start()
    act(saved, "9D 2S")
    seen = saved.version
    act(saved, button)
    after = SavedGame.objects.values().get()
    response = act(saved, button, version=seen)
    assert (response.status_code, "had moved on" in response.text) == (422, True)
    assert SavedGame.objects.values().get() == after


@pytest.mark.parametrize(
    "value", ["", "!", "KS", "9D!", "\0", "<script>", "²", "9" * 5000], ids=range(8)
)
@pytest.mark.parametrize("field", ["do", "version"])
def test_nonsense_is_refused(start, act, field, value):
    saved = start()
    response = act(saved, "9D", **{field: value})
    assert (response.status_code, saved.moves, saved.version) == (422, "", 0)
    assert "<script>" not in response.text


def test_it_plays_without_htmx_and_not_by_get(start, client):
    url = start().get_absolute_url()
    assert client.get(f"{url}act/", {"do": "9D", "version": 0}).status_code == 405
    assert "You equipped" in client.post(f"{url}act/", {"do": "9D", "version": 0}, follow=True).text
    assert "had moved on" in client.post(f"{url}act/", {"do": "9D", "version": 0}, follow=True).text


def test_its_script_is_old_enough_for_an_old_phone():
    assert not re.search(TOO_NEW["js"], (STATIC / "scoundrel/controls.js").read_text("utf-8"))


def test_undo_takes_back_a_lethal_blow_at_a_price(start, act):
    saved = start()
    assert "no move to undo" in act(saved, "undo").text
    act(saved, LOSS)
    assert (saved.result, saved.score, saved.assisted) == ("lost", -7 - (208 - 34), False)
    act(saved, "undo")
    assert (saved.result, saved.score, saved.assisted) == ("unfinished", None, True)
    assert saved.moves == LOSS.removesuffix(" QS!")


def test_giving_up_ends_the_game_and_can_be_undone(start, act):
    saved = start()
    act(saved, "9D give-up")
    assert (saved.result, saved.score) == ("gave up", 20 - 208)
    assert {act(saved, button).status_code for button in ("7C", "coach", "give-up")} == {422}
    act(saved, "undo")
    assert (saved.result, saved.moves) == ("unfinished", "9D")


def test_a_hint_marks_the_game_and_lasts_until_the_next_move(start, act, client):
    saved = start()
    hint = act(saved, "coach").context
    assert (saved.assisted, saved.moves) == (True, "")
    assert hint["reason"] in client.get(saved.get_absolute_url()).text
    assert "reason" not in act(saved, str(hint["advised"])).context


def test_the_solver_answers_yes_no_or_dont_know(start, act, monkeypatch):
    saved = start()
    assert "<strong>Yes." in act(saved, "solver").text
    assert saved.assisted
    assert "<strong>No." in act(start(cards=UNWINNABLE), "solver").text
    monkeypatch.setattr(play, "REQUEST_BUDGET", 1)
    assert "<strong>Don't know." in act(saved, "solver").text


def test_a_replay_is_a_new_game_on_the_same_deal(start, act, client):
    saved = start(number="5", variant="original")
    act(saved, "flee coach give-up")
    client.post(f"{saved.get_absolute_url()}replay/")
    again = SavedGame.objects.exclude(pk=saved.pk).get()
    assert (again.cards, again.number, again.variant) == (saved.cards, 5, "original")
    assert (again.moves, again.assisted) == ("", False)


def test_there_is_no_review_before_the_game_is_lost(start, client):
    saved = start()
    url = saved.get_absolute_url()
    assert client.get(f"{url}review/").url == url
    assert client.get(f"{url}review/summary/").status_code == 204
    assert client.post(f"{url}review/play-on/", {"version": saved.version}).status_code == 409


def test_playing_on_from_the_last_chance_leaves_the_loss_on_record(start, act, client):
    saved = start()
    act(saved, LOSS)
    url, found = saved.get_absolute_url(), review(saved.positions())
    assert f"last chance was move {found.turn + 1}<" in client.get(f"{url}review/summary/").text
    assert "Out alive" in client.get(f"{url}review/?step=999").text
    assert f"Move {found.turn + 1}:" in client.get(f"{url}review/?step=x").text

    for _ in range(2):
        client.post(f"{url}review/play-on/", {"version": saved.version, "step": 2, "nonce": "n"})
    second = SavedGame.objects.exclude(pk=saved.pk).get()
    assert second.assisted
    act(second, " ".join(map(str, found.line[2:])))
    assert (second.result, SavedGame.objects.get(pk=saved.pk).result) == ("won", "lost")


@pytest.mark.parametrize("way_back", ["play on", "undo"])
def test_the_winning_move_stays_in_sight_where_the_coach_went_wrong(start, act, client, way_back):
    saved = start(cards=AMBUSH)
    assert str(act(saved, "coach").context["advised"]) == "flee"
    act(saved, "flee AS! AC!")
    first, second, *_ = review(saved.positions()).line
    if way_back == "undo":
        act(saved, "undo undo undo")
    else:
        client.post(f"{saved.get_absolute_url()}review/play-on/", {"version": saved.version})
        saved = SavedGame.objects.exclude(pk=saved.pk).get()
    for page in (client.get(saved.get_absolute_url()), act(saved, "coach")):
        assert page.context["advised"] == first
        assert "With every card known, this wins" in page.text
    assert "advised" not in act(saved, str(first)).context
    assert act(saved, "coach").context["advised"] == second
    assert "With every card known" not in act(saved, "undo flee coach").text


@pytest.mark.parametrize(
    ("variant", "limit"), [("standard", 4), ("original", 5), ("strongest", 10)]
)
def test_how_to_play_gives_this_games_rule(start, client, variant, limit):
    page = client.get(start(number="1", variant=variant).get_absolute_url()).text
    assert f"{Variant(variant).rule}: after a Jack and then a 5, {limit} or lower." in page
    assert ("work downwards" in page) == (variant != "strongest")


@pytest.mark.parametrize(
    ("cards", "budget", "told"),
    [
        (UNWINNABLE, 12_000, "could not be won"),
        (WINNABLE, 12_000, "You could still have won"),
        (WINNABLE, 2, "Don't know"),
    ],
    ids=["hopeless", "too soon", "no budget"],
)
def test_the_review_of_a_game_given_up(start, act, client, monkeypatch, cards, budget, told):
    monkeypatch.setattr(review_views, "_remembered", lambda positions: review(positions, budget))
    saved = start(cards=cards)
    act(saved, "give-up")
    assert told in client.get(f"{saved.get_absolute_url()}review/summary/").text
