import pytest

from companion.games.delve.prompts import prompt, public_prompt
from companion.games.delve.rules.view import view_of
from tests.games.delve.table import after, table


@pytest.mark.parametrize(
    ("rooms", "moves", "words"),
    [
        ("", [], "rent a tool or go to a room"),
        ("", ["rent Spyglass Sword"], "Use the Spyglass now (peek at 2 rooms)"),
        ("", ["rent Key Sword"], "The Key lets you open a lock this turn. Pick cards"),
        ("", ["rent Draught Sword"], "The Draught lets you hide a monster"),
        ("", ["rent Spyglass Sword", "use Spyglass"], "peek at. (2 to go)"),
        ("", ["walk 1 Torch"], "costs 1 energy (any card is one). Pay for it, or walk on."),
        ("Sabre", ["walk 1 Torch"], "Sabre is locked: it takes a Key. Your hand falls short. Walk"),
        ("Sabre", ["rent Key Sword", "walk 1 Torch"], "Pick your Key and unlock it, or walk on."),
        ("Idol", ["walk 1 Torch Boots Boots"], "costs 3 energy (any card is one). Your cards can"),
        ("Rat", ["walk 1 Torch Boots Boots"], "2 strength to defeat it. Fight, or end your turn."),
        ("Troll", ["walk 1 Torch"], "Your hand falls short. Walk on, or end your turn."),
        ("", ["walk 5 Torch Boots Boots"], "or end your turn"),
        ("", ["walk 1 Torch", "claim 0 Sword"], "Pick cards to go on"),
        ("Chest", ["walk 1 Torch"], "Chest: to remove it, open its lock. Your hand falls short."),
        ("Door", ["walk 1 Torch"], "bars the way. To remove it, open its lock or spend 4 strength"),
        ("Troll!", ["walk 1 Torch"], "can do no more"),
        ("", ["end"], "Bo is delving"),
    ],
)
def test_the_prompt_says_what_to_do_next(rooms, moves, words):
    assert words in prompt(view_of(after(table(rooms), *moves), 0), "Bo")


def test_the_public_prompt_is_the_same_for_every_item_and_only_for_items():
    views = [view_of(after(table(room), "walk 1 Torch"), 0) for room in ("Sabre", "Idol", "Rat")]
    locked, priced, monster = map(public_prompt, views)
    assert locked == priced
    assert "Hold to peek" in locked
    assert monster is None
