from datetime import timedelta

import pytest
from django.utils import timezone

from companion.models import GameSession, JournalEntry
from tests.support import FIGHT


def test_preparation_starts_no_session_and_play_does(game):
    game("scar Tack ks minor", "absent Quill", "rule real-cards on")
    assert game.table.session is None
    game("note We begin.")
    assert game.table.session.attendance == ["Tack", "Bastion"]
    game("present Quill")
    assert game.table.session.attendance == ["Tack", "Bastion", "Quill"]


def test_absence_is_for_one_night(game):
    game("session start", "hurt Tack 1s", "absent Tack, Quill")
    assert game.table.session.attendance == ["Tack", "Bastion"]
    game("session end", "session start")
    assert game.table.session.attendance == ["Tack", "Quill", "Bastion"]


def test_a_fight_left_half_way_is_as_it_was_next_week(game):
    game(*FIGHT, "inflict Tack slowed by Sentry")
    left = game.state
    game("session end", "session start")
    assert game.state == left


def test_after_eight_idle_hours_a_new_session_is_offered(game, client):
    game("tell We begin.")
    JournalEntry.objects.update(at=timezone.now() - timedelta(hours=7))
    assert "Start a new session" not in client.get(game.url()).text
    last_move = timezone.now() - timedelta(hours=9)
    JournalEntry.objects.update(at=last_move)
    assert "Start a new session" in client.get(game.url()).text
    game("session start")
    assert GameSession.objects.get(number=1).ended == last_move
    assert "Start a new session" not in client.get(game.url()).text


def test_housekeeping_between_sessions_starts_none(game, client):
    game("add Sentry x2", "afflict heroes slowed", "hurt Tack 2s", "clock Flood 4", "show Hello")
    game("challenge Haggle 2 2", "session end")
    for line in (
        *("rename Vault", "give Tack Rope", "award 2h", "swap 2h 3h", "flip 3h", "heal Tack 1s"),
        *("set Tack armor 1", "cure Tack slowed", "clear", "rest", "clock Doom 6", "unclock Flood"),
        *("hide Sentry 1", "remove Sentry 2", "zones Gate, Yard", "place Tack Yard", "show none"),
        *('mark Tack "Owes"', "unmark Tack Owes", "target scene 9c", "challenge end"),
        *("rule real-cards on", "award", "ok 4h"),
    ):
        game(line)
        assert game.table.session is None, line
    assert "stage-previously" in client.get(game.url()).text


@pytest.mark.parametrize("line", ["show Hello", "challenge Haggle 2 2", "hurt Tack 1s", "scene"])
def test_play_starts_a_session(game, line):
    game(line)
    assert game.table.session.number == 1


def test_jokers_that_are_set_first_are_not_reset_by_the_sessions_start(game):
    game("set Tack jokers 1", "note We begin.")
    assert game.who("Tack").jokers == 1


def test_an_evening_of_housekeeping_can_be_ended_once(game):
    assert game("award 2h", "session end")[-1] == "Session 1 ends."
    assert game.refusal("session end") == "No game session is open."
