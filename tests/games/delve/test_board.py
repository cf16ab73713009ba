"""Playing through HTTP."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.delve.models import Match
from companion.games.delve.rules import saves
from tests.games.delve.matches import fresh, press, saved, url
from tests.games.delve.table import after, table

pytestmark = pytest.mark.django_db


def test_every_move_is_saved(client):
    match = saved(table("Rat"))
    assert "Rat is surprised" in press(client, match, "walk:1", "Torch").text
    press(client, match, "claim:0", "Sword")
    assert fresh(match).game.player.trophies == ["Rat"]
    assert "Defeated Rat with Sword, for 1 gold." in client.get(url(match)).text


def test_a_refused_move_says_why_in_place(client):
    match = saved(table())
    response = press(client, match, "walk:3", "Boots")
    assert (response.status_code, response["HX-Retarget"]) == (422, "#refusal")
    assert "Room 3 takes 3 movement" in response.text
    assert fresh(match).version == 1


def test_a_repeated_request_acts_once(client):
    match = saved(table(), "laptop")
    press(client, match, "end", version=1)
    press(client, match, "uncover")
    assert "had moved on" in press(client, match, "end", version=1).text
    assert fresh(match).game.turn == 2


def test_looking_changes_nothing(client):
    match = saved(table(seat=1))
    assert client.get(url(match, "act/?do=computer-move&version=1")).status_code == 405
    assert client.get(url(match, "follow/?version=1")).status_code == 204
    assert 'data-version="1"' in client.get(url(match, "follow/?version=0")).text
    assert fresh(match).state == match.state


def test_moves_that_revealed_nothing_can_be_taken_back(client):
    match = saved(table("Rat!"))
    for do, card in [("rent:Key", "Boots"), ("walk:1", "Torch"), ("claim:0", "Sword")]:
        assert "Take back" in press(client, match, do, card).text
    for _ in range(3):
        response = press(client, match, "take-back")
    assert "Take back" not in response.text
    game = fresh(match).game
    assert (game.players, game.rooms, game.tools) == (match.game.players, match.game.rooms, [])


@pytest.mark.parametrize(
    "presses",
    [
        [("walk:1", "Torch")],
        [("use:Slippers",)],
        [("rent:Spyglass", "Torch"), ("use:Spyglass",), ("choose-room:2",)],
        [("end",)],
        [("concede",)],
    ],
)
def test_a_move_that_revealed_something_cannot(client, presses):
    match = saved(table(hand="Boots Torch Slippers"))
    for pressed in [("rent:Key", "Boots"), *presses]:
        assert press(client, match, *pressed).status_code == 200
    assert "revealed nothing" in press(client, match, "take-back").text


def test_the_computer_shows_its_turn_move_by_move(client):
    match = saved(table("Rat!", seat=1), "hard")
    assert "not your turn" in press(client, match, "end").text
    assert "Bo is delving" in press(client, match, "computer-move").text
    assert fresh(match).game.moves == 1
    assert "End turn" in press(client, match, "computer-turn").text
    assert fresh(match).game.players[1].trophies == ["Rat"]
    assert press(client, match, "computer-move").status_code == 422


def test_a_page_holds_no_secret(client):
    game = table("Idol Troll Door Chest Sabre", dungeon="King Ghost")
    game.players[1].hand, game.players[1].deck = ["Axe"], ["Bowl"]
    game.rooms[1].seen_by = [1]
    page = press(client, saved(game, memory_aid=True), "walk:1", "Torch").text
    secrets = ["Idol", "Troll", "Door", "Chest", "Sabre", "King", "Ghost", "Axe", "Bowl"]
    assert [name for name in secrets if name in page] == ["Idol"]


@pytest.mark.parametrize("aid", [True, False])
def test_a_room_seen_earlier_is_shown_only_with_the_memory_aid(client, aid):
    match = saved(after(table("Idol"), "walk 1 Torch", "end", "end"), memory_aid=aid)
    assert ("Idol" in client.get(url(match)).text) == aid


def test_the_hand_over_screen_holds_neither_hand(client):
    game = table("Idol")
    game.players[1].hand = ["Axe"]
    match = saved(after(game, "walk 1 Torch", "claim 0 Boots Boots Sword"), "laptop")
    page = press(client, match, "end").text
    assert "Over to Bo" in page
    assert not any(secret in page for secret in ("Axe", "Idol", 'name="card"'))
    assert press(client, match, "end").status_code == 422
    assert "Axe" in press(client, match, "uncover").text


def test_the_score_sheet_and_one_rematch(client):
    match = saved(after(table("King"), "walk 1 Torch"), memory_aid=True)
    assert client.post(url(match, "rematch/")).status_code == 409
    assert "Ada won" in press(client, match, "claim:0", "Sword", "Sword").text
    assert fresh(match).summary == "Ada won, 5 to 0"
    first, second = (client.post(url(match, "rematch/")).url for _ in range(2))
    again = fresh(match).rematch
    assert first == second == url(again)
    assert (again.names, again.memory_aid, again.game.turn) == (["Ada", "Bo"], True, 1)


def test_conceding(client):
    assert "Bo won" in press(client, saved(table(seat=1)), "concede").text


VERBS = "walk claim rent use choose-room choose-card decline take-back uncover invite-again"
TARGETS = st.sampled_from(["1", "0", "-1", "²", "9" * 5000, "Key", "Torch", "\0"]) | st.text()


@settings(max_examples=60)
@given(st.sampled_from(VERBS.split()) | st.text(), TARGETS, st.lists(TARGETS, max_size=3))
def test_no_form_value_is_a_server_error(client, verb, target, cards):
    response = press(client, saved(table()), f"{verb}:{target}", *cards)
    assert response.status_code in (200, 422)


def test_a_game_saved_by_the_first_release_opens_and_plays_on(client):
    """Never regenerate this file: it stands for the games on people's laptops."""
    state = json.loads((Path(__file__).parent / "save-format-1.json").read_text(encoding="utf-8"))
    match = Match.objects.create(owner="gm", mode="hard", names=["A", "B"], state=state, version=1)
    assert "Choose a card to discard" in client.get(url(match)).text
    for pressed in [("choose-card:Sword",), ("end",), ("computer-turn",)]:
        assert press(client, match, *pressed).status_code == 200
    assert fresh(match).game.turn == 5


def test_a_game_from_a_newer_release_is_explained(client):
    match = saved(table())
    Match.objects.update(state={"format": saves.FORMAT + 1})
    assert "newer Companion" in client.get(url(match)).text


def test_a_shared_screen_is_covered_unless_its_player_has_just_pressed(client):
    match = saved(table(hand="Axe Torch"), "laptop")
    assert "Axe" in press(client, match, "uncover").text
    for response in (
        client.get(url(match)),
        client.get(url(match, "follow/?version=0")),
        press(client, match, "end", version=1),  # from a tab left open since an earlier turn
        press(client, match, "cover"),
    ):
        assert "Over to Ada" in response.text
        assert "Axe" not in response.text


def test_covering_the_screen_costs_no_take_back(client):
    match = saved(table(), "laptop")
    for pressed in [("rent:Key", "Torch"), ("cover",), ("uncover",), ("take-back",)]:
        assert press(client, match, *pressed).status_code == 200
    assert press(client, saved(table()), "cover").status_code == 422


def test_a_game_lists_the_cards_that_it_was_dealt(client):
    page = client.get(url(saved(table()), "cards/")).text
    assert "Pebble" in page
    assert "Hollow King" not in page


@pytest.mark.parametrize(("mode", "told"), [("laptop", False), ("easy", True)])
def test_a_shared_screen_never_prints_a_face_down_items_cost(client, mode, told):
    refusals = set()
    for item, cards in (("Idol", []), ("Idol", ["Key"]), ("Sabre", ["Boots"]), ("Axe", ["Boots"])):
        match = saved(after(table(item), "rent Key Sword", "walk 1 Torch"), mode)
        refusals.add(press(client, match, "claim:0", *cards).text)
    assert len(refusals) == (4 if told else 1)


def test_end_turn_does_not_light_up_for_a_hidden_item_that_costs_too_much(client):
    for item in ("Pebble", "Idol"):
        match = saved(table(item, hand="Torch Sword"), "laptop")
        assert 'id="end-turn" class="btn"' in press(client, match, "walk:1", "Torch").text
