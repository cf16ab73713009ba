from collections import Counter

import pytest

from companion.cards import parse_card, parse_cards
from companion.errors import Refused
from companion.games.scoundrel.rules import CARDS, FLEE, Move, Variant
from tests.games.scoundrel.notation import WINNABLE, game, random_positions, room

MORE = "2C 3C 4C 5C 6C 7C 8C"


def test_the_deck_is_the_black_cards_and_the_red_numbers():
    assert Counter(card.suit.letter for card in CARDS) == {"S": 13, "C": 13, "D": 9, "H": 9}
    assert max(card.rank for card in CARDS if card.suit.red) == 10


@pytest.mark.parametrize(
    ("played", "hp"), [("JS!", 9), ("7D JS", 16), ("7D JS!", 9), ("7D 3S", 20), ("JS! 9H", 18)]
)
def test_damage_and_healing(played, hp):
    assert game(f"7D JS 3S 9H {MORE}", played).hp == hp


def test_healing_stops_at_twenty():
    assert game(f"3S 9H 2S 2D {MORE}", "3S! 9H").hp == 20


def test_only_the_first_potion_in_a_room_heals():
    assert game(f"AS 2H 9H 5H {MORE}", "AS! 2H 9H").hp == 8
    assert game(f"AS 2H 9H 5H {MORE}", "AS! 2H 9H 5H").hp == 13


def test_the_carried_card_keeps_its_place():
    assert room(game(f"2D 3D 4D 5D {MORE}", "5D 2D")) == "- 3D 4D -"
    assert room(game(f"2D 3D 4D 5D {MORE}", "5D 2D 4D")) == "2C 3D 3C 4C"


def test_fled_cards_go_under_the_deck_left_to_right():
    fled = game(f"2D 3D 4D 5D {MORE}", "flee")
    assert room(fled) == "2C 3C 4C 5C"
    assert fled.dungeon == parse_cards("6C 7C 8C 2D 3D 4D 5D")


def test_fleeing_a_nearly_empty_dungeon_meets_the_same_cards():
    assert room(game("2D 3D 4D 5D 6D", "flee")) == "6D 2D 3D 4D"


@pytest.mark.parametrize(
    ("variant", "can_slay"),
    [("standard", "4S"), ("original", "4S 5S"), ("strongest", "4S 5S 10S")],
)
def test_what_a_weapon_slays_after_a_jack_and_a_five(variant, can_slay):
    position = game("10D JC 5C 4S 5S 10S JS 2H", "10D JC 5C", Variant(variant))
    assert set(filter(position.can_slay, position.cards)) == set(parse_cards(can_slay))


def test_a_new_weapon_starts_fresh_and_bare_hands_do_not_dull_it():
    position = game("9D 2S 3D 4S AS 2H 3H 4H", "9D 2S 3D 4S! AS")
    assert (position.weapon, position.slain) == (parse_card("3D"), parse_cards("AS"))
    assert position.hp == 20 - 4 - 11


@pytest.mark.parametrize(
    ("played", "reason"),
    [
        ("flee flee", "cannot flee twice running"),
        ("7D flee", "already played a card"),
        ("JS", "You have no weapon"),
        ("7D 3S JS", "7♦ only slays up to 2"),
        ("7D 3S 9H 2C 3C", "7♦ is worn out"),
        ("7D 7D", "7♦ is not in this room"),
        ("8C!", "8♣ is not in this room"),
        ("9H!", "9♥ is not a monster"),
    ],
)
def test_a_move_against_the_rules_says_why(played, reason):
    with pytest.raises(Refused, match=reason):
        game(f"7D JS 3S 9H {MORE}", played)


def test_the_two_card_final_room_ends():
    final = game("2D 3D 4D 5D 6D", "2D 3D 4D")
    assert room(final) == "6D - - 5D"
    assert final.why_not(FLEE) == "The final room cannot be fled."
    assert not game("2D 3D 4D 5D 6D", "2D 3D 4D 5D").over
    assert game("2D 3D 4D 5D 6D", "2D 3D 4D 5D 6D").won


def test_a_potion_after_a_lethal_blow_does_not_revive():
    with pytest.raises(Refused, match="over"):
        game(f"AS 6S 10H 2D {MORE}", "AS! 6S! 10H")


def test_dying_on_the_last_card_is_a_loss():
    end = game("AS 6S", "AS! 6S!")
    assert (end.won, end.lost, end.score) == (False, True, 0)


def test_fleeing_comes_back_after_a_forced_room():
    assert FLEE not in game(f"2D 3D 4D 5D {MORE}", "flee").moves()
    assert FLEE in game(f"2D 3D 4D 5D {MORE}", "flee 2C! 3C! 4C!").moves()


@pytest.mark.parametrize(
    ("cards", "played", "score"),
    [
        ("3S 9H", "3S! 9H", 29),
        ("2D 9H", "2D 9H", 29),  # the room's first potion is not wasted, even at full health
        ("10S 9H", "10S! 9H", 19),
        ("2D 9H", "9H 2D", 20),
        ("AS KS 9C 2C 5H 3D", "AS! KS!", -7 - 11),
    ],
)
def test_score(cards, played, score):
    assert game(cards, played).score == score


def test_a_wasted_potion_earns_no_bonus():
    assert game("2H 9H", "2H 9H").score == 20


def test_the_view_knows_the_order_of_fled_cards_only():
    view = game(WINNABLE, "flee").view()
    assert view.bottom == parse_cards("9D 7C 7H 2S")
    assert view.unseen == frozenset(parse_cards(WINNABLE)[8:])


@pytest.mark.parametrize("variant", Variant)
def test_random_play_keeps_to_the_rules(variant):
    for seed in range(60):
        seen, left = set(), set(CARDS)
        for position in random_positions(seed, variant=variant):
            seen |= set(position.cards)
            assert position.hp <= 20
            assert len(set(position.left)) == len(position.left) >= len(left) - 1
            assert set(position.left) <= left
            assert position.view().unseen == set(CARDS) - seen
            assert bool(position.moves()) != position.over
            assert all(Move.parse(str(move)) == move for move in position.moves())
            left = set(position.left)
