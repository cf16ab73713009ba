"""A forecast's figures so far, as its panel shows them."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.forecast import changes
from companion.forecast.figures import RATINGS, Figures
from companion.forecast.runs import Run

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


def standing(run: Run) -> dict[str, Any]:
    progress = _progress(run)  # first, so that the last figures shown are the final ones
    figures = run.figures()
    return progress | {
        "figures": figures,
        "bars": _bars(figures) if figures else [],
        "assumed": run.setups[0].assumed,
        "ratings": RATINGS,
    }


def trial(run: Run, tried: Sequence[changes.Variation], harder: bool) -> dict[str, Any]:
    progress = _progress(run)
    before, *after = (run.figures(n) for n in range(len(run.setups)))
    known = [each for each in after if each]
    settled = before and not progress["poll"] and len(known) == len(after)
    best = changes.nearest(before, known, harder) if before and settled else None
    rows = [(change, after[n], n == best) for n, change in enumerate(tried)]
    return progress | {"rows": rows}


def _progress(run: Run) -> dict[str, Any]:
    """Each poll is a new element, which asks once."""
    poll = f"poll-{secrets.token_hex(4)}" if run.running and not run.stopped else ""
    return {"poll": poll, "played": run.played, "fights": run.fights}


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
