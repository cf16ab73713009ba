import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.amounts import parse_amount, show_amounts
from companion.rules.attacks import damage
from companion.rules.draws import Advantage, resolve
from companion.rules.house import HouseRules
from tests.rules.notation import any_card, card, cards, hands, houses


def dealt(drawn, armor="0", hand=Advantage.EVEN, **house):
    """Against the 9♣."""
    draw = resolve(cards(drawn), card("9c"), hand)
    return show_amounts(damage(draw, parse_amount(armor), HouseRules(**house)))


@pytest.mark.parametrize(
    ("drawn", "armor", "expected"),
    [
        ("2s 3d kh", "0", "nothing"),
        ("8s 2d 3d", "0", "1 ♠, 2 ♦"),
        ("9c", "0", "1 ♣"),
        ("js qd kc ah", "0", "2 ♠, 2 ♦, 2 ♣, 1 ♥"),
        ("6s 2d kd", "0", "½ ♠, 1½ ♦"),
        ("8h 2c 3d 4s", "½", "½ ♠, 1 ♦, 1 ♣, 1 ♥"),
        ("8h 2c 3d 4s", "1½", "½ ♠, ½ ♦, ½ ♣, 1 ♥"),
        ("8s jh", "1", "1 ♠, 1 ♥"),
        ("8s jh", "1½", "½ ♠, 1 ♥"),
        ("6s 2s", "½", "½ ♠"),
        ("8s", "5", "nothing"),
    ],
)
def test_the_proposal(drawn, armor, expected):
    assert dealt(drawn, armor) == expected


def test_face_cards_without_their_bonus():
    assert dealt("js qd kc ah", face_bonus=False) == "1 ♠, 1 ♦, 1 ♣, 1 ♥"


def test_the_card_thrown_out_deals_nothing():
    assert dealt("9s 8d 2h", hand=Advantage.LOWER) == "1 ♦, 1 ♥"


@given(hands(1, 6), any_card, st.integers(0, 12), houses)
def test_armor_takes_off_its_worth_and_no_more(drawn, target, armor, house):
    draw = resolve(drawn, target)
    bare, armored = damage(draw, 0, house), damage(draw, armor, house)
    assert sum(armored) == max(0, sum(bare) - armor)
    assert all(0 <= after <= before for before, after in zip(bare, armored, strict=True))
