"""The words for bosses, beyond what their scenario plays."""

import pytest

from companion import limits
from companion.models import Effect
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from companion.web.presenters.gm.rows import chips
from tests.support import GameInMemory

FIGHT = "fight Tack=ks Quill=9d Bastion=4h Sentry=2c"


@pytest.fixture
def play(game):
    play = GameInMemory(game)
    play("add Sentry")
    return lambda *lines: [play(line) for line in lines] and play


def of(play, name):
    return play.state["characters"][name]


def test_a_shield_takes_what_resistance_leaves_and_then_ends(play):
    game = play("resist Tack spades", "resist Tack ♠", "shield Tack 1", "hurt Tack 3s")
    full = of(game, "Tack")["hp"]["S"][1]
    assert of(game, "Tack")["hp"]["S"][0] == full - 0.5
    assert len(of(game, "Tack")["effects"]) == 1


def test_what_lasts_while_its_user_stands_ends_as_they_fall(play):
    rule = "all foes, when the fight starts: boost attacks -1 while I stand"
    assert of(play(f"power Sentry Dread {rule}", FIGHT), "Quill")["effects"] == ["Dread"]
    assert of(play("defeat Sentry"), "Quill")["effects"] == []


def test_a_trigger_with_nobody_in_reach_spends_no_use(play):
    rule = "all foes, close, once a fight, when the fight starts: hurt 1h"
    game = play("zones A, B", f"power Sentry Aura {rule}", FIGHT)
    assert of(game, "Sentry")["uses"] == {"Aura": 1}


def test_switch_retarget_and_tick(play):
    rule = "foe: switch; retarget; tick Flood 2"
    game = play("zones A, B", "clock Flood 6", f"power Tack Swap {rule}", FIGHT, "ok 6d")
    play("use Tack Swap on Sentry", "ok as")
    assert (of(game, "Tack")["zone"], of(game, "Sentry")["zone"]) == ("B", "A")
    assert (of(game, "Sentry")["target"], game.state["order"][-1]) == ("AS", "Sentry")
    assert game.state["clocks"] == {"Flood": [2, 6]}


def test_triggers_that_set_each_other_off_end(play):
    play("power Sentry Breed self, when an ally falls: add Scrap", FIGHT, "ok 6d", "add Scrap")
    game = play("power Sentry Purge all allies, when an ally falls: hurt 1s")
    play("hurt Scrap 1s")
    for _ in range(limits.ENEMIES):  # each newcomer is asked for a Target Card
        if game.table.steps:
            play("ok")
    assert not game.table.steps and 5 < len(game.table.others) <= limits.ENEMIES


@pytest.mark.parametrize(
    "rule, words",
    [
        ("self, always: resist ♠", "half damage"),
        ("foe: attack; crit: daze through their turn", "Major Action"),
        ("foe: ongoing hurt 1d until save agility", "Agility"),
        ("self, when my turn starts: flip 2", "face-down"),
    ],
)
def test_they_are_read_back_in_english(rule, words):
    assert words in english.describe(parse_rule(rule))


def test_a_chip_says_what_is_left_and_what_it_does(play):
    game = play("shield Tack 2", "hurt Tack ½s", "ongoing Tack hurt 1d for the fight")
    assert [(chip.name, chip.ending) for chip in chips(game.table.all(Effect))] == [
        ("Shield", "1½ left, until it is used up"),
        ("Ongoing damage", "1 ♦ damage each turn, for the fight"),
    ]
