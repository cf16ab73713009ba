"""python -m tests.benchmarks.pace

The actions that a fight takes at each pace, and the time of the enemies' whole side.
"""

import os
import shutil
import tempfile
from statistics import mean, median
from time import perf_counter

import django

FOLDER = tempfile.mkdtemp(prefix="companion-benchmark-")
os.environ["COMPANION_DATA_DIR"] = FOLDER
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()

from django.test import Client  # noqa: E402

from companion.exchange import example  # noqa: E402
from companion.store import database  # noqa: E402
from tests import counting  # noqa: E402
from tests.support import Game  # noqa: E402

FIGHTS = 30
RULES = ("rule pace step", "rule pace quick", "rule spill on")


def count_actions(pk):
    for rule in RULES:
        fights = [counting.count(pk, seed, rule) for seed in range(FIGHTS)]
        every = mean(sum(each.values()) for each in fights)
        of_the_gm = mean(each[counting.GM] for each in fights)
        print(f"{rule:<18}{every:6.1f} actions, {of_the_gm:.1f} of them the GM's")


def time_a_side(pk):
    """From the request to its reply, with the screen. Undo lets each be timed again."""
    game, client = Game(pk), Client(headers={"Host": "localhost", "HX-Request": "true"})
    game(*counting.SET_UP, "absent Old Buckram")  # whose reaction would stop the side
    game("fight Riffle=2s Vellum=3s Pip=4s Bent Jack 1=ac")

    def timed(line):
        start = perf_counter()
        reply = client.post(game.url("do/"), {"line": line})
        took = perf_counter() - start
        assert reply.status_code == 200, reply.text
        whole = game.table.scene.turn.is_hero
        game("undo")
        return 1000 * took, whole

    laps = [(timed("auto all"), timed("hurt Riffle 1s")[0]) for _ in range(60)]
    side = median(took for (took, whole), _ in laps if whole)
    single = median(took for _, took in laps)
    print(f"A side takes {side:.1f} ms, which is {side / single:.1f} times one hurt command")


if __name__ == "__main__":
    try:
        database.prepare()
        campaign = example.create()
        count_actions(campaign.pk)
        time_a_side(campaign.pk)
    finally:
        shutil.rmtree(FOLDER)
