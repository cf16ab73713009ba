import pytest

from companion.cards import DECK, Card, Suit, parse_card, parse_cards
from companion.errors import Refused


@pytest.mark.parametrize("text", ["10h", "10H", "th", "TH", "10♥", "10♥\ufe0f", " 10 ♡ "])
def test_a_card_can_be_typed_many_ways(text):
    assert parse_card(text) == Card(10, Suit.HEARTS)


def test_every_card_reads_back_from_its_code_and_its_face():
    assert len(set(DECK)) == 52
    assert all(parse_card(card.code) == parse_card(str(card)) == card for card in DECK)


@pytest.mark.parametrize("text", ["7h qd", "7h,qd", " 7H ,  Q♦ ", "7hqd", "7 h; q d"])
def test_separators_between_cards(text):
    assert [card.code for card in parse_cards(text)] == ["7H", "QD"]


@pytest.mark.parametrize("text", ["1h", "11s", "7x", "h7", "7", "17h"])
def test_what_is_not_a_card_is_named(text):
    with pytest.raises(Refused, match=f"“{text}” is not a card"):
        parse_cards(text)
