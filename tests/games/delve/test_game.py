"""Set-up, the endings, and what holds in any game at all."""

from collections import Counter
from random import Random

import pytest

from companion.errors import Refused
from companion.games.delve.rules import saves
from companion.games.delve.rules.dungeons import DUNGEONS, cards_of
from companion.games.delve.rules.ending import concede, score, winner
from companion.games.delve.rules.game import Ending, new_game
from companion.games.delve.rules.legal import legal_moves
from companion.games.delve.rules.moves import Choose, Claim, Rent, Use, Walk, play
from companion.games.delve.rules.view import view_of
from tests.games.delve.table import CARDS, after, census, row, table


def test_set_up():
    game = new_game(cards_of("vaults"), 7)
    first, second = game.players
    assert Counter(first.owned) == Counter(second.owned)
    assert [(len(player.hand), len(player.deck)) for player in game.players] == [(5, 4)] * 2
    assert [room.face_up for room in game.rooms] == [False] * 5
    assert (len(game.dungeon), game.position) == (25, 0)


def test_the_boss_is_anywhere_in_the_bottom_ten_and_either_player_starts():
    games = [new_game(CARDS, seed) for seed in range(100)]
    assert {game.dungeon.index("King") for game in games} == set(range(10))
    assert {game.seat for game in games} == {0, 1}
    assert len({tuple(game.player.hand) for game in games}) > 20


def test_the_bosss_fall_ends_the_game_at_once():
    game = after(table("King"), "walk 1 Torch", "claim 0 Sword Sword")
    assert (game.ending, winner(game)) == (Ending.BOSS, 0)
    with pytest.raises(Refused, match="over"):
        after(game, "end")
    with pytest.raises(Refused, match="over"):
        concede(game, 0)


def test_the_game_ends_when_five_rooms_cannot_be_dealt():
    game = after(table(dungeon="Rat"), "walk 1 Torch", "claim 0 Boots", "end")
    assert game.ending is None
    assert after(game, "walk 1 Torch", "claim 0 Boots", "end").ending is Ending.EMPTIED


def test_gold_counts_in_trophies_and_in_every_pile():
    game = table(hand="Idol")
    player = game.player
    player.deck, player.discards, player.played = ["Idol"], ["Idol"], ["Idol"]
    player.trophies = ["Rat"]
    assert score(game, 0).gold == 13


@pytest.mark.parametrize(
    ("hand", "seat"), [("Idol", 0), ("Sword Sword Axe", 0), ("Axe", 1), ("Sword Axe", None)]
)
def test_gold_wins_then_swords_then_nobody(hand, seat):
    assert winner(table(hand=hand)) == seat  # against no gold and two swords


def test_a_player_may_concede_out_of_turn_and_ahead():
    game = table()
    game.players[1].trophies = ["Troll"]
    concede(game, 1)
    assert (game.ending, winner(game)) == (Ending.CONCEDED, 0)


def test_the_first_room_caves_in_after_six_idle_turns():
    game = after(table("Idol Rat"), *["end"] * 5)
    assert game.buried == []
    after(game, "end")
    assert (game.buried, row(game)) == (["Idol"], "Rat Pebble Pebble Pebble Pebble")
    assert "Idol" not in game.log[-1].text
    assert after(game, *["end"] * 5).buried == ["Idol"]


def test_a_removal_starts_the_count_again():
    game = after(table(idle_turns=5), "walk 1 Torch", "claim 0 Boots", *["end"] * 6)
    assert (game.buried, game.idle_turns) == ([], 5)


@pytest.mark.parametrize("game", [table("King", idle_turns=5), table(dungeon="", idle_turns=5)])
def test_a_cave_in_can_end_the_game(game):
    assert after(game, "end").ending is Ending.CAVE_IN


def test_a_game_in_which_nobody_does_anything_ends():
    game = new_game(cards_of("vaults"), 3)
    while not game.ending and game.turn <= 6 * 26:
        after(game, "end")
    assert game.ending is Ending.CAVE_IN


@pytest.mark.parametrize("cards", [*map(cards_of, DUNGEONS), CARDS], ids=[*DUNGEONS, "small"])
def test_random_play_loses_no_card_and_always_has_a_move(cards):
    for seed in range(15):
        game, random = new_game(cards, seed), Random(seed)
        dealt = census(game)
        while not game.ending:
            moves = list(legal_moves(view_of(game, game.seat)))
            assert moves
            assert not list(legal_moves(view_of(game, 1 - game.seat)))
            play(game, game.seat, random.choice(moves))
            assert census(game) == dealt
            assert game.turn < 400


def test_any_move_at_all_is_made_whole_or_not_at_all():
    outcomes = Counter()
    for seed in range(3):
        game, random = new_game(CARDS, seed), Random(seed)
        dealt = census(game)
        while not game.ending:
            held = game.player.hand + game.tools + ["Axe"]
            cards = tuple(random.sample(held, random.randint(0, min(3, len(held)))))
            number, name = random.randint(-1, 6), random.choice(list(CARDS))
            wild = [Walk(number, cards), Claim(number % 3, cards), Rent(name, cards), Use(cards)]
            legal = random.choice(list(legal_moves(view_of(game, game.seat))))
            before = saves.dump(game)
            try:
                play(game, game.seat, random.choice([*wild, Choose(number), Choose(name), legal]))
                outcomes["made"] += 1
                assert census(game) == dealt
            except Refused:
                outcomes["refused"] += 1
                assert saves.dump(game) == before
    assert min(outcomes["made"], outcomes["refused"]) > 100
