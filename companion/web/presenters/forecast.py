"""A forecast's figures so far, as its panel shows them."""

import json
import secrets
from typing import Any, NamedTuple

from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast.figures import RATINGS, Figures
from companion.forecast.jobs import Job
from companion.forecast.lineups import Lineup
from companion.forecast.runs import Run, Tuner
from companion.models import BestiaryEntry

_WIDTH, _HEIGHT = 300, 48  # of the chart's bars together
_LABELS = 10


class Bar(NamedTuple):
    rounds: int
    share: float
    x: int
    y: int
    width: int
    height: int
    label_at: int | None


class Choice(NamedTuple):
    """A line-up that a search has offered, or begun from."""

    enemies: list[str]
    figures: Figures | None
    unchanged: bool
    fields: str  # of the encounter's form, as JSON
    command: str  # that adds its first squad
    notes: str  # of that squad's entry


def standing(run: Run) -> dict[str, Any]:
    poll = _poll(run)  # first, so that the last figures shown are the final ones
    figures = run.figures()
    rated = figures and (figures.means_something or figures.fights == run.fights)
    return {
        "poll": poll,
        "played": run.played,
        "fights": run.fights,
        "figures": figures,
        "rating": figures.rating.word if figures and rated else "",
        "bars": _bars(figures) if figures else [],
        "assumed": run.setup.assumed,
        "ratings": RATINGS,
    }


def tuning(table: Table, tuner: Tuner) -> dict[str, Any]:
    def choice(lineup: Lineup, figures: Figures | None = None) -> Choice:
        fields, first = {"preview": 1}, lineup.squads[0]
        for pk, copies, _, (hp, attack) in lineup.squads:
            fields |= {f"beast_{pk}": copies, f"hp_{pk}": hp, f"attack_{pk}": attack}
        command = f"add @{first.entry} x{first.copies}{first.tuning.typed}"
        enemies, notes = list(lineup.described(table)), first.sheet(table).notes
        return Choice(enemies, figures, lineup == tuner.lineup, json.dumps(fields), command, notes)

    known = {entry.pk for entry in table.fetch(BestiaryEntry)}
    if any(squad.entry not in known for squad in tuner.lineup.squads):
        raise Refused("One of these enemies has left the bestiary.")
    poll, offers = _poll(tuner), [choice(*offer) for offer in tuner.offers()]
    best = offers[0] if offers else choice(tuner.lineup)
    return {
        "poll": poll,
        "offers": offers,
        "best": best,
        "wish": tuner.wish,
        "stopped": tuner.stopped,
    }


def _poll(job: Job[Any]) -> str:
    """Each poll is a new element, which asks once."""
    return f"poll-{secrets.token_hex(4)}" if job.running and not job.stopped else ""


def _bars(figures: Figures) -> list[Bar]:
    span = range(min(figures.lengths), max(figures.lengths) + 1)
    step, tallest = _WIDTH // max(len(span), 6), max(figures.lengths.values())
    every = -(-len(span) // _LABELS)
    bars = []
    for place, rounds in enumerate(span):
        count, x = figures.lengths.get(rounds, 0), place * step
        height = -(-count * _HEIGHT // tallest)
        label_at = None if place % every else x + step // 2 - 1
        share = count / figures.fights
        bars.append(Bar(rounds, share, x, _HEIGHT - height, step - 2, height, label_at))
    return bars
