"""Searching a campaign's whole journal, and all its notes."""

from collections.abc import Iterator

from companion.store import sql
from companion.text.search import SEPARATOR, Query

BATCH = 4_000  # ids

_NEWEST = "SELECT max(id) FROM companion_journalentry WHERE campaign_id = %s AND id < %s"
# The plus keeps SQLite off the index, which is slower than reading neighbouring rows in turn.
_BATCH = (
    f"SELECT group_concat(id), CAST(group_concat(text, x'{SEPARATOR.hex()}') AS BLOB) "
    "FROM companion_journalentry WHERE id BETWEEN %s AND %s AND +campaign_id = %s AND text > ''"
)
_NOTES = (
    "SELECT id, CAST(text AS BLOB) FROM companion_adventure "
    "WHERE campaign_id = %s AND id > %s ORDER BY id LIMIT 50"
)
_HEADINGS = (
    f"SELECT group_concat(adventure_id), CAST(group_concat(name, x'{SEPARATOR.hex()}') AS BLOB) "
    "FROM companion_heading WHERE campaign_id = %s"
)


def journal(campaign_id: int, query: Query, before: int | None = None) -> Iterator[int]:
    """The ids of the entries that match, newest first. Older ones are read only if asked for."""
    while newest := sql.run(_NEWEST, campaign_id, before or 2**62)[0][0]:
        before = max(newest - BATCH, 0) + 1
        [(ids, texts)] = sql.run(_BATCH, before, newest, campaign_id)
        if found := query.among_joined(texts or b""):
            each = ids.split(",")
            yield from sorted((int(each[index]) for index in found), reverse=True)


def notes(campaign_id: int, query: Query) -> list[int]:
    """The ids of the notes whose texts match. A few are read at a time, to spare memory."""
    found, after = [], 0
    while rows := sql.run(_NOTES, campaign_id, after):
        ids, texts = zip(*rows, strict=True)
        found += [ids[index] for index in query.among_joined(SEPARATOR.join(texts))]
        after = ids[-1]
    return found


def headings(campaign_id: int, query: Query) -> list[tuple[int, str]]:
    """Those whose names match, each with its note's id."""
    [(ids, names)] = sql.run(_HEADINGS, campaign_id)
    if not (found := query.among_joined(names or b"")):
        return []
    ids, names = ids.split(","), names.split(SEPARATOR)
    return [(int(ids[index]), names[index].decode()) for index in found]
