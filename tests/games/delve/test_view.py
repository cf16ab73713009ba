"""What a seat may know, and the computer that plays from it."""

from copy import copy, deepcopy
from itertools import combinations
from random import Random

import pytest

from companion.games.delve.computer import LEVELS, next_move
from companion.games.delve.rules.cards import Pay
from companion.games.delve.rules.dungeons import DUNGEONS, cards_of
from companion.games.delve.rules.ending import winner
from companion.games.delve.rules.game import new_game
from companion.games.delve.rules.legal import in_order, legal_moves, payments
from companion.games.delve.rules.moves import play
from companion.games.delve.rules.view import log_of, view_of
from tests.games.delve.table import CARDS, after, move, table


def known(game, seat, memory=False):
    return [room.card.name for room in view_of(game, seat, memory).rooms if room.card]


def test_a_checked_item_is_seen_by_one_player_for_one_turn():
    game = after(table("Axe Rat"), "walk 1 Torch", "walk 2 Boots")
    assert (known(game, 0), known(game, 1, memory=True)) == (["Axe", "Rat"], ["Rat"])
    assert known(after(game, "end", "end"), 0) == ["Rat"]


def test_the_memory_aid_follows_a_room_as_it_slides():
    game = after(table("Pebble Axe"), "walk 1 Torch", "claim 0 Sword", "walk 2 Boots", "end")
    room = view_of(game, 0, memory=True).rooms[0]
    assert (room.card.name, room.remembered) == ("Axe", True)


def test_the_log_names_a_taken_item_to_its_taker_alone():
    game = after(table("Axe"), "walk 1 Torch", "claim 0 Boots Boots")
    assert log_of(game, 0)[-1].text == "took Axe with Boots ×2."
    assert "Axe" not in repr(log_of(game, 1) + log_of(game, None))


def with_secrets_shuffled(game, seat, random):
    """The same game to this seat, with all that it may not know dealt anew."""
    other = copy(game)
    other.players, other.rooms = deepcopy(game.players), deepcopy(game.rooms)
    rival = other.players[1 - seat]
    unseen = [room for room in other.rooms if room.card and seat not in room.seen_by]
    pool = rival.hand + rival.deck + game.dungeon + game.buried + [room.card for room in unseen]
    random.shuffle(pool)
    random.shuffle(other.players[seat].deck)
    for room in unseen:
        room.card = pool.pop()
    piles = (rival.hand, rival.deck, game.dungeon, game.buried)
    rival.hand, rival.deck, other.dungeon, other.buried = ([pool.pop() for _ in p] for p in piles)
    return other


@pytest.mark.parametrize("dungeon", DUNGEONS)
def test_a_view_does_not_depend_on_any_secret(dungeon):
    for seed in range(2):
        game, random = new_game(cards_of(dungeon), seed), Random(seed)
        while not game.ending:
            for seat in (0, 1):
                other = with_secrets_shuffled(game, seat, random)
                assert view_of(other, seat, memory=True) == view_of(game, seat, memory=True)
            play(game, game.seat, random.choice(list(legal_moves(view_of(game, game.seat)))))


@pytest.mark.parametrize("pay", Pay)
def test_payments_are_exactly_the_sets_with_no_card_to_spare(pay):
    names = ["Boots", "Boots", "Torch", "Torch", "Sword", "Axe", "Pick", "Key"]
    hand = in_order(CARDS[name] for name in names)
    subsets = {each for size in range(1, 9) for each in combinations(hand, size)}
    for amount in range(1, 8):
        values = {each: [card.gives[pay] for card in each] for each in subsets}
        tight = [each for each, v in values.items() if sum(v) >= amount > sum(v) - min(v)]
        found = [in_order(paid) for paid in payments(hand, pay, amount)]
        assert (set(found), len(found)) == (set(tight), len(tight))


def computer_turn(game, level="hard"):
    while game.seat == 0 and not game.ending:
        play(game, 0, next_move(game, LEVELS[level], Random(0)))
    return game.players[0]


def test_the_computer_rents_a_key_for_a_chest():
    assert "Chest" in computer_turn(table("Chest! Troll!")).trophies


def test_the_computer_hides_a_monster_to_get_past_it():
    assert computer_turn(table("Troll! Rat!", "Torch Boots Sword")).trophies == ["Rat"]


def test_the_computer_does_not_hide_a_monster_that_it_means_to_fight():
    game = after(table("Troll!", "Boots Torch Axe Sword"), "rent Draught Boots", "use Draught")
    assert next_move(game, LEVELS["hard"], Random(0)) == move("choose")


@pytest.mark.parametrize(("rivals", "ends"), [([], True), (["Troll", "Troll"], False)])
def test_the_computer_slays_the_boss_only_to_win(rivals, ends):
    game = table("King!")
    game.players[1].trophies = rivals
    computer_turn(game)
    assert bool(game.ending) == ends


@pytest.mark.parametrize(("level", "trophies"), [("hard", ["Troll"]), ("easy", [])])
def test_only_the_hard_level_remembers_a_room(level, trophies):
    game = table("Pebble Pebble Pebble Pebble Troll", "Boots Boots Torch Axe Sword")
    game.rooms[4].seen_by = [0]
    assert computer_turn(game, level).trophies == trophies


@pytest.mark.parametrize("dungeon", DUNGEONS)
def test_hard_beats_easy_over_whole_games(dungeon):
    winners = []
    for seed in range(5):
        game, random = new_game(cards_of(dungeon), seed), Random(seed)
        while not game.ending:
            play(game, game.seat, next_move(game, LEVELS[("hard", "easy")[game.seat]], random))
        winners.append(winner(game))
    assert winners.count(0) > winners.count(1)
