"""The GM's own telling of a game session."""

from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import GameSession, Recap


def write(table: Table, session: GameSession, for_players: bool, text: str, covers: int) -> None:
    """With no text, the session is told from its journal again."""
    recap = next(iter(table.fetch(Recap, session_id=session.pk, for_players=for_players)), None)
    whose = f"The {'players’' if for_players else 'GM’s'} recap of session {session.number}"
    if text:
        recap = recap or table.add(Recap, session=session, for_players=for_players)
        recap.text, recap.covers = text, covers
        table.say(Kind.PREP, "{recap} is edited.", recap=whose)
    elif recap:
        table.drop(recap)
        table.say(Kind.PREP, "{recap} is told from the journal again.", recap=whose)
