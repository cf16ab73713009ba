"""Moving, checking rooms and paying."""

import pytest

from companion.errors import Refused
from companion.games.delve.rules import saves
from companion.games.delve.rules.moves import play
from tests.games.delve.table import after, move, row, table


@pytest.mark.parametrize(
    ("rooms", "moves", "reason"),
    [
        ("", ["walk 3 Boots"], "Room 3 takes 3 movement, and the cards you picked give 2"),
        ("", ["walk 1"], "Pick cards from your hand first"),
        ("", ["walk 6 Boots Boots Torch"], "numbered 1 to 5"),
        ("", ["walk 1 Axe"], "do not hold"),
        ("", ["walk 2 Torch Torch"], "do not hold"),
        ("", ["walk 2 Boots", "walk 1 Boots"], "only go forward"),
        ("", ["walk 2 Boots", "walk 2 Boots"], "only go forward"),
        ("", ["walk 1 Boots", "walk 3 Torch"], "takes 2 movement"),  # the spare step was lost
        ("Rat!", ["walk 2 Boots"], "Rat in room 1 bars the way"),
        ("Rat!", ["walk 1 Torch", "walk 2 Boots"], "defeat or hide it"),
        ("Rat", ["walk 1 Torch", "end", "walk 2 Boots"], "Rat in room 1 bars the way"),
        ("Rat Troll!", ["walk 1 Torch", "walk 2 Boots", "walk 3 Boots"], "Troll in room 2 bars"),
        ("Goblin", ["walk 1 Torch", "walk 2 Boots"], "Goblin in room 1 bars"),
        ("Door!", ["walk 2 Boots"], "Door in room 1 is Impassable"),
        ("Door", ["walk 1 Torch", "walk 2 Boots"], "Door in room 1 is Impassable"),
        ("", ["claim 0 Torch"], "Go to a room first"),
        ("", ["walk 1 Torch", "claim 1 Boots"], "cannot be removed that way"),
        ("", ["walk 1 Torch", "claim 0 Boots", "claim 0 Boots"], "nothing here"),
        ("Idol", ["walk 1 Torch", "claim 0 Boots Sword"], "This item takes 3 energy.*give 2"),
        ("Troll", ["walk 1 Torch", "claim 0 Sword Sword"], "Troll takes 6 strength.*give 4"),
        (
            "Rat Rat",
            ["walk 1 Boots", "claim 0 Sword Sword", "walk 2 Boots", "claim 0 Torch"],
            "give 1",
        ),
        ("Chest", ["walk 1 Torch", "claim 0 Sword Sword Boots Boots"], "Chest is locked"),
        ("Altar", ["walk 1 Torch", "claim 0 Boots Boots"], "exactly 1"),
        ("", ["walk 1 Torch", "rent Key Boots"], "before you enter"),
        ("", ["rent Key Torch", "rent Key Boots"], "already rented"),
        ("", ["rent Axe Torch"], "no such tool"),
        ("", ["rent Key"], "takes 1 energy"),
        ("", ["rent Key Torch", "rent Spyglass Key"], "rented tool"),
        ("Altar", ["rent Key Torch", "walk 1 Boots", "claim 0 Key"], "rented tool"),
        (
            "Chest Chest",
            ["rent Key Sword", "walk 1 Boots", "claim 0 Key", "walk 2 Boots", "claim 0 Key"],
            "do not hold",
        ),
        ("Rat", ["rent Draught Torch", "use Draught"], "no face-up monster"),
        ("Door!", ["rent Draught Torch", "use Draught"], "no face-up monster"),
        ("", ["use Torch"], "no effect"),
        ("", ["use"], "Pick one card"),
        ("", ["choose 1"], "nothing to choose"),
        ("Spider", ["walk 1 Torch", "end"], "Choose a card to discard"),
        ("Spider", ["walk 1 Torch", "choose"], "not one of the choices"),
        ("Spider", ["walk 1 Torch", "choose Torch"], "not one of the choices"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(rooms, moves, reason):
    game = after(table(rooms), *moves[:-1])
    before = saves.dump(game)
    with pytest.raises(Refused, match=reason):
        after(game, moves[-1])
    assert saves.dump(game) == before


def test_only_the_player_whose_turn_it_is_moves():
    with pytest.raises(Refused, match="not your turn"):
        play(table(), 1, move("end"))


def test_movement_adds_up_and_passed_rooms_are_not_looked_at():
    game = after(table("Rat Door Axe"), "walk 3 Boots Torch")
    assert game.position == 3
    assert row(game) == "Rat Door Axe Pebble Pebble"
    assert [room.seen_by for room in game.rooms] == [[], [], [0], [], []]


def test_an_item_goes_into_the_hand_and_is_usable_at_once():
    game = after(table("Axe Troll"), "walk 1 Torch", "claim 0 Boots Sword")
    assert game.player.hand == ["Boots", "Sword", "Axe"]
    after(game, "walk 2 Boots", "claim 0 Axe Sword")
    assert game.player.trophies == ["Troll"]


def test_an_item_that_is_left_stays_face_down():
    assert row(after(table("Axe"), "walk 1 Torch", "end")).startswith("Axe ")


def test_a_surprised_monster_can_be_passed_and_stays_face_up():
    game = after(table("Troll"), "walk 1 Torch", "walk 3 Boots")
    assert (game.position, row(game)[:6], game.surprised) == (3, "Troll!", False)


def test_a_defeated_monster_opens_the_way():
    game = after(table("Rat!"), "walk 1 Torch", "claim 0 Sword", "walk 3 Boots")
    assert (game.position, game.player.trophies) == (3, ["Rat"])


def test_without_a_trophy_mark_a_removed_card_leaves_the_game():
    game = after(table("Goblin"), "walk 1 Boots", "claim 0 Sword Torch")
    assert (game.gone, game.player.trophies) == (["Goblin"], [])


def test_an_obstacle_is_turned_up_and_bars_the_way_only_if_impassable():
    game = after(table("Chest"), "walk 1 Torch", "end", "walk 2 Boots")
    assert (row(game)[:6], game.position) == ("Chest!", 2)


@pytest.mark.parametrize(
    ("room", "claim"),
    [
        ("Door", "claim 0 Pick"),
        ("Door", "claim 1 Sword Sword"),
        ("Chasm", "claim 0 Boots Boots"),
        ("Altar", "claim 1 Boots Sword Pick"),
        ("Sabre", "claim 0 Pick"),
    ],
)
def test_each_way_through(room, claim):
    game = after(table(room, "Torch Boots Boots Sword Sword Pick"), "walk 1 Torch", claim)
    assert row(game).startswith("- ")
    assert game.player.played == ["Torch", *claim.split()[2:]]


def test_a_sacrificed_card_leaves_the_game():
    game = after(table("Altar"), "walk 1 Torch", "claim 0 Boots")
    assert (game.gone, game.player.played) == (["Boots", "Altar"], ["Torch"])


def test_a_rented_key_opens_a_lock_and_never_joins_the_deck():
    game = after(table("Chest"), "rent Key Sword", "walk 1 Torch", "claim 0 Key")
    assert game.player.trophies == ["Chest"]
    assert "Key" not in game.player.owned + game.tools


def test_tools_last_for_one_turn():
    game = after(table(), "rent Key Sword", "end")
    assert game.tools == []
    assert after(game, "rent Key Sword").tools == ["Key"]


def test_an_emptied_room_keeps_its_place_until_the_rooms_slide():
    game = after(
        table("Rat Pebble Axe Door Idol", dungeon="Pick Bowl"), "walk 2 Boots", "claim 0 Torch"
    )
    assert row(game) == "Rat - Axe Door Idol"
    after(game, "end")
    assert row(game) == "Rat Axe Door Idol Bowl"
    assert game.log[-1].text == "The rooms slid up (emptied: 2)."
    assert [room.new for room in game.rooms] == [False] * 4 + [True]


def test_a_turn_ends_by_discarding_everything_and_drawing_five():
    game = after(table(), "walk 1 Torch", "end")
    player = game.players[0]
    assert sorted(player.discards) == ["Boots", "Boots", "Sword", "Sword", "Torch"]
    assert (player.hand, player.played, len(player.deck)) == (["Torch"] * 5, [], 1)
    assert (game.seat, game.position) == (1, 0)


def test_discards_are_reshuffled_only_when_the_deck_runs_out():
    game = table()
    game.player.deck = ["Axe", "Idol"]
    player = after(game, "end").players[0]
    assert player.hand[:2] == ["Idol", "Axe"]
    assert (len(player.hand), len(player.deck), player.discards) == (5, 2, [])
