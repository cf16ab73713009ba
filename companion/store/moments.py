"""Finding the journal's latest news for the screens, and the GM's calls about a moment."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from companion.engine.journal import reading
from companion.engine.journal.kinds import HELD, Kind
from companion.errors import Refused
from companion.models import JournalEntry, Scene
from companion.store import sql

WINDOW = timedelta(seconds=8)  # Nothing older is played, so a screen needs nothing older.
_MOST = 60  # lines, which are as many as could be played in that time
_FLOOD = 300  # lines, among which no moment is lost
_LOOK_BACK = 1_000  # lines, for a moment to show again or a fight's start


def recent(campaign_id: int, newest: datetime, only_moments: bool = False) -> list[JournalEntry]:
    """What players were told in the last seconds up to `newest`, oldest first. Of a flood, it
    is the end and the moments."""
    fresh = "public > '' AND at >= %s"
    start = connection.ops.adapt_datetimefield_value(newest - WINDOW)
    moments = _latest(campaign_id, _FLOOD, f"{fresh} AND {_is(reading.MOMENT_KINDS)}", start)
    beats = [] if only_moments else _latest(campaign_id, _MOST, fresh, start)
    return sorted({*moments, *beats}, key=lambda entry: entry.pk)


def by_id(campaign_id: int, pk: int) -> JournalEntry | None:
    found = sql.layout(JournalEntry).select("id = %s AND campaign_id = %s", pk, campaign_id)
    return found[0] if found else None


def last(campaign_id: int, until: datetime) -> JournalEntry | None:
    found = _latest(campaign_id, _LOOK_BACK, _is(reading.MOMENT_KINDS))
    return next((e for e in reversed(found) if e.at <= until and reading.is_moment(e)), None)


def fight_before(end: JournalEntry) -> list[JournalEntry]:
    """The draws, damage and scars of the fight that this entry ends."""
    kinds = (Kind.FIGHT_START, Kind.TURN, Kind.DAMAGE, Kind.DEEPENING, Kind.SCAR, *reading.DRAWS)
    found = _latest(end.campaign_id, _LOOK_BACK, f"id < %s AND {_is(kinds)}", end.pk)
    starts = [n for n, entry in enumerate(found) if entry.kind == Kind.FIGHT_START]
    return found[max(starts, default=0) :]


def go_on(scene: Scene) -> None:
    """From the four cards to the Unfolded hero, and from any other moment back to the table."""
    later = f"id > %s AND {_is(HELD)}"
    held = scene.held_moment and _latest(scene.campaign_id, _LOOK_BACK, later, scene.held_moment)
    _call(scene, "onward", held[0].pk if held else 0)


def show_again(scene: Scene) -> None:
    entry = by_id(scene.campaign_id, scene.held_moment) or last(scene.campaign_id, timezone.now())
    if entry is None:
        raise Refused("There has been no moment to show again.")
    _call(scene, "again", entry.pk if entry.kind in HELD else 0)


def _call(scene: Scene, call: str, held: int) -> None:
    values = {"moment_call": call, "moment_called": timezone.now(), "held_moment": held}
    Scene.objects.filter(pk=scene.pk).update(**values)


def _is(kinds: Sequence[str]) -> str:
    return "kind IN ({})".format(", ".join(f"'{kind}'" for kind in kinds))


def _latest(campaign_id: int, among: int, where: str, *parameters: object) -> list[JournalEntry]:
    """Oldest first. Looking only among the newest lines keeps the cost from growing with age."""
    table = JournalEntry._meta.db_table
    newest = f"SELECT id FROM {table} WHERE campaign_id = %s ORDER BY id DESC LIMIT {among}"
    return sql.layout(JournalEntry).shared(
        f"id IN ({newest}) AND {where} ORDER BY id", campaign_id, *parameters
    )
