import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import Refused
from companion.rules.costs import parse_cost

SIZES = {"♠": 1, "♦": 1, "♣": 1, "♥": 1, "red": 1, "black": 1, "1 any": 1}
SIZES |= {"pair": 2, "straight": 3, "flush": 3, "three of a kind": 3}
parts = st.lists(st.sampled_from(list(SIZES)), max_size=4).filter(
    lambda some: sum(SIZES[part] for part in some) <= 8
)


@pytest.mark.parametrize(
    ("spellings", "shown", "size"),
    [
        ("♠♠|ss|2 spades|two Spades|2♠", "♠♠", 2),
        ("♥♠|s, h", "♠ and ♥", 2),
        ("two red and a black|2 red 1 black|black, red, red", "2 red and 1 black", 3),
        ("any 2|2|two cards|any two cards", "any 2 cards", 2),
        ("any card|1|a card", "any 1 card", 1),
        ("pair|A Pair|two of a kind", "a pair", 2),
        ("two pairs", "a pair and a pair", 4),
        ("♦ + flush", "a flush and ♦", 4),
        ("|free", "free", 0),
    ],
)
def test_spellings_of_a_cost(spellings, shown, size):
    costs = map(parse_cost, spellings.split("|"))
    assert {(str(cost), cost.size) for cost in costs} == {(shown, size)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("full house", "“full” is not part"), ("9 red", "8 cards"), ("3 flushes", "8 cards")],
)
def test_a_wrong_cost_is_told_why(text, reason):
    with pytest.raises(Refused, match=reason):
        parse_cost(text)


@given(parts)
def test_a_cost_reads_back_as_shown_and_in_any_order(some):
    cost = parse_cost(", ".join(some))
    assert cost.size == sum(SIZES[part] for part in some)
    assert parse_cost(str(cost)) == cost
    assert parse_cost(", ".join(reversed(some))) == cost
