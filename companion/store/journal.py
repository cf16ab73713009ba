"""The end of the journal, which live screens read after every action."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from companion.engine.journal.kinds import Kind
from companion.models import JournalEntry, Person
from companion.store import sql

_PUBLIC = "public > ''"


class BriefEntry(NamedTuple):
    """An entry without the cost of decoding its cards and time."""

    pk: int
    text: str
    topic: str
    override: bool
    heading: int | None
    tone: str
    kind: str


Entry = TypeVar("Entry", BriefEntry, JournalEntry)


def latest(campaign_id: int, count: int, public: bool = False) -> list[JournalEntry]:
    """Newest first. With `public`, only those that players were told something of."""
    return _entries(campaign_id, count, _PUBLIC if public else "1")


def latest_lines(campaign_id: int, count: int) -> list[BriefEntry]:
    """Newest first: so many lines of play that stand alone, with the parts of each."""
    table, play = JournalEntry._meta.db_table, f"kind != '{Kind.PREP}'"
    alone = f"+heading_id IS NULL AND {play}"  # + keeps its index out
    oldest = f"SELECT min(id) FROM (SELECT id FROM {table} WHERE {_newest(count, alone)})"
    select = f"SELECT id, text, topic, override, heading_id, tone, kind FROM {table} WHERE "
    where = _newest(count * 20, f"id >= ({oldest}) AND {play}")
    return [BriefEntry(*each) for each in sql.run(select + where, campaign_id, campaign_id)]


def since(campaign_id: int, first: int, most: int) -> list[JournalEntry]:
    """Oldest first. Of more than `most`, the newest."""
    return _entries(campaign_id, most, f"id >= {first:d}")[::-1]


def draws_under(heading_id: int) -> list[JournalEntry]:
    where = "heading_id = %s AND kind IN (%s, %s) ORDER BY id"
    return final_draws(
        sql.layout(JournalEntry).select(where, heading_id, Kind.DRAW.value, Kind.TRICK.value)
    )


def final_draws(draws: Sequence[Entry]) -> list[Entry]:
    """Without those that the Target Card trick replaced."""
    return [draw for draw, after in zip_longest(draws, draws[1:]) if not _is_trick(after)]


def _is_trick(line: BriefEntry | JournalEntry | None) -> bool:
    return line is not None and line.kind == Kind.TRICK


def with_person(campaign_id: int, field: str, value: int | str) -> list[int]:
    """The ids of the entries in which someone has this value in that field of `Person`."""
    # The search of the text is only to spare most rows the parsing.
    found = sql.run(
        f"SELECT id FROM {JournalEntry._meta.db_table} WHERE campaign_id = %s "
        "AND instr(people, %s) AND EXISTS (SELECT 1 FROM json_each(people) "
        f"WHERE json_extract(value, '$[{Person._fields.index(field)}]') = %s)",
        campaign_id,
        json.dumps(value, ensure_ascii=False),
        value,
    )
    return [pk for (pk,) in found]


def last_draw(campaign_id: int, public: bool = False, calls: bool = True) -> JournalEntry | None:
    """In this fight, scene and game session. `calls` counts a Call It as one."""
    starts = f"topic IN ('scene', 'session') OR kind = '{Kind.FIGHT_START}'"
    where = f"{_PUBLIC if public else '1'} AND (tone > '' OR {starts})"
    where += "" if calls else f" AND kind != '{Kind.CALL_IT}'"
    found = _entries(campaign_id, 1, where)
    return found[0] if found and found[0].tone else None


def _entries(campaign_id: int, count: int, where: str) -> list[JournalEntry]:
    return sql.layout(JournalEntry).shared(_newest(count, where), campaign_id)


def _newest(count: int, where: str) -> str:
    return f"campaign_id = %s AND {where} ORDER BY id DESC LIMIT {count}"
