import pytest

from companion.games.scoundrel.words import places
from tests.games.scoundrel.notation import game

DEAL = "7D QS 9H 5H AS 3C 8D 2C 4C"


@pytest.mark.parametrize(
    ("played", "card", "shown"),
    [
        ("", "QS", [("", "You have no weapon."), ("−12 HP", "")]),
        ("7D", "QS", [("−5 HP", "then slays up to J"), ("−12 HP", "")]),
        ("", "9H", [("+0 HP", "HP is full")]),
        ("7D QS", "9H", [("+5 HP", "4 spilt")]),
        ("QS!", "9H", [("+9 HP", "")]),
        ("QS! 5H", "9H", [("Wasted", "one potion a room")]),
        ("QS! 7D 5H", "AS", [("−7 HP", "then slays up to K"), ("−14 HP", "Lethal")]),
        ("7D QS 5H", "AS", [("", "Your 7♦ only slays up to J."), ("−14 HP", "")]),
        ("7D QS 5H", "3C", [("Unhurt", "then slays up to 2"), ("−3 HP", "")]),
        ("7D QS 5H", "8D", [("Blocks 8", "replaces 7♦")]),
    ],
)
def test_a_card_shows_what_it_would_do(played, card, shown):
    place = next(p for p in places(game(DEAL, played)) if p.card and p.card.code == card)
    assert [(option.effect, option.note) for option in place.options] == shown


def test_a_blow_that_leaves_exactly_nothing_is_lethal():
    _, six, five, _ = places(game("AS 6S 5S 2D 3D", "AS!"))
    assert (six.usual.tone, five.usual.tone) == ("lethal", "bad")
