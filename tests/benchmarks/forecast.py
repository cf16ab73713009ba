"""python -m tests.benchmarks.forecast [bestiary [FIGHTS]]"""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time, sleep

import django

FOLDER = Path(tempfile.mkdtemp(prefix="companion-benchmark-"))
os.environ["COMPANION_DATA_DIR"] = str(FOLDER)
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()

from companion.engine import flow, tactics  # noqa: E402
from companion.exchange import example  # noqa: E402
from companion.forecast import setups  # noqa: E402
from companion.forecast.fight import Fight, Sides  # noqa: E402
from companion.forecast.lineups import Lineup  # noqa: E402
from companion.forecast.runs import Run, Tuner  # noqa: E402
from companion.forecast.search import Wish  # noqa: E402
from companion.store import actions, database  # noqa: E402
from tests.installation import Installation  # noqa: E402
from tests.support import Game  # noqa: E402

ZONES = "zones Near, Middle, Far"
THREE_ENEMIES = [ZONES, "add Bent Jack x2", "add Tallow Wick"]
GROUPS = {
    **{"Silverfish": 12, "Dust Bunny": 12, "Paper Wasp": 12, "Thumbtack": 12, "Dog-Ear": 8},
    **{"Ink Blot": 7, "Rubber Band": 6, "Clothes Moth": 7, "Bent Jack": 6, "Paste Pot": 6},
    **{"Mildew": 5, "Card Sharp": 4, "Bulldog Clip": 4, "Tin Soldier": 4, "Loaded Die": 3},
    **{"Tallow Wick": 4, "Pinking Shears": 3, "Pencil Stub": 3, "Marked Queen": 2, "Magpie": 3},
    **{"Nesting Doll": 1, "The Shredder": 1, "The Cat": 1, "The House": 1},
}


def report(what, figure):
    print(f"{what:<44}{figure}", flush=True)


def timed_fight(table, perform, tactic):
    """CPU milliseconds of each command."""
    times = []

    def timed(action):
        start = process_time()
        after = perform(action)
        times.append(1000 * (process_time() - start))
        return after

    Fight(Sides(tactic, tactic), timed).play(table)
    return times


def in_memory(setup, seed, tactic, watch=lambda table: None):
    table = setup.table(Random(seed))

    def perform(action):
        flow.perform(table, action)
        watch(table)
        return table

    return timed_fight(table, perform, tactic)


def engine(game):
    setup = setups.prepare(game.table)
    for tactic in setups.TACTICS:
        fights = [in_memory(setup, seed, tactic) for seed in range(30)]
        took, commands = sum(map(sum, fights)), sum(map(len, fights))
        report(f"A fight in memory, {tactic}", f"{took / 30:.0f} ms, {commands / 30:.0f} commands")
    stored = timed_fight(
        game.table, lambda action: actions.perform(game.pk, action, rng=game.rng).table, tactic
    )
    memory, store = took / commands, sum(stored) / len(stored)
    ratio = f"{memory:.2f} ms against {store:.2f}: 1/{store / memory:.0f}"
    report("A command in memory, and through the store", ratio)

    times = []

    def suggest(table):
        start = process_time()
        if (found := tactics.suggestion(table)) and not found.ends_turn:
            times.append(1000 * (process_time() - start))

    for seed in range(30, 35):
        in_memory(setup, seed, setups.SMART, suggest)
    report("A suggested move", f"{median(times):.2f} ms")


def served(app):
    def action():
        start = perf_counter()
        assert app.do("note x").status == 200
        return perf_counter() - start

    alone = median(action() for _ in range(60))
    asked, start = {"against": "block", "commands": "\n".join(THREE_ENEMIES)}, perf_counter()
    shown = app.request("/c/1/forecast/start/", asked).text
    token = re.search(r'name="run" value="(\w+)"', shown)[1]
    margins, meanwhile = [], []
    while 'class="poll"' in shown:
        sleep(0.2)
        meanwhile += [action() for _ in range(3)][1:]  # the first wakes a core that was asleep
        shown = app.request(f"/c/1/forecast/figures/?run={token}").text
        if found := re.search(r"±(\d+)", shown):
            margins.append((perf_counter() - start, int(found[1])))
    report("First figures", f"{margins[0][0]:.1f} s")
    report("A settled rating", f"{margins[-1][0]:.1f} s, within {margins[-1][1]} points")
    report("The GM's actions meanwhile", f"{median(meanwhile) / alone:.2f}×")


def on_one_core(game):
    start = perf_counter()
    Run(setups.prepare(game.table), 400, workers=1).wait()
    report("400 fights on one core", f"{perf_counter() - start:.1f} s")
    start = perf_counter()
    Tuner(setups.party(game.table), Lineup.at(game.table), Wish("fair"), most=1).wait()
    report("The first offer of a fair fight", f"{perf_counter() - start:.1f} s")


def bestiary(game, fights):
    for name, count in GROUPS.items():
        run = Run(setups.prepare(game.table, [ZONES, f'add "{name}" x{count}']), fights, seed=1)
        run.wait()
        f = run.figures()
        shares = f"{f.won:.0%} | {f.unfolding:.0%} | {f.unfolded:.0%}"
        print(f"| {count} × {name} | {f.rating.word} | {shares} | {f.rounds:.1f} |", flush=True)


def main(what="speed", fights="400"):
    database.prepare()
    game = Game(example.create().pk)
    if what == "bestiary":
        bestiary(game, int(fights))
        return
    app = Installation(FOLDER).start()
    try:
        served(app)
    finally:
        app.stop()
    game("scene Elsewhere", *THREE_ENEMIES)
    on_one_core(game)
    engine(game)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    finally:
        shutil.rmtree(FOLDER, ignore_errors=True)
