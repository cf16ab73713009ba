from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cards import DECK, show
from companion.errors import Refused
from companion.rules.costs import parse_cost
from companion.rules.house import HouseRules
from companion.rules.payments import Stake, check_payment, fits, payments, pool_limit
from tests.rules.notation import card, hands, houses

DEFAULT = HouseRules()


def pool(text, house=DEFAULT):
    """A card in brackets is face-down."""
    return tuple(Stake.of(card(word.strip("()")), "(" in word, house) for word in text.split())


def test_the_limit_at_each_table_level():
    limits = [pool_limit(level) for level in range(1, 11)]
    assert limits == [10, 10, 10, 12, 12, 13, 13, 15, 15, 16]


@pytest.mark.parametrize(
    ("cost", "wrap", "count"),
    [("straight", False, 768), ("straight", True, 832), ("flush", False, 1144)],
)
def test_how_many_three_card_hands_pay(cost, wrap, count):
    house = HouseRules(wrap_straights=wrap)
    [need] = parse_cost(cost).needs
    threes = list(combinations([Stake.of(each, False, house) for each in DECK], 3))
    assert (len(threes), sum(fits(need, three, house) for three in threes)) == (22_100, count)


@pytest.mark.parametrize(
    ("cost", "held", "jokers", "best"),
    [
        ("pair", "2s 7h 7c", 2, ("7♥ 7♣", 0)),
        ("pair", "2s", 2, ("2♠", 1)),
        ("pair", "", 2, ("", 2)),
        ("pair", "2s 7h", 0, None),
        ("straight", "5s 9d 7h", 1, ("5♠ 7♥", 1)),
        ("straight", "ks 2h", 1, None),
        ("flush", "2h (3h) 4h", 1, ("2♥ 4♥", 1)),
        ("♠♠", "2s 3c 4s", 0, ("2♠ 4♠", 0)),
        ("two red and a black", "2h 3c 4d", 0, ("2♥ 4♦ 3♣", 0)),
        ("red", "(2h)", 0, None),
        ("any card", "2s (3h)", 0, ("3♥", 0)),
        ("red and ♥", "2h 3d", 0, ("2♥ 3♦", 0)),
    ],
)
def test_the_best_payment(cost, held, jokers, best):
    found = payments(parse_cost(cost), pool(held), jokers, DEFAULT)
    assert next(((show(way.cards), way.jokers) for way in found), None) == best


@pytest.mark.parametrize(
    ("cost", "held", "house", "reason"),
    [
        ("pair", "7h", DEFAULT, "2 cards, not 1"),
        ("pair", "7h 8h", DEFAULT, "two cards of one rank"),
        ("straight", "7h 7s 8h", DEFAULT, "three ranks in sequence"),
        ("straight", "kh as 2h", DEFAULT, "K-A-2"),
        ("flush", "2h 3h 4d", DEFAULT, "three cards of one suit"),
        ("flush", "2h 3h (4h)", DEFAULT, "face-down card has no suit"),
        ("pair", "7h (7s)", HouseRules(face_down_rank=False), "face-down card has no rank"),
        ("♠♠", "2s 3c", DEFAULT, "suits do not match"),
    ],
)
def test_a_wrong_hand_is_told_why(cost, held, house, reason):
    with pytest.raises(Refused, match=reason):
        check_payment(parse_cost(cost), pool(held, house), 0, house)


def meets(kind, some, down, house):
    """Worked out afresh, from the cards' labels. None is a Joker."""
    real = [each for each in some if each]
    ranks = ["?" if each in down and not house.face_down_rank else each.label for each in real]
    suits = {"?" if each in down else str(each.suit) for each in real}
    line = ["A", *map(str, range(2, 11)), "J", "Q", "K", "A"] + ["2"] * house.wrap_straights
    if kind == "straight":
        runs = [set(line[start : start + 3]) for start in range(len(line) - 2)]
        return len(set(ranks)) == len(real) and any(set(ranks) <= run for run in runs)
    if kind in ("pair", "flush"):
        alike = set(ranks) if kind == "pair" else suits
        return len(alike) <= 1 and "?" not in alike
    return suits <= set({"any": "♠♦♣♥?", "red": "♦♥", "black": "♠♣"}.get(kind, kind))


def pays(cost, some, jokers, down, house):
    def in_this_order(order):
        rest = iter(order)
        shares = [(need.kind, [next(rest) for _ in range(need.size)]) for need in cost.needs]
        return all(meets(kind, share, down, house) for kind, share in shares)

    return any(map(in_this_order, set(permutations([*some, *[None] * jokers]))))


COSTS = "pair|straight|flush|♠♠|2 red 1 black|any 2|two pairs|straight ♥|♥ red any|pair black"
AROUND_THE_ACE = [each for each in DECK if each.label in ("Q", "K", "A", "2", "3")]


@settings(max_examples=300)
@given(
    st.sampled_from(COSTS.split("|")).map(parse_cost),
    hands(0, 6, AROUND_THE_ACE),
    st.integers(0, 2),
    st.integers(0, 3),
    houses,
)
def test_payments_agree_with_trying_every_hand(cost, held, turned, jokers, house):
    down = held[:turned]
    found = payments(cost, tuple(Stake.of(c, c in down, house) for c in held), jokers, house)
    enough = [
        wild
        for wild in range(min(jokers, cost.size) + 1)
        if any(pays(cost, some, wild, down, house) for some in combinations(held, cost.size - wild))
    ]
    assert {way.jokers for way in found} == set(enough[:1])
    for way in found:
        assert len(set(way.cards) & set(held)) + way.jokers == cost.size
        assert pays(cost, way.cards, way.jokers, down, house)
