from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cards import DECK, Suit
from companion.rules import odds
from companion.rules.draws import Advantage, Outcome, action_deck, cards_to_draw, resolve
from tests.rules.notation import any_card, card, hands


def share(results):
    results = list(results)
    return Fraction(sum(map(bool, results)), len(results))


@pytest.mark.parametrize(
    ("modifier", "hand", "chance"),
    [
        (1, Advantage.EVEN, "7/13"),
        (2, Advantage.EVEN, "175/221"),
        (3, Advantage.EVEN, "5019/5525"),
        (4, Advantage.EVEN, "37157/38675"),
        (1, Advantage.UPPER, "175/221"),
        (1, Advantage.LOWER, "63/221"),
        (2, Advantage.LOWER, "3087/5525"),
    ],
)
def test_resisting(modifier, hand, chance):
    count = cards_to_draw(modifier, hand)
    assert {odds.of_draw(count, target, advantage=hand) for target in DECK} == {Fraction(chance)}


def test_resisting_with_a_good_card_out_of_the_deck():
    assert odds.of_draw(2, card("7h"), deck=action_deck(card("7s"))) == Fraction(333, 425)


def test_four_suits():
    assert odds.of_four_suits() == Fraction(2197, 20825)


@pytest.mark.parametrize(
    ("counts", "chance"),
    [((1, 1), "1/4"), ((2, 2), "1181/1734"), ((1, 2, 3), "2991/11560"), ((1,), "1")],
)
def test_medicine(counts, chance):
    assert odds.of_medicine([(count, DECK) for count in counts]) == Fraction(chance)


def test_surviving_takes_one_of_three_attempts_or_the_four_cards():
    assert odds.of_surviving([]) == Fraction(2197, 20825)
    lost = Fraction(3, 4) ** 3 * Fraction(20825 - 2197, 20825)
    assert odds.of_surviving([(1, DECK), (1, DECK)]) == 1 - lost


def test_meeting_a_scar():
    assert odds.of_meeting_a_scar(0, 3) == 0
    assert odds.of_meeting_a_scar(1, 3) == Fraction(3, 52)
    assert odds.of_meeting_a_scar(2, 2, deck=51) == 1 - Fraction(49 * 48, 51 * 50)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/999", "<1%"), ("7/13", "54%"), ("998/999", ">99%"), ("1", "100%")],
)
def test_a_percentage_claims_no_false_certainty(chance, shown):
    assert odds.percent(Fraction(chance)) == shown


@given(
    hands(4, 9), st.integers(2, 4), any_card, st.sampled_from(Outcome), st.sampled_from(Advantage)
)
def test_a_draw_agrees_with_enumeration(deck, count, target, least, hand):
    outcomes = (resolve(drawn, target, hand).outcome for drawn in combinations(deck, count))
    assert odds.of_draw(count, target, least, hand, deck) == share(o >= least for o in outcomes)


@given(hands(4, 10))
def test_four_suits_agree_with_enumeration(deck):
    fours = combinations([each.suit for each in deck], 4)
    assert odds.of_four_suits(deck) == share(len(set(four)) == 4 for four in fours)


@given(
    st.lists(st.tuples(st.integers(1, 3), hands(3, 5)), min_size=1, max_size=3),
    st.sets(st.sampled_from(Suit)),
)
def test_medicine_agrees_with_enumeration(helpers, open_suits):
    draws = [combinations([each.suit for each in deck], count) for count, deck in helpers]
    expected = share(open_suits.intersection(*attempt) for attempt in product(*draws))
    assert odds.of_medicine(helpers, open_suits) == expected
