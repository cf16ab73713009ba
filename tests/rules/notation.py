"""The game's own notation, and strategies, for the tests of the rules."""

from hypothesis import strategies as st

from companion.cards import DECK, parse_card, parse_cards
from companion.rules.amounts import parse_amount
from companion.rules.health import HP
from companion.rules.house import HouseRules

card, cards = parse_card, parse_cards
any_card = st.sampled_from(DECK)
houses = st.builds(HouseRules, *[st.booleans()] * len(HouseRules._fields))


def hands(least, most, deck=DECK):
    return st.lists(st.sampled_from(deck), min_size=least, max_size=most, unique=True)


def hp(text):
    """`1/4/5` is 1 of a worn 4, with 5 on the sheet. The last number stands for any left out."""
    numbers = [parse_amount(part) for part in text.split("/")]
    return HP(*(numbers + numbers[-1:] * 2)[:3])


def health(text):
    return [hp(suit) for suit in text.split()]
