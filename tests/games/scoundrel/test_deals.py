from datetime import date

import pytest

from companion.cards import parse_cards, show
from companion.errors import Refused
from companion.games.scoundrel import deals
from companion.games.scoundrel.rules import CARDS, Variant
from tests.games.scoundrel.notation import HOPELESS_NUMBER, WINNABLE

PINNED = {
    1: (
        "3H JS 7D QS KC 5C 8H 6C 8D 2H 6D 8S AC 3D 8C 3C 9H 10S 10H KS 10C AS "
        "2S 9C 2D QC 4D 7S 6S 5S 5D 7H JC 9S 2C 5H 4S 6H 7C 4H 4C 3S 10D 9D"
    ),
    20270105: (
        "6D 2H QS 10H 8S 5D 7C 7S 5C 9C KC 4C QC 5H 6H 4H 5S 6C JC 6S AS 4D "
        "JS 7H 9S 8D 3S 9H AC 8H 2C 10S 10D 3H 4S 2S 8C 10C 9D 2D 3D 7D KS 3C"
    ),
}


@pytest.mark.parametrize("number", PINNED)
def test_numbered_deals_never_change(number):
    assert deals.numbered(number) == parse_cards(PINNED[number])
    assert sorted(deals.numbered(number)) == sorted(CARDS)


def test_the_deal_of_the_day_is_numbered_by_its_date():
    assert deals.number_of_the_day(date(2027, 1, 5)) == 20270105


def test_winnable_only_passes_over_a_hopeless_deal(shuffle_gives):
    shuffle_gives(HOPELESS_NUMBER, 1)
    assert deals.winnable_number(Variant.STANDARD) == 1


@pytest.mark.parametrize(
    "typed",
    [
        WINNABLE.lower(),
        WINNABLE.replace(" ", ",\n"),
        WINNABLE.replace(" ", ""),
        WINNABLE.replace("10", "T"),
        show(parse_cards(WINNABLE)),
        f'winnable,"{WINNABLE}"',
    ],
)
def test_a_deal_can_be_typed_in_many_ways(typed):
    assert deals.codes(deals.parse(typed)) == WINNABLE


@pytest.mark.parametrize(
    ("instead_of_ace", "message"),
    [
        ("", "this has 43. Missing: A♣."),
        ("2D", "More than once: 2♦. Missing: A♣."),
        ("AC KH", "this has 45. Not used in Scoundrel: K♥."),
        ("1C", "“1c” is not a card"),
    ],
)
def test_a_faulty_deal_names_the_cards(instead_of_ace, message):
    with pytest.raises(Refused, match=message):
        deals.parse(WINNABLE.replace("AC", instead_of_ace))
