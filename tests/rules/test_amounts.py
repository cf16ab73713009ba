import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import limits
from companion.cards import Suit
from companion.errors import Refused
from companion.rules.amounts import (
    as_number,
    in_suit,
    parse_amount,
    parse_amounts,
    show_amount,
    show_amounts,
)

halves = st.integers(0, limits.HP)


@pytest.mark.parametrize(
    ("spellings", "expected"),
    [("1.5|1,5|1½|1 ½|1 1/2|1.50", 3), ("½|1/2|.5|0,5", 1), ("2|2.0| 2 ", 4), ("0", 0)],
)
def test_every_spelling_of_an_amount(spellings, expected):
    assert {parse_amount(text) for text in spellings.split("|")} == {expected}


@pytest.mark.parametrize(
    ("text", "reason"),
    [("0.3", "steps of ½"), ("1.25", "steps of ½"), ("1000", "limit of 999")]
    + [(text, "not an amount") for text in ("", "-1", "two", "1/3", "1e2", "nan", "½½")],
)
def test_a_wrong_amount_is_told_why(text, reason):
    with pytest.raises(Refused, match=reason):
        parse_amount(text)


def test_amounts_by_suit_add_up_and_are_shown_in_suit_order():
    assert show_amounts(parse_amounts("1h 2C ½♦ 1,5s 1 hearts")) == "1½ ♠, ½ ♦, 2 ♣, 2 ♥"
    assert show_amounts(in_suit(Suit.CLUBS, 3)) == "1½ ♣"
    assert show_amounts(parse_amounts("0s")) == "nothing"


@pytest.mark.parametrize("text", ["", "1", "s", "1x", "1s 2", "-1s"])
def test_an_amount_needs_its_suit(text):
    with pytest.raises(Refused, match="suit"):
        parse_amounts(text)


@given(halves)
def test_an_amount_reads_back_as_shown_and_as_exported(amount):
    assert parse_amount(show_amount(amount)) == amount
    assert parse_amount(str(as_number(amount))) == amount


@given(st.tuples(halves, halves, halves, halves).filter(any))
def test_amounts_read_back_as_shown(amounts):
    assert parse_amounts(show_amounts(amounts)) == amounts
