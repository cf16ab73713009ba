"""Searching a campaign's whole journal."""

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


def journal(campaign_id: int, query: Query, before: int | None = None) -> Iterator[int]:
    """The ids of the entries that match, newest first. Older ones are read only if asked for."""
    while newest := sql.run(_NEWEST, campaign_id, before or 2**62)[0][0]:
        before = max(newest - BATCH, 0) + 1
        [(ids, texts)] = sql.run(_BATCH, before, newest, campaign_id)
        if found := query.among_joined(texts or b""):
            each = ids.split(",")
            yield from sorted((int(each[index]) for index in found), reverse=True)
