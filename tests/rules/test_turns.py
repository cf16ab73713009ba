import pytest
from hypothesis import given

from companion.cards import find_card
from companion.rules.turns import line_up
from tests.rules.notation import hands


@pytest.mark.parametrize(
    ("heroes", "enemies", "order"),
    [
        ("3s kd", "2c ah", "AH 2C kd 3s"),
        ("2h 9s", "9d", "9s 2h 9D"),
        ("9h 9c", "9d", "9D 9c 9h"),
        ("9d", "9d 8s", "9d 9D 8S"),
        ("none 2h", "", "2h none"),
        ("none", "2h", "2H none"),
    ],
)
def test_the_order_with_enemies_in_capitals(heroes, enemies, order):
    assert line_up(heroes.split(), enemies.upper().split(), find_card) == order.split()


@given(hands(1, 5), hands(1, 5))
def test_sides_stay_together_behind_the_highest_card(heroes, enemies):
    def ranked(side, cards):
        return [(side, each) for each in sorted(cards, key=height)]

    def height(card):
        return "AKQJ1098765432".index(card.label), "♠♦♣♥".index(str(card.suit))

    ours, theirs = ranked("hero", heroes), ranked("enemy", enemies)
    expected = ours + theirs if height(ours[0][1]) <= height(theirs[0][1]) else theirs + ours
    sides = [("hero", each) for each in heroes], [("enemy", each) for each in enemies]
    assert line_up(*sides, lambda fighter: fighter[1]) == expected
