"""What the reel holds for each screen. tests/browser/test_moments.py plays it."""

import html
import json
import re
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from companion.exchange import exports, json_format
from companion.models import JournalEntry, Power
from tests.moves import play_at_random, scar_the_party
from tests.support import FIGHT

FALL = "hurt Quill 9s 9d 9c 9h"
LAST_TURN = (*FIGHT, FALL, "set Quill unfolding 3", "next")


def cues_in(page):
    reel = (
        page.partition('<template id="reel"')[2]
        .partition("</main>")[0]
        .partition('<form id="bar"')[0]
    )
    return [
        html.unescape(" ".join(re.sub("<.*?>", " ", cue).split()))
        for cue in re.split("<div data-when=.*?>", reel)[1:]
    ]


@pytest.fixture
def play(game, visit):
    """Plays these lines after a pause, and returns the words of each cue on the screen."""

    def cues(*lines, screen="display/"):
        if lines:
            JournalEntry.objects.update(at=F("at") - timedelta(minutes=1))
        game(*lines)
        return cues_in(visit().get(game.url(screen)).text)

    return cues


def test_a_draw_and_its_damage_are_one_beat_and_an_enemys_hp_stays_secret(game, play):
    game("rule real-cards on", "rule pace quick", *FIGHT, "attack Sentry Quill")
    [hit] = play("ok 7h 2c")
    assert hit.startswith("Sentry hits Quill critical 7 7 2 2 vs 7 7 −1 −1")
    assert play("attack Tack Sentry", "ok 10h 2c 3c") == [
        "Tack hits Sentry critical 10 10 2 2 3 3 vs 10 10"
    ]


def test_a_phone_has_its_own_beats_and_the_gm_none(game, play):
    game(*FIGHT)
    assert len(play("hurt Tack,Quill 1s")) == 2
    [own] = play(screen=f"phone/{game.who('Quill').pk}/")
    assert own.startswith("Quill takes")
    assert play(screen="") == []


def test_a_fight_begins_and_is_won(game, play):
    [*_, begins] = play("add Sentry", "add Scrap hidden", "fight Tack=ks Quill=7d Sentry=10c")
    assert "Sentry" in begins and "A fight begins" in begins and "Scrap" not in begins
    game("skip", "attack Tack Sentry", "ok 10h 2c 3c", "ok", "scar Quill 9h major")
    [won] = play("defeat Sentry", "fight end")[1:]
    assert won.endswith("In 1 round The fight is won The best blow: Tack on Sentry.")
    assert "Quill: Major Scar" in won


def test_a_fight_that_is_left_is_no_moment(game, play):
    game(*FIGHT)
    assert play("fight end") == []


def test_a_boss_has_one_moment_for_its_phase_and_new_form_and_a_minion_none(game, play):
    game(
        "enemy Bell 9 9 9 9",
        "enemy Ogre 5 5 5 5",
        "power Ogre Crack self, when defeated: become Bell",
    )
    game("power Scrap Pop self, when defeated: heal 1", "add Ogre", "add Scrap")
    game.perform(lambda table: setattr(table.all(Power)[0], "effect", "It rings once more."))
    assert play("hurt Ogre 9s 9d 9c 9h") == ["Ogre becomes Bell Crack It rings once more."]
    assert play("hurt Scrap 9s")[0] == "Scrap uses Pop."


def test_an_unfolding_from_its_fall_to_its_rescue(game, play, visit):
    game(*FIGHT)
    assert "Quill begins to Unfold 4 turns to save them." in play(FALL)[-1]
    assert "Turn 1 of 4 Quill is Unfolding A Minor Scar. 3 turns left." in play("next", "ok")[-1]
    game("skip", "next", "ok 3h")
    standing = visit().get(game.url("display/")).text
    assert "Bastion draws" in standing and standing.count('class="possible"') == 1
    verdict, stabilized = play("ok 9h")
    assert verdict.endswith("Medicine for Quill All share hearts")
    assert stabilized.endswith("Thanks to Tack and Bastion. A Minor Scar stays.")


def test_the_four_cards_and_then_the_unfolded_stay_until_the_gm_goes_on(game, play):
    game(*LAST_TURN)
    assert "Quill is lost No hearts." in play("ok 2s 3d 4c 5s")[-1]
    assert "Quill is lost" in play("note Later")[-1]
    assert "Unfolded Quill Level 1 Caster" in play("onward")[-1]
    assert play("onward", "tell Later") == []
    assert "Unfolded Quill" in play("again")[-1]


def test_going_on_leaves_undo_and_redo_alone(game, play):
    game(*LAST_TURN, "ok 2s 3d 4c 5h", "note Oops", "undo", "onward", "redo", "undo")
    assert "four cards" not in "".join(play())
    assert "four cards" not in "".join(play("undo"))
    assert "Quill is saved" in play("redo")[-1]


def test_a_scar_a_clock_and_a_challenge(game, play):
    game("scar Tack 9h severe Held the door.", "set Tack grit 1", "check Tack grit vs 9c")
    assert "Tack’s Severe Scar It deals 1 damage in its suit. Held the door." in play("ok 9h")[1]
    assert play("clock Dawn 2", "clock Doom 2 hidden", "tick Dawn 2", "tick Doom 2") == [
        "The clock is full Dawn"
    ]
    assert play("again") == ["The clock is full Dawn"] * 2
    assert play("challenge Haggle 1 1", "challenge pass") == [
        "The challenge is won Haggle 1 success and 0 failures."
    ]


def test_moments_can_be_turned_off(game, play):
    assert "no moment" in game.refusal("again")
    game("rule moments off", *LAST_TURN)
    assert not [cue for cue in play("ok 2s 3d 4c 5s") if "Quill" in cue]


def test_a_flood_of_lines_loses_no_moment(game, play):
    game(
        "clock Dawn 2 rounds",
        "tick Dawn",
        "add Scrap x30",
        "rule pace quick",
        "rule enemy-hp exact",
    )
    game(
        "set heroes armor 99",
        "set heroes tricks 0",
        "fight Tack=as Quill=2d Bastion=3h",
        "next",
        "next",
        "next",
    )
    game("order Tack,Scrap 1", "move Tack down")
    assert "The clock is full Dawn" in play("auto all")


@pytest.mark.parametrize(
    "facts",
    [{}, {"sizes": "x", "card": 1, "size": -4, "amounts": [1], "won": 1, "boss": 1, "turn": "y"}],
)
def test_an_import_with_odd_facts_breaks_no_screen(game, visit, facts):
    scar_the_party(game, Random(1))
    game(
        "rule pace quick", "clock Dawn 2", "tick Dawn 2", *LAST_TURN[:2], FALL, "next", "ok", "next"
    )
    play_at_random(game, Random(1), 60)
    document = json.loads(game.export())
    for number, line in enumerate(document["journal"]):
        line.update(facts=facts, people=line["people"] if number % 2 else [])
    copy = exports.import_campaign(json_format.parse(json.dumps(document).encode()), "Copy")
    for screen in ("", "display/"):
        assert visit().get(f"/c/{copy.pk}/{screen}").status_code == 200
