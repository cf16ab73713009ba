import pytest

from companion.engine.journal.phrases import Clue, phrase
from companion.engine.journal.secrets import for_players
from companion.models import Character, Clock

TACK = Character(name="Tack", kind="hero")
LURKER = Character(name="Lurker", kind="enemy", hidden=True)
SCRAPS = [Character(name=f"Scrap {n}", kind="enemy", copy_of="Scrap") for n in range(1, 5)]


@pytest.mark.parametrize(
    ("template", "values", "words"),
    [
        ("Go[ to {place}].", {"place": ""}, "Go."),
        ("Go[ to {place}| home].", {"place": None}, "Go home."),
        ("[{n} left|none]", {"n": 0}, "0 left"),
        ("[{hit}hits|misses]", {"hit": True}, "hits"),
        ("[{hit}hits|misses]", {"hit": False}, "misses"),
        ("{who:crowd} {who:is/are}", {"who": [TACK, *SCRAPS]}, "Tack and Scrap ×4 are"),
        ("{who:range}", {"who": SCRAPS}, "Scrap 1 to Scrap 4"),
        ("{n} {n:round/rounds}", {"n": 1}, "1 round"),
        ("Say {text}", {"text": "{n} [a|b]"}, "Say {n} [a|b]"),
    ],
)
def test_a_template_is_filled(template, values, words):
    assert phrase(template, **values) == words


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (phrase("{who} waves.", who=TACK), "Tack waves."),
        (phrase("{who} waves.", who=LURKER), ""),
        (phrase("{who} wave.", who=[TACK, LURKER, SCRAPS[0]]), "Tack and Scrap 1 wave."),
        (phrase("Hit[ by {who}].", who=LURKER), "Hit."),
        (phrase("Hit by [{who}|something].", who=LURKER), "Hit by something."),
        (phrase("No[: {why}].", why=phrase("{who} is there", who=LURKER)), "No."),
        (phrase("A draw[ against {card}].", card=Clue("K♠", to=[LURKER])), "A draw."),
        (phrase("{clock} fills.", clock=Clock(name="Dawn", hidden=True)), ""),
    ],
)
def test_players_are_told_what_is_not_secret(said, told):
    assert for_players(said) == told
