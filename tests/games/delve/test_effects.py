from companion.games.delve.rules import effects
from tests.games.delve.table import after, row, table


def test_an_effect_counts_when_a_card_is_played_for_a_value():
    assert after(table(hand="Slippers"), "walk 1 Slippers").player.hand == ["Torch"]


def test_a_card_can_be_played_for_its_effect_alone():
    game = after(table(hand="Slippers"), "use Slippers")
    assert (game.player.hand, game.player.played, game.position) == (["Torch"], ["Slippers"], 0)


def test_a_sideways_card_has_no_effect():
    assert after(table(hand="Slippers"), "rent Key Slippers").player.hand == []


def test_played_cards_are_not_drawn_again_in_the_same_turn():
    game = table(hand="Slippers")
    game.player.deck = []
    assert after(game, "use Slippers").player.hand == []


def test_the_spyglass_shows_two_rooms_and_reveals_neither():
    game = after(table("Rat Axe Door"), "rent Spyglass Torch", "use Spyglass", "choose 1")
    assert effects.options(game) == [2, 3, 4, 5]
    after(game, "choose 3")
    assert [room.seen_by for room in game.rooms] == [[0], [], [0], [], []]
    assert (row(game), game.pending) == ("Rat Axe Door Pebble Pebble", [])


def test_declining_gives_up_the_rest_of_an_effect():
    assert after(table(), "rent Spyglass Torch", "use Spyglass", "choose").pending == []


def test_a_hidden_monster_can_be_passed():
    game = after(table("Troll!"), "rent Draught Sword", "use Draught", "choose 1", "walk 2 Boots")
    assert (row(game)[:6], game.position) == ("Troll ", 2)


def test_a_monster_can_be_hidden_from_its_own_room():
    game = after(table("Troll!"), "rent Draught Sword", "walk 1 Torch", "use Draught", "choose 1")
    assert after(game, "walk 2 Boots").position == 2


def test_a_hidden_monster_is_revealed_and_surprised_again():
    game = after(table("Ghost!"), "rent Draught Sword", "use Draught", "choose 1", "walk 1 Torch")
    assert (row(game)[:6], game.surprised, len(game.players[1].hand)) == ("Ghost!", True, 6)


def test_a_face_up_monster_does_not_fire_again():
    assert len(after(table("Ghost!"), "walk 1 Torch").players[1].hand) == 5


def test_discarding_is_the_players_choice():
    game = after(table("Spider"), "walk 1 Torch", "choose Sword")
    assert (game.player.hand, game.player.discards) == (["Boots", "Boots", "Sword"], ["Sword"])


def test_a_choice_with_no_options_is_skipped():
    assert after(table("Spider", "Torch"), "walk 1 Torch").pending == []


def test_the_rooms_effect_comes_before_the_cards():
    game = after(table("Spider", "Slippers Sword"), "walk 1 Slippers")
    assert effects.options(game) == ["Sword"]
    assert after(game, "choose Sword").player.hand == ["Torch"]


def test_burning_thins_the_deck_and_spares_the_copy_in_hand():
    game = table(hand="Bowl Boots")
    game.player.discards = ["Boots"]
    after(game, "use Bowl", "choose Boots")
    assert (game.gone, game.player.hand, game.player.discards) == (["Boots"], ["Boots"], [])


def test_shuffled_rooms_are_forgotten_and_face_up_ones_stay():
    game = table("Axe Bats Troll! Idol Pick")
    after(game, "walk 1 Torch", "walk 2 Boots")
    rooms = row(game).split()
    assert rooms[1:3] == ["Bats!", "Troll!"]
    assert rooms[:1] + rooms[3:] != ["Axe", "Idol", "Pick"] == sorted(rooms[:1] + rooms[3:])
    assert not any(room.seen_by or room.in_sight for room in game.rooms if not room.face_up)


def test_a_reward_comes_with_the_removal():
    game = after(table("Bats", "Torch Sword"), "walk 1 Torch", "claim 0 Sword")
    assert game.player.hand == ["Torch", "Torch"]
