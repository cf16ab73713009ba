"""This checkout against another, in Chromium. Give the other's folder, and optionally the laps."""

import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.table import fights, in_chromium, in_use
from tests.installation import ROOT, Installation

MOVES = ["next turn", "damage", "a draw", "undo"]


def install(folder, checkout, rich=False):
    app = Installation(folder, cwd=checkout)
    app.ok("import", "-", "--campaign", "Trial", stdin=fights.ROSTER)
    if rich:
        (adventure := folder / "tonight.md").write_text(fights.ADVENTURE, encoding="utf-8")
        app.ok("import", adventure)
        app.play("scene The Yard")
    app.play(*fights.PLAIN, *fights.POWERS * rich)
    return app


def report(what, figures, unit="ms"):
    other, this = figures
    print(f"{what:<28}other {other:.3g} {unit}; this {this:.3g} {unit} ({this / other:.2f}×)")


def compare(title, times):
    print(title)
    for name in ["load", *MOVES]:
        report(name.capitalize(), [median(found[name]) for found in times])
    every = [[ms for name in MOVES for ms in found[name]] for found in times]
    report("Key to frame, median", map(median, every))
    report("Key to frame, p95", [quantiles(each, n=20)[-1] for each in every])


def main(other, laps="40"):
    os.environ.pop("PYTHONPATH", None)  # each runs the code in its own folder
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        pairs = enumerate(product((False, True), (other, ROOT)))
        apps = [install(Path(scratch, str(n)), checkout, rich) for n, (rich, checkout) in pairs]
        starts = [[in_use.start_to_first_page(app, 1) for app in apps[:2]] for _ in range(15)]
        report("Start to first page", map(median, zip(*starts, strict=True)), "s")
        try:
            times = in_chromium.measure([app.start() for app in apps], int(laps), loads=25)
        finally:
            for app in apps:
                app.stop()
    compare("The plain fight", times[:2])
    compare("With 40 powers, 10 effects, zones and a scene open", times[2:])


if __name__ == "__main__":
    main(*sys.argv[1:])
