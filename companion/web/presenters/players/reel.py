"""The reel: the last few seconds' beats and moments, which come with each live page.

The server keeps no place for any screen. Each cue has its time, and reel.js plays those that are
new to it.
"""

from collections.abc import Callable
from datetime import datetime
from itertools import count, groupby
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from companion.engine.journal import reading
from companion.engine.journal.kinds import HELD
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.store import moments as stored
from companion.web.presenters import parts
from companion.web.presenters.players import beats, moments
from companion.web.presenters.players.beats import Beat
from companion.web.presenters.players.moments import Moment


class Cue(NamedTuple):
    at: datetime
    place: int  # among those of its action. An id would count the secret lines between them
    shows: Beat | Moment
    heroes: frozenset[int | None] = frozenset()  # whose phones show a beat
    held: bool = False

    @property
    def html(self) -> SafeString:
        look = self.shows.look if isinstance(self.shows, Moment) else "beat"
        return format_html(
            '<div data-when="{}" data-place="{}"{}>{}</div>',
            _milliseconds(self.at),
            self.place,
            " data-held" * self.held,
            parts.render(f"moments/{look}.html", self.shows),
        )


class Reel(NamedTuple):
    cues: tuple[Cue, ...] = ()
    newest: datetime | None = None  # the time of the last line that players were told
    onward: datetime | None = None  # when the GM last went on

    def html(self, wants: Callable[[Cue], bool], waiting: str = "") -> SafeString:
        """With the beats that a screen `wants`. `waiting` names a step that waits for a player."""
        own = (cue for cue in self.cues if isinstance(cue.shows, Moment) or wants(cue))
        return format_html(
            '<template id="reel" data-newest="{}" data-onward="{}" data-waiting="{}">{}</template>',
            _milliseconds(self.newest),
            _milliseconds(self.onward),
            waiting,
            mark_safe("".join(cue.html for cue in own)),
        )


def of(table: Table, newest: datetime | None, entries: list[JournalEntry]) -> Reel:
    """`entries` are the recent ones, up to the time `newest`."""
    scene = table.scene
    cues = [
        cue for _, action in groupby(entries, lambda e: e.at) for cue in _cues(table, list(action))
    ]
    if table.campaign.moments and (called := _called_for(table, newest)):
        cues.append(called)
    return Reel(tuple(cues), newest, scene.moment_called if scene.moment_call == "onward" else None)


def _cues(table: Table, action: list[JournalEntry]) -> list[Cue]:
    """Beats and moments are counted apart and from the end, as a long action loses beats."""
    told, found = beats.of(table, action), []
    beat_places, moment_places = count(1, 2), count(0, 2)
    for entry in reversed(action):
        moment = moments.of(table, entry, action) if table.campaign.moments else None
        if moment and entry.kind not in HELD:
            found.append(Cue(entry.at, next(moment_places), moment))
        elif entry in told and not (table.campaign.moments and reading.is_moment(entry)):
            seen = frozenset(each.character for each in entry.people if each.public_name)
            found.append(Cue(entry.at, next(beat_places), told[entry], seen))
    return found[::-1]


def _called_for(table: Table, newest: datetime | None) -> Cue | None:
    """The moment that stays until the GM goes on, or else the one that they asked for again."""
    scene, pk = table.scene, table.campaign.pk
    again = scene.moment_called if scene.moment_call == "again" else None
    held = stored.by_id(pk, scene.held_moment) if scene.held_moment else None
    if held and (moment := moments.of(table, held)):
        return Cue(max(held.at, again or held.at), -1, moment, held=True)
    # A call that play has left behind costs no more queries.
    if again and (not newest or again > newest) and (entry := stored.last(pk, again)):
        moment = moments.of(table, entry, stored.recent(pk, entry.at, only_moments=True))
        return Cue(again, -1, moment) if moment and entry.kind not in HELD else None
    return None


def _milliseconds(time: datetime | None) -> str:
    return f"{1000 * time.timestamp():.3f}" if time else "0"
