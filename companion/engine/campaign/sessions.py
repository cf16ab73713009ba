"""Game sessions, and the notes made in them."""

from datetime import datetime, timedelta

from companion import limits
from companion.engine.fight import economy
from companion.engine.journal.kinds import Kind
from companion.engine.state.validation import require_length
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import GameSession
from companion.rules.payments import JOKERS_A_SESSION
from companion.text.words import listed

IDLE = timedelta(hours=8)
_NO_EVENING = ("", Kind.PREP, Kind.REMARK, Kind.NEW_HERO, Kind.BACKUP_FAILED)


def next_number(table: Table) -> int:
    return table.last_session.number + 1 if table.last_session else 1


def start(table: Table, title: str = "") -> None:
    require_length(title, limits.LINE, "A title")
    if table.session:
        end(table)
    number = next_number(table)
    present = [hero.name for hero in table.party]
    table.last_session = table.add(
        GameSession, number=number, title=title, started=table.clock(), attendance=present
    )
    _return_jokers(table)
    economy.restore_uses(table, "session")
    table.label = f"Session {number} begins"
    text = "Session {number} begins[, with {present}]."
    scene = _named_since(table)
    table.say(Kind.SESSION_START, text, number=number, present=listed(present), scene=scene)


def _named_since(table: Table) -> str:
    """A scene's name that was given between sessions, which the new one's recap needs."""
    named = table.last_said(topic="scene") if table.scene.name else None
    if not named or named.session_id:
        return ""
    opened = table.last_said(kind=Kind.SESSION_START.value)
    return "" if opened and opened.pk > named.pk else table.scene.name


def ensure_open(table: Table) -> None:
    """Play starts a session by itself. The undo keeps the name of whatever was played."""
    if not table.session:
        start(table)
        table.label = ""


def end_evening(table: Table) -> None:
    """Absence was for tonight, unless a fight is waiting to go on as it stands."""
    last = None if table.session else table.last_said()
    if last and not last.session_id and last.kind not in _NO_EVENING:
        ensure_open(table)  # An evening of nothing but housekeeping can be ended too.
    end(table)
    for hero in table.heroes:
        if not table.scene.round and not hero.is_unfolding:
            hero.absent = False


def end(table: Table) -> None:
    session = table.session
    if session is None:
        raise Refused("No game session is open.")
    played = table.last_said(session_id=session.pk)
    table.say(Kind.SESSION_END, "Session {number} ends.", number=session.number)
    session.ended = played.at if played and is_idle(table, played.at) else table.clock()
    _return_jokers(table)
    economy.restore_uses(table, "session")
    table.wants_backup, table.scene.held_moment = True, 0


def is_idle(table: Table, last_action: datetime) -> bool:
    return table.clock() - last_action > IDLE


def note(table: Table, text: str, for_players: bool = False) -> None:
    if not text:
        raise Refused("Type the note after the word.")
    table.label = "A note"
    table.say(Kind.PUBLIC_NOTE if for_players else Kind.NOTE, "{note}", note=text)


def describe(table: Table, session: GameSession, title: str, attendance: list[str]) -> None:
    session.title, session.attendance = title, attendance
    text = "The title and attendance of session {number} are edited."
    table.say(Kind.PREP, text, number=session.number)


def rename_in_attendance(table: Table, old: str, new: str | None) -> None:
    """Attendance is kept by name, so it follows a hero who is renamed, or with None deleted."""
    for session in table.fetch(GameSession):
        names = (new if name == old else name for name in session.attendance)
        session.attendance = list(dict.fromkeys(filter(None, names)))


def _return_jokers(table: Table) -> None:
    for hero in table.heroes:
        hero.jokers, hero.joker_offered = JOKERS_A_SESSION, False
