"""Games written as players write them, and the deals that several test files share."""

import random
from pathlib import Path

from companion.cards import parse_cards
from companion.games.scoundrel.rules import CARDS, Game, Move, Variant

DEALS_FILE = Path(__file__).with_name("deals.tsv")
ANSWERS = [line.split("\t") for line in DEALS_FILE.read_text().splitlines()]
WINNABLE = ANSWERS[0][1]  # 9D 7C 7H 2S, then KS QS 9S 5S, then JC QC 8C 5C
UNWINNABLE = next(cards for verdict, cards in ANSWERS if verdict == "unwinnable")
HOPELESS_NUMBER = 127
LOSS = "7C! 2S! 7H KS! QS!"  # on WINNABLE
_FIRST = "8C 7C 6C 5C AS AC KS KC"  # a room worth fleeing, and then one that nobody survives
AMBUSH = " ".join([_FIRST, *(card for card in WINNABLE.split() if card not in _FIRST.split())])


def moves(text):
    return [Move.parse(word) for word in text.split()]


def game(cards, played="", variant=Variant.STANDARD):
    return Game.deal(parse_cards(cards), variant).replay(moves(played))[-1]


def room(position):
    return " ".join(card.code if card else "-" for card in position.room)


def random_positions(seed, size=44, variant=Variant.STANDARD):
    """Every position of a game played at random."""
    rng = random.Random(seed)
    position = Game.deal(rng.sample(CARDS, size), variant)
    yield position
    while not position.over:
        position = position.play(rng.choice(position.moves()))
        yield position
