import pytest

from companion.engine import tactics
from companion.rules.odds import percent
from tests.support import GameInMemory

SENTRY_FIRST = "fight Sentry=as Tack=ks Quill=7d Bastion=4h"


@pytest.fixture
def play(game):
    """The Sentry's turn comes with the fight."""
    play = GameInMemory(game)
    play("add Sentry")

    def lines(*lines):
        for line in lines:
            play(line)
        return tactics.suggestion(play.table)

    lines.game = play
    return lines


def test_auto_takes_the_move_that_is_suggested_and_then_ends_the_turn(play):
    suggested = play(SENTRY_FIRST)
    assert (percent(suggested.chance), suggested.of) == ("79%", "to hit")
    assert play("auto") is None
    assert play.game.table.said[0].text == f"Sentry attacks {suggested.words.split()[-1]}."
    assert play("ok fail").ends_turn
    assert play("auto", "ok") is None
    assert "a hero’s moves are the player’s" in play.game.refusal("auto")


def test_auto_says_why_it_has_no_move(play):
    assert play.game.refusal("auto") == "No fight is on."
    play(SENTRY_FIRST, "attack Sentry Tack")
    assert play.game.refusal("auto") == "Sentry’s attack is due first."


def test_a_suggestion_deals_nothing_and_changes_nothing(play):
    play("set Sentry temper anyone", "zones Gate, Yard", SENTRY_FIRST)
    before = play.game.state, play.game.table.rng.getstate()
    assert len({play().words for _ in range(10)}) == 1
    assert (play.game.state, play.game.table.rng.getstate()) == before


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["set Sentry temper weakest", "hurt Tack 3s 3d"], "Attack Tack"),
        (["set Sentry temper weakest"], "Attack Quill"),
        (["set Sentry temper weakest", "afflict Sentry charmed by Quill"], "Attack Tack"),
        (
            ["set Sentry temper nearest", "zones A, B, C", "place Bastion B"],
            "Attack Bastion",
        ),
        (
            ["set Sentry temper vengeful", "attack Bastion Sentry", "ok pass", "ok 1s"],
            "Attack Bastion",
        ),
        (
            [
                "set Sentry temper weakest",
                "power Bastion Jeer round, foe: taunt for the fight",
                "use Bastion Jeer on Sentry",
            ],
            "Attack Bastion",
        ),
        (
            [
                "set Sentry reach close",
                "zones A, B, C, D",
                "place Bastion B",
                "set Sentry temper nearest",
            ],
            "Go to B and attack Bastion",
        ),
        (
            ["set Sentry reach close", "zones A, B, C, D", "set Sentry temper weakest"],
            "Dash, go to A and attack Quill",
        ),
        (["set Sentry reach close", "set Sentry speed 1", "zones A, B, C, D"], "Dash and go to B"),
        (
            ["set Sentry reach close", "zones A, B", "afflict Sentry stacked"],
            "Repeat the Stacked save",
        ),
        (["zones A, B", "power Sentry Toll foes in a zone: hurt 2c"], "Use Toll on A"),
        (["power Sentry Mend minor, self: heal 2", "hurt Sentry 2s"], "Use Mend"),
        (["power Sentry Mend minor, self: heal 2", "set Sentry temper weakest"], "Attack Quill"),
        (["hurt Tack,Quill,Bastion 9s 9d 9c 9h"], "End the turn"),
    ],
)
def test_what_is_suggested_can_be_played(play, lines, words):
    assert play(SENTRY_FIRST, *lines).words == words
    play("auto")
    assert play.game.faults() == []


def test_a_charmed_enemy_does_not_catch_the_charmer_in_a_blast(play):
    play("power Sentry Toll all foes: hurt 2c", SENTRY_FIRST)
    assert play().words.startswith("Use Toll")
    assert play("afflict Sentry charmed by Tack").words in ("Attack Quill", "Attack Bastion")


def test_fear_is_in_the_odds(play):
    assert percent(play(SENTRY_FIRST, "afflict Sentry frightened by Tack").chance) == "56%"


@pytest.mark.parametrize("terms", ["free, 1 use", "free"])
def test_a_free_power_is_not_used_without_end(play, terms):
    play(f"power Sentry Spit {terms}, foe: hurt 0.5c", SENTRY_FIRST)
    assert play().words.startswith("Use Spit")
    assert play("auto").words.startswith("Attack")


def test_an_ally_goes_for_a_foe_who_is_not_already_wearing_away_or_hidden(play):
    play("add Sentry", "add Scrap hidden", "add Squire 3 3 3 3 ally", "set Squire attack 2")
    play("fight Squire=as Tack=ks Quill=7d Bastion=4h")
    assert play("hurt Sentry 2s").words == "Attack Sentry 2"


def test_a_blow_that_also_slows_beats_one_that_does_not(play):
    lines = "zones Gate, Yard", "power Sentry Sting foe: attack; hit: inflict slowed"
    assert play(*lines, SENTRY_FIRST).words.startswith("Use Sting")


@pytest.mark.parametrize(
    "rule",
    [
        "minor, foe: ongoing hurt 1h until save vitality",
        "minor, self: resist ♠ for the fight",
        "minor, self: shield 3",
        "minor, foe: daze through their turn",
        "minor, self: flip 2",
        "minor, self: discard",
    ],
)
def test_the_words_for_bosses_are_worth_using(play, rule):
    suggested = play("award 2h 3h", f"power Sentry Trick {rule}", SENTRY_FIRST)
    assert suggested.words.startswith("Use Trick")


def test_minions_attack_as_a_group(play):
    first = 'fight "Scrap 1"=as "Scrap 2"=ad "Scrap 3"=ac Tack=ks Quill=7d Bastion=4h'
    assert play("remove Sentry", "add Scrap x3", first).words.endswith("as a group of 3")


def test_a_foe_who_could_not_get_back_is_shoved(play):
    lines = "zones A, B, C", "place Sentry B", "place Tack B", "set Tack reach close"
    struck = SENTRY_FIRST, "attack Sentry Tack", "ok fail"
    assert play(*lines, *struck).ends_turn
    assert play("set Tack speed 0").words == "Use Shove on Tack"
