from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.medicine import four_suits, rescues, shared_suits
from tests.rules.notation import card, cards, hands


@pytest.mark.parametrize(
    ("draws", "shared"),
    [("2h|3h 3c", "♥"), ("2h 2s|3s 3h", "♠♥"), ("2h 2s|3s 3c|4c 4h", ""), ("2c 2d", "♦♣")],
)
def test_suits_in_every_draw(draws, shared):
    assert "".join(map(str, shared_suits(map(cards, draws.split("|"))))) == shared


def test_four_different_suits():
    assert four_suits(cards("2h 2s 9c kd"))
    assert not four_suits(cards("2h 2s 9c kc"))


def test_rescues_are_listed_cheapest_first():
    draws = {"Tack": cards("5h"), "Bastion": cards("6c")}
    assert rescues(draws, cards("2s 3s 4d 9h")) == [
        {"Bastion": card("9h")},
        {"Tack": card("2s"), "Bastion": card("3s")},
    ]


def saved_by(draws, replaced):
    after = [[replaced[helper]] if helper in replaced else draw for helper, draw in draws.items()]
    return bool(set.intersection(*({each.suit for each in draw} for draw in after)))


@given(st.lists(hands(1, 2), min_size=2, max_size=4), hands(0, 5))
def test_no_replacement_is_cheaper_than_the_first_rescue(drawn, pool):
    draws = dict(enumerate(drawn))
    found = rescues(draws, pool)
    assert all(saved_by(draws, rescue) and set(rescue.values()) <= set(pool) for rescue in found)
    sizes = [
        size
        for size in range(1, len(draws) + 1)
        for helpers in combinations(draws, size)
        for spent in permutations(pool, size)
        if saved_by(draws, dict(zip(helpers, spent, strict=True)))
    ]
    if not saved_by(draws, {}):
        assert [len(rescue) for rescue in found[:1]] == sizes[:1]
