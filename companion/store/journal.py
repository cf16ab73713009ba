"""The end of the journal, which live screens read after every action."""

from companion.models import JournalEntry
from companion.store import sql

_PUBLIC = "public > ''"


def latest(campaign_id: int, count: int, public: bool = False) -> list[JournalEntry]:
    """Newest first. With `public`, only those that players were told something of."""
    return _entries(campaign_id, count, _PUBLIC if public else "1")


def latest_lines(campaign_id: int, count: int) -> list[tuple[int, str, str, bool]]:
    """Id, text, topic and override alone, without the cost of decoding cards and times."""
    select = "SELECT id, text, topic, override FROM companion_journalentry WHERE "
    return sql.run(select + _newest(count, "1"), campaign_id)


def last_draw(campaign_id: int, public: bool = False) -> JournalEntry | None:
    """In this scene and this game session."""
    where = f"{_PUBLIC if public else '1'} AND (tone > '' OR topic IN ('scene', 'session'))"
    found = _entries(campaign_id, 1, where)
    return found[0] if found and found[0].tone else None


def _entries(campaign_id: int, count: int, where: str) -> list[JournalEntry]:
    return sql.layout(JournalEntry).select(_newest(count, where), campaign_id)


def _newest(count: int, where: str) -> str:
    return f"campaign_id = %s AND {where} ORDER BY id DESC LIMIT {count}"
