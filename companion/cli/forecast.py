"""`companion forecast`."""

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from companion.cli.campaigns import chosen_campaign
from companion.forecast import fight, setups
from companion.forecast.figures import Figures
from companion.forecast.runs import Run
from companion.models import Encounter
from companion.store import tables
from companion.text.line import match


def forecast(arguments: Namespace) -> None:
    table = tables.load(chosen_campaign(arguments.campaign).pk)
    lineup = None
    if arguments.encounter:
        saved = {each.name: each for each in table.fetch(Encounter)}
        lineup = setups.Lineup.of(table, match(arguments.encounter, saved, "No encounter called"))
    setup = setups.prepare(table, lineup, arguments.tactics, arguments.rested)
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    if arguments.sample:
        print("\n".join(entry.text for entry in fight.journal(setup, seed, 0)[1]))
        return
    figures = _played(Run([setup], arguments.fights, seed))
    if arguments.json:
        print(json.dumps(figures.as_json() | {"seed": seed, "assumed": setup.assumed}, indent=2))
    else:
        print("\n".join([*_told(figures, seed), "", *setup.assumed]))


def _played(run: Run) -> Figures:
    """Progress overwrites itself on a terminal, and is a line now and then anywhere else."""
    terminal, line = sys.stderr.isatty(), ""
    try:
        while not run.wait(0.2 if terminal else 5):
            line = f"{run.played:,} of {run.fights:,} fights"
            print(line, end="\r" if terminal else "\n", file=sys.stderr, flush=True)
    finally:
        run.stop()
        if terminal:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
    figures = run.figures()
    assert figures
    return figures


def _told(figures: Figures, seed: int) -> Iterator[str]:
    within = f"within {figures.margin * 100:.0f} points"
    yield f"{figures.rating.word.title()}, by {figures.fights:,} fights ({within}; seed {seed})."
    yield ""
    yield f"The party wins    {figures.won:5.0%}"
    if figures.called_off:
        yield f"Called off        {figures.called_off:5.0%}"
    yield f"Someone Unfolds   {figures.unfolding:5.0%}"
    yield f"A hero is lost    {figures.unfolded:5.0%}"
    yield f"Rounds            {figures.rounds:5.1f}"
    yield f"Scars             {figures.scars:5.1f}"
    yield ""
    width = max(len(risk.name) for risk in figures.heroes)
    yield f"{'':{width}}  Unfolds  Is lost"
    for name, unfolding, unfolded in figures.heroes:
        yield f"{name:{width}}  {unfolding:7.0%}  {unfolded:7.0%}"
