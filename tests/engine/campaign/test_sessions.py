from datetime import timedelta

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
    game("award")
    JournalEntry.objects.update(at=timezone.now() - timedelta(hours=7))
    assert "Start a new session" not in client.get(game.url()).text
    last_move = timezone.now() - timedelta(hours=9)
    JournalEntry.objects.update(at=last_move)
    assert "Start a new session" in client.get(game.url()).text
    game("session start")
    assert GameSession.objects.get(number=1).ended == last_move
    assert "Start a new session" not in client.get(game.url()).text
