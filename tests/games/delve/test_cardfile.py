import subprocess
import sys

import pytest

from companion.errors import Refused
from companion.games.delve.rules.cardfile import read_cards
from companion.games.delve.rules.cards import DUNGEON_KINDS, Do, Kind, Pay
from companion.games.delve.rules.dungeons import DUNGEONS, FOLDER, cards_of
from tests.games.delve.table import CARDS

CARD_FILE = FOLDER / "cards.toml"
NEW = '[[card]]\nname = "Newt"\nart = "toad"\n'
MONSTER = NEW + 'kind = "monster"\ncosts = [{ pay = "strength", amount = 2 }]\n'
ITEM = NEW + 'kind = "item"\ncosts = [{ pay = "energy" }]\n'
CURSE = NEW + 'kind = "curse"\n'


@pytest.fixture
def with_card(tmp_path):
    def read(entry):
        path = tmp_path / "cards.toml"
        path.write_text(f"{CARD_FILE.read_text(encoding='utf-8')}\n{entry}", encoding="utf-8")
        return read_cards(path)

    return read


def text(card):
    return " ".join(part for line in card.text for part in line if part)


EVERY = [card for dungeon in DUNGEONS for card in cards_of(dungeon).values()]


def test_the_dungeons_use_the_whole_vocabulary_and_share_no_card_or_picture():
    assert {effect.do for card in EVERY for effect in card.effects} == set(Do)
    dealt = [card for card in EVERY if card.kind in DUNGEON_KINDS]
    assert len({card.name for card in dealt}) == len({card.art for card in dealt}) == len(dealt)


@pytest.mark.parametrize(
    ("dungeon", "own_tool"),
    [("vaults", "Peek at 2 rooms."), ("harbour", "Stow 2 cards for next turn.")],
)
def test_a_dungeon_has_thirty_cards_and_three_tools(dungeon, own_tool):
    cards = cards_of(dungeon).values()
    assert {cost.pay for card in cards for cost in card.costs} == set(Pay)
    assert sum(card.copies for card in cards if card.kind in DUNGEON_KINDS) == 30
    tools = [text(card) for card in cards if card.kind is Kind.TOOL]
    assert tools == ["Key: opens a lock.", "Hide a monster.", own_tool]


def test_only_a_key_has_key_in_its_text():
    for card in EVERY:
        assert ("Key" in text(card)) == bool(card.gives[Pay.LOCK])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Torch", ""),
        ("Bats", "Revealed: shuffle the face-down rooms. Reward: draw 2 cards."),
        ("Door", "Impassable. To clear: open its lock or spend 4 strength."),
        ("King", "Its fall ends the game."),
    ],
)
def test_text_is_written_from_the_data(name, words):
    assert text(CARDS[name]) == words


def test_a_new_card_is_only_data(with_card):
    cards = with_card(MONSTER + 'revealed = [{ do = "discard", amount = 2 }, { do = "draw" }]')
    assert text(cards["Newt"]) == "Revealed: discard 2 cards, then draw a card."


def test_the_example_in_the_docs_says_what_they_claim(with_card):
    docs = (CARD_FILE.parents[2] / "docs" / "dev" / "delve.md").read_text(encoding="utf-8")
    example = docs.split("```toml")[1].split("```")[0]
    assert f"“{text(with_card(example)['Crypt Toad'])}”" in docs


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        (NEW, "kind"),
        (NEW + 'kind = "pet"', "kind"),
        (NEW + 'kind = "item"', "costs"),
        (NEW + 'kind = "tool"', "played"),
        (NEW + 'kind = "item"\ncosts = [{ pay = "strength" }]', "costs"),
        (NEW + 'kind = "item"\ncosts = [{ pay = "lock" }, { pay = "energy" }]', "costs"),
        (NEW + 'kind = "item"\ncosts = [{ pay = "lock", amount = 2 }]', "costs.amount"),
        (ITEM.replace("toad", "newt"), "art"),
        (ITEM + "strenght = 2", "strenght"),
        (ITEM + 'strength = "2"', "strength"),
        (ITEM + "strength = -1", "strength"),
        (ITEM + "copies = 0", "copies"),
        (ITEM + "trophy = true", "trophy"),
        (ITEM + 'played = [{ do = "fly" }]', "played.do"),
        (ITEM + 'played = [{ do = "draw", amount = 0 }]', "played.amount"),
        (ITEM + 'played = [{ do = "alert" }]', "played"),
        (MONSTER + 'removed = [{ do = "key" }]', "removed"),
        (MONSTER + "gold = 2", "gold"),
        (ITEM + "gold = -1", "gold"),
        (NEW + 'kind = "curse"\ngold = 1', "gold"),
        (ITEM + ITEM, "name"),
    ],
)
def test_a_bad_card_is_refused_by_name_and_field(with_card, entry, field):
    with pytest.raises(Refused, match=f"Card “Newt”, field “{field}”: "):
        with_card(entry)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("[[card]]", r"Card \d+, field “name”"),
        ("[[card", "cards.toml cannot be used.*at end of document"),
        ("[other]", "nothing else"),
        (NEW + 'kind = "starter"', "add up to 9, not 10"),
        (ITEM + 'played = [{ do = "curse" }]', "“Newt” gives a curse, but no card"),
        (CURSE + CURSE.replace("Newt", "Eft"), "found Newt, Eft"),
        (MONSTER + "boss = true", "found The Hollow King, Newt"),
    ],
)
def test_a_bad_set_is_refused(with_card, entry, reason):
    with pytest.raises(Refused, match=reason):
        with_card(entry)


def test_the_rules_and_the_computer_load_without_django_or_pydantic():
    script = (
        "import sys, companion.games.delve.computer;"
        "from companion.games.delve.rules import cardfile, saves;"
        "print({'django', 'pydantic'} & set(sys.modules))"
    )
    root = CARD_FILE.parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
