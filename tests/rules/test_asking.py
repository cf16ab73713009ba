"""The oracle, and the first column of a random table."""

from collections import Counter
from itertools import permutations

import pytest

from companion.cards import DECK, parse_cards
from companion.rules import oracle, random_tables


@pytest.mark.parametrize(
    ("odds", "cards", "answer"),
    [
        ("", "7h", "yes"),
        ("", "as", "no"),
        ("", "4d", "yes, but"),
        ("", "jc", "no, and"),
        ("likely", "ks 2h", "yes, but"),
        ("likely", "3s kc", "no, but"),
        ("unlikely", "2h qs", "no, and"),
        ("unlikely", "kh 2d", "yes, and"),
    ],
)
def test_the_oracle(odds, cards, answer):
    assert oracle.answer(odds, parse_cards(cards)) == answer


def test_likely_and_unlikely_mirror_each_other():
    def count(odds):
        return Counter(oracle.answer(odds, two)[:2] for two in permutations(DECK, 2))

    assert count("likely")["no"] == count("unlikely")["ye"] == 26 * 25


@pytest.mark.parametrize(
    ("label", "count"),
    {
        **{
            "A": 4,
            "Aces": 4,
            "2–5": 16,
            "A - 5": 20,
            "J-A": 16,
            "jack to king": 12,
            "J, Q or K": 12,
        },
        **{"♠": 13, "♥\ufe0f": 13, "Hearts": 13, "red": 26, "Black 2—4": 6, "face cards": 12},
        **{"7♥": 1, "10 of clubs": 1, "qs": 1, "2♦-5♦": 4, "K-2": 0, "11": 0, "Joker": 0},
    }.items(),
)
def test_cards_as_people_write_them(label, count):
    assert len(random_tables.read("Card", [label, "A", "K"]).rows[0]) == count


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("d6", ["1-3", "4, 5", "6."]),
        ("1D6", ["1 or 2", "3+"]),
        ("Roll (2d6)", ["≤6", "7 – 9", "10 or more"]),
        ("d100", ["01-50", "51–99", "00"]),
        ("d%", ["1-95", "96-00"]),
        ("d10", ["1-9", "0"]),
        ("d66", ["11-36", "41-66"]),
        ("Weather", ["red", "black"]),
    ],
)
def test_tables_that_are_whole(header, labels):
    chances = random_tables.read(header, labels)
    assert (chances.gaps, chances.overlaps, chances.unreadable) == ([], [], [])


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Level", ["2", "3", "4", "5", "6", "7", "8", "9", "10"]),
        ("Grade", ["A", "B"]),
        ("Card", ["The Fool", "The Tower", "King"]),
        ("d6", []),
        ("Damage d6", ["1-6"]),
    ],
)
def test_an_ordinary_table_is_none(header, labels):
    assert random_tables.read(header, labels) is None


@pytest.mark.parametrize(
    "heading, rows, die, count",
    [
        ("Omens", ["|", "d4|Omen", "1|a", "2|b", "3|c", "4|d"], "d4", 4),
        ("Hair", ["|||", "1|a|4|d", "2|b|5|e", "3|c|6|f"], "d6", 6),
        ("Reaction (2d6)", ["Total|They", "6-|bite", "7-9|wait", "10+|help"], "2d6", 3),
        ("Reaction", ["Roll|They", "2-6|bite", "7-12|help"], "2d6", 2),
        ("Levels", ["Level|HP", "1|3", "2|4", "3|5", "4|6"], None, 0),
        ("Steps", ["|", "1|Mix", "2|Bake", "3|Eat"], None, 0),
        ("Nothing", ["|"], None, 0),
    ],
)
def test_tables_as_people_lay_them_out(heading, rows, die, count):
    layout = random_tables.lay_out([row.split("|") for row in rows], heading)
    found = (str(layout.chances.die), len(layout.rows)) if layout else (None, 0)
    assert found == (die, count)
    assert not (layout and layout.chances.gaps)
