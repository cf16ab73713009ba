"""Game sessions, and the notes made in them."""

import sqlite3
from datetime import datetime, timedelta

from django.utils import timezone

from companion import limits
from companion.errors import Refused
from companion.models import GameSession, JournalEntry
from companion.play.cast import require_length
from companion.play.table import Table
from companion.rules.payments import JOKERS_A_SESSION
from companion.storage import backups
from companion.words import listed

IDLE = timedelta(hours=8)


def start(table: Table, title: str = "") -> None:
    require_length(title, limits.LINE, "A title")
    if table.session:
        end(table)
    number = table.last_session.number + 1 if table.last_session else 1
    present = [hero.name for hero in table.party]
    table.last_session = table.add(GameSession, number=number, title=title, attendance=present)
    _return_jokers(table)
    table.label = f"Session {number} begins"
    table.say(table.label + (f", with {listed(present)}." if present else "."), topic="session")


def ensure_open(table: Table) -> None:
    """Play starts a session by itself. The undo keeps the name of whatever was played."""
    if not table.session:
        start(table)
        table.label = ""


def end_evening(table: Table) -> None:
    """Absence was for tonight, unless a fight is waiting to go on as it stands."""
    end(table)
    for hero in table.heroes:
        if not table.scene.round and not hero.is_unfolding:
            hero.absent = False


def end(table: Table) -> None:
    session = table.session
    if session is None:
        raise Refused("No game session is open.")
    played = JournalEntry.objects.filter(session=session).order_by("-pk").first()
    table.say(f"Session {session.number} ends.", topic="session")
    session.ended = played.at if played and is_idle(played.at) else timezone.now()
    _return_jokers(table)
    try:
        backups.make("session")
    except (OSError, sqlite3.Error) as error:
        table.say(f"No backup could be made: {error}.", topic="session", secret=True)


def is_idle(last_action: datetime) -> bool:
    return timezone.now() - last_action > IDLE


def note(table: Table, text: str, for_players: bool = False) -> None:
    if not text:
        raise Refused("Type the note after the word.")
    table.label = "A note"
    table.say(text, topic="note", secret=not for_players)


def describe(table: Table, session: GameSession, title: str, attendance: list[str]) -> None:
    session.title, session.attendance = title, attendance
    table.say(f"The title and attendance of session {session.number} are edited.", secret=True)


def _return_jokers(table: Table) -> None:
    for hero in table.heroes:
        hero.jokers, hero.joker_offered = JOKERS_A_SESSION, False
