"""What can be typed, and what the app says back. The rules themselves are in tests/scenarios."""

import pytest

from companion.commands import COMMANDS
from companion.engine.campaign import prep
from companion.engine.powers import library
from companion.models import BestiaryEntry
from tests.support import FIGHT

QUILL_FALLS = "hurt Quill 3s 5d 3c 3h"


def wounded(game):
    characters = game.state["characters"].items()
    return {name for name, each in characters if any(a < b for a, b in each["hp"].values())}


@pytest.fixture
def crowd(game):
    game(*(f"add {name} 3 3 3 3" for name in ("Dan", "Daniel", '"Old Tom"', "Inés")))
    game("add Sentry x2")
    return game


def test_names_are_matched_exactly_and_then_by_prefix(crowd):
    meant = {
        "Tack": ["Tack", "tACK", "ta", '"Tack"'],
        "Dan": ["Dan", "dan", '"dan"'],
        "Daniel": ["dani", "DANIEL"],
        "Old Tom": ['"Old Tom"', "'old tom'", "“Old Tom”", "old tom", "old", '"old t"'],
        "Inés": ["INÉS", "ines"],
        "Sentry 2": ['"Sentry 2"', "Sentry 2", "sentry2"],
    }
    for name, spellings in meant.items():
        for typed in spellings:
            crowd(f"hurt {typed} 1s")
            assert wounded(crowd) == {name}, typed
            crowd("undo")


def test_an_ambiguous_name_lists_the_candidates(crowd):
    assert crowd.refusal("hurt da 1s") == "“da” could be Dan or Daniel."
    assert crowd.refusal("hurt sen 1s") == "“sen” could be Sentry 1 or Sentry 2."
    assert crowd.refusal("inflict Tack s") == "“s” could be Slowed, Stacked or Susceptible."


def test_groups(crowd):
    crowd("add Page 1 1 1 1 ally", "absent Bastion", "remove Daniel, Inés, old")
    groups = {
        "Tack,Quill": {"Tack", "Quill"},
        "ta , qu": {"Tack", "Quill"},
        '"Sentry 1",Dan': {"Sentry 1", "Dan"},
        "HEROES": {"Tack", "Quill"},
        "enemies": {"Dan", "Sentry 1", "Sentry 2"},
        "heroes, Page": {"Tack", "Quill", "Page"},
    }
    for typed, names in groups.items():
        crowd(f"hurt {typed} ½s")
        assert wounded(crowd) == names, typed
        crowd("undo")


def test_someone_named_twice_is_hit_once(game):
    game("hurt heroes,Tack 1s")
    assert game.hp("Tack")["S"] == [4, 5]


def test_heroes_leaves_out_one_who_cannot_be_healed(game):
    game(*FIGHT, QUILL_FALLS, "hurt Tack 1s", "heal heroes 1s")
    assert wounded(game) == {"Quill"}


@pytest.mark.parametrize(
    ("typed", "pool"),
    [
        ("7h 8H 9♥ 10♡", "7H 8H 9H 10H"),
        ("10s td TC", "10S 10D 10C"),
        ("jc,qd, Ks ,a♠", "JC QD KS AS"),
        ("7♥\ufe0f 8♦\ufe0f", "7H 8D"),
    ],
)
def test_spellings_of_cards(game, typed, pool):
    game(f"award {typed}")
    assert game.state["pool"] == pool.split()
    game(f"spend {typed}")
    assert game.state["pool"] == []


def test_spellings_of_amounts(game):
    left = {"1.5s": 3.5, "1,5s": 3.5, "1½S": 3.5, "½♠": 4.5, "1/2s": 4.5, "1s,2s": 2, "2 spades": 3}
    for typed, expected in left.items():
        game("rest", f"hurt Tack {typed}")
        assert game.hp("Tack")["S"] == [expected, 5], typed


def test_an_improvised_enemy_takes_the_same_spellings(game):
    game("add Door Guard 1,5 1½ 1/2 2 x2")
    assert game.hp("Door Guard 2") == {
        "S": [1.5, 1.5],
        "D": [1.5, 1.5],
        "C": [0.5, 0.5],
        "H": [2, 2],
    }


def test_case_and_spacing_do_not_matter(game):
    game("ADD sen", "  Fight  tack = KS, quill=5D\tba=4h se=9c ", "OK 2S")
    game("Inflict TA fri BY sen VS 3H Upper")
    assert (game.prompt.title, game.prompt.count) == ("Tack saves against Frightened", 2)
    assert str(game.prompt.against) == "3♥"


@pytest.mark.parametrize("typed", ["2h 3h", "2H,3H", "10♥ 2♥"])
def test_cards_alone_answer_the_step(game, typed):
    game("inflict Quill charmed vs 6c", typed)
    assert game.state["step"] is None


def test_comments_and_empty_lines_do_nothing(game):
    before = game.export()
    assert game("", "   ", "# hurt Tack 1s") == []
    assert game.export() == before


def test_help(game):
    assert [line.split()[0] for line in game("help")] == sorted(COMMANDS)
    [line] = game("help inflict")
    assert line.startswith("inflict NAMES CONDITION")


def test_a_power_is_used_by_name(game):
    def learn(table):
        power = {"name": "Paper Cut", "cost": "♠♠", "effect": ""}
        library.save_power(table, table.party[0], None, power)

    game.perform(learn)
    game("session start", "award 2s 3h 4s")
    assert "suits do not match" in game.refusal("use Tack paper 2s 3h")
    assert game("use Tack paper cut") == ["Tack uses Paper Cut, paying 2♠ 4♠."]
    assert game.state["pool"] == ["3H"]


def test_an_encounter_is_called_by_name(game):
    counts = {BestiaryEntry.objects.get(name="Scrap").pk: 2}
    game.perform(lambda table: prep.save_encounter(table, None, {"name": "Ambush"}, counts))
    game("encounter amb hidden", "reveal Scrap 2")
    hidden = {each.name: each.hidden for each in game.table.others}
    assert hidden == {"Scrap 1": True, "Scrap 2": False}


def test_undo_and_redo_name_what_they_do(game):
    game("hurt Tack 1.5d")
    assert game("undo", "redo") == ["Undone: Tack takes 1½ ♦.", "Redone: Tack takes 1½ ♦."]


MISTAKES = {
    "hurt Tak 1s": "No one called Tak. Tack?",
    "hurt Tack,Quil,Bob 1s": "No one called Bob.",
    "hrut Tack 1s": "No command called hrut. hurt?",
    "xyzzy": "Type help for the list.",
    "hurt": "Expected a name.",
    "hurt Tack": "Say how much, and in which suit",
    "hurt Tack 2": "“2” is not an amount with a suit",
    "hurt Tack 0.3s": "steps of ½",
    "inflict Tack": "Slowed, Frightened, Charmed, Susceptible, Stacked",
    "inflict Tack slowd": "No condition called slowd. Slowed?",
    "check Tack finess3": "finesse",
    "check Tack grit twice": "“twice” was not expected. It goes: check NAMES SKILL",
    "attack Tack Tack": "someone else",
    "add Sentri": "Nothing in the bestiary is called Sentri. Sentry?",
    "award 1h": "“1h” is not a card",
    "award 2s": "already in the pool",
    "award 10c": "already a Target Card",
    "spend 9d": "9♦ is not in the pool.",
    "spend joker": "joker:NAME",
    "fight Tack": "Tack=ks",
    "rule face-bonus maybe": "on or off",
    "rule face on": "face-bonus or face-down-rank",
    "scar Tack ks bad": "minor, major, severe or fatal",
    "ok": "No step is due.",
    "7h": "No step is due.",
    "redo": "nothing to redo",
}
WRONG_HANDS = {
    "slowed 7h": "2 cards, not 1",
    "slowed 7h 8h": "a pair is two cards of one rank",
    "slowed 7h 7h": "7♥ is there twice",
    "slowed 7h 7s": "7♠ is not in the pool",
    "slowed 7h joker:Quill": "Quill has 0 Jokers left",
    "susceptible 7h 8h 2s": "three ranks in sequence",
    "susceptible kh ah 2s": "K-A-2 is not a straight",
    "stacked 7h 8h 2s": "three cards of one suit",
    "stacked 7h 8h ah": "a face-down card has no suit",
    "charmed": "Tack is not Charmed.",
}


def test_a_mistake_is_told_what_was_expected(game):
    game(*FIGHT)
    for line, reason in MISTAKES.items():
        assert reason in game.refusal(line), line


def test_a_wrong_hand_is_told_why(game):
    game("award 7h 8h 2s kh ah", "flip ah", "set Quill jokers 0")
    game("afflict Tack slowed", "afflict Tack susceptible", "afflict Tack stacked")
    for line, reason in WRONG_HANDS.items():
        assert reason in game.refusal(f"pay Tack {line}"), line


def test_a_payment_at_the_wrong_time_is_told_when(game):
    game(*FIGHT, "afflict Quill slowed by Sentry")
    assert "on Quill’s own turn" in game.refusal("pay Quill slowed")
    game("next")
    assert "must Call It first" in game.refusal("pay Quill slowed")
    assert "Quill’s Call It is due first" in game.refusal("next")
    game("ok 2h", "attack Quill Sentry", "skip")
    assert "already acted" in game.refusal("pay Quill slowed")


def test_a_result_is_explained(game):
    results = {
        "9h": "9♥ matches, a Perfect Success.",
        "9s": "9♠ matches, a Critical Success.",
        "jd": "J♦ is 2 away, a Full Success.",
        "6c": "6♣ is 3 away, a Partial Success.",
        "2c": "2♣ is 6 away, a Failure.",
    }
    for drawn, ending in results.items():
        assert game("check Tack grit vs 9h", f"ok {drawn}")[-1].endswith(ending)


@pytest.mark.parametrize(("most", "told"), [(2.5, "♥ to 2."), (2, "♥ to 1½. 3 rounds left.")])
def test_wearing_down_counts_the_last_rounds(game, most, told):
    game(f"set Tack hearts max {most}", *FIGHT, "hurt Tack 4h")
    assert f"Tack wears down: {told}" in game("next", "ok 3s", "next", "ok 4s", "next", "next")


@pytest.mark.parametrize(
    ("setting", "line", "override"),
    [
        ("inflict Tack slowed by Sentry", "ok pass", True),
        ("inflict Tack slowed by Sentry", "ok fail", True),
        ("inflict Tack slowed by Sentry", "skip", True),
        ("inflict Tack slowed by Sentry", "ok 9s 2h 3h", False),
        ("attack Tack Sentry|ok 9s 2h 3h", "ok 1s", True),
        ("attack Tack Sentry|ok 9s 2h 3h", "ok", False),
        ("", "afflict Tack slowed", True),
        ("afflict Tack slowed", "cure Tack slowed", True),
        ("", "set Tack spades 1", True),
        ("", "target Sentry 3c", True),
        ("defeat Sentry", "revive Sentry", True),
        (QUILL_FALLS, "stabilize Quill h", True),
        (QUILL_FALLS, "fight end force", True),
        ("", "fight end", False),
    ],
)
def test_the_journal_marks_overrides(game, setting, line, override):
    game(*FIGHT, *setting.split("|"))
    known = len(game.journal)
    game(line)
    assert any(entry.override for entry in game.journal[known:]) is override


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("cure heroes slowed", "This takes one name, and “heroes” stands for several."),
        ("target all sentry 2c", "“all” stands for several."),
        ("zones ,", "Name the zones in order"),
        ("zones Gate, @1", "A zone’s name cannot begin with @."),
        ('power Tack "" self: heal 1', "A name is needed."),
        ("set Tack reach distant", "The reach is close, near, far or any."),
    ],
)
def test_a_slip_about_powers_zones_or_groups_is_explained(game, line, why):
    game("add Sentry x2", "zones Gate, Yard")
    assert why in game.refusal(line)
