"""`companion forecast`."""

import json
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from companion.cli.campaigns import chosen_campaign
from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast import fight, setups
from companion.forecast.figures import Figures
from companion.forecast.lineups import Lineup
from companion.forecast.runs import Run
from companion.forecast.search import Search, Wish
from companion.models import Encounter
from companion.store import tables
from companion.text.line import match


def forecast(arguments: Namespace) -> None:
    table = tables.load(chosen_campaign(arguments.campaign).pk)
    lineup = None
    if arguments.encounter:
        saved = {each.name: each for each in table.fetch(Encounter)}
        lineup = Lineup.of(table, match(arguments.encounter, saved, "No encounter called"))
    setup = setups.prepare(table, lineup, arguments.tactics, arguments.rested)
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    if arguments.tune:
        _tune(table, lineup or Lineup.at(table), seed, arguments)
        return
    if arguments.rounds:
        raise Refused("--rounds goes with --tune.")
    if arguments.sample:
        print("\n".join(entry.text for entry in fight.journal(setup, seed, 0)[1]))
        return
    figures = _played(Run(setup, arguments.fights, seed))
    if arguments.json:
        print(json.dumps(figures.as_json() | {"seed": seed, "assumed": setup.assumed}, indent=2))
    else:
        print("\n".join([*_told(figures, seed), "", *setup.assumed]))


def _tune(table: Table, lineup: Lineup, seed: int, arguments: Namespace) -> None:
    """Each offer is printed as it is found."""
    if arguments.sample:
        raise Refused("--sample does not go with --tune.")
    party = setups.party(table, arguments.tactics, arguments.rested)
    wish, found = Wish(arguments.tune, arguments.rounds), []
    for offer, figures in Search(party, lineup, wish, seed).offers():
        enemies = list(offer.described(table))
        found.append({"enemies": enemies} | figures.as_json())
        if not arguments.json:
            print(", ".join(enemies) + ", as it is" * (offer == lineup))
            print(f"  {_in_short(figures)}", flush=True)
    if arguments.json:
        print(json.dumps({"rating": wish.rating, "seed": seed, "offers": found}, indent=2))
    elif not found:
        length = f" in about {wish.rounds} rounds" if wish.rounds else ""
        print(f"No line-up of these enemies was found that is {wish.rating}{length}.")


def _in_short(figures: Figures) -> str:
    shares = f"someone Unfolds in {figures.unfolding:.0%} of {figures.fights} fights"
    rest = f"and is lost in {figures.unfolded:.0%}. {figures.rounds:.1f} rounds."
    return f"{figures.rating.word.title()}: {shares}, {rest}"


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
