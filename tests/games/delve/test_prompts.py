import pytest

from companion.games.delve.prompts import prompt
from companion.games.delve.rules.view import view_of
from tests.games.delve.table import after, table


@pytest.mark.parametrize(
    ("rooms", "moves", "words"),
    [
        ("", [], "rent a tool or go to a room"),
        ("", ["rent Spyglass Sword"], "Use the Spyglass now"),
        ("", ["rent Spyglass Sword", "use Spyglass"], "peek at. (2 to go)"),
        ("", ["walk 1 Torch"], "any card is one energy), or walk on"),
        ("", ["walk 5 Torch Boots Boots"], "or end your turn"),
        ("", ["walk 1 Torch", "claim 0 Sword"], "Pick cards to go on"),
        ("Chest", ["walk 1 Torch"], "Chest: open its lock, or walk on"),
        ("Door", ["walk 1 Torch"], "bars the way. To remove it, open its lock or spend 4 strength"),
        ("Troll!", ["walk 1 Torch"], "can do no more"),
        ("", ["end"], "Bo is delving"),
    ],
)
def test_the_prompt_says_what_to_do_next(rooms, moves, words):
    assert words in prompt(view_of(after(table(rooms), *moves), 0), "Bo")
