import os
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path

import django

FOLDER = Path(tempfile.mkdtemp(prefix="companion-benchmark-"))
os.environ["COMPANION_DATA_DIR"] = str(FOLDER / "both")
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()

from companion import STATIC  # noqa: E402
from companion.models import GameSession, JournalEntry  # noqa: E402
from companion.store import backups, database, inspection  # noqa: E402
from tests.benchmarks.table import campaigns, in_use, server_time  # noqa: E402
from tests.installation import Installation  # noqa: E402


def report(what, figure):
    print(f"{what:<44}{figure}", flush=True)


def installed(name):
    """The database as it is now, in a data folder of its own."""
    app = Installation(FOLDER / name)
    app.folder.mkdir()
    backups.copy(inspection.live_path(), app.database)
    return app


def main():
    database.prepare()
    ordinary, app = campaigns.ordinary(), installed("ordinary")
    old = campaigns.aged()
    for name, game in (("Ordinary campaign", ordinary), ("Old campaign", old)):
        sessions, entries = (
            m.objects.filter(campaign=game.pk).count() for m in (GameSession, JournalEntry)
        )
        report(
            name, f"{len(game.table.order)} at the table, {sessions} sessions, {entries} entries"
        )

    young, aged, rich = server_time.measure([ordinary, old, campaigns.with_powers()], laps=200)
    for name, ms in young.items():
        ratio = "" if name in (*server_time.PAGES, "bare") else f", {ms / young['bare']:.1f}× bare"
        powers = ratio and f"; with 40 powers {rich[name] / rich['bare']:.1f}× bare"
        old_campaign = f"old campaign {aged[name] / ms:.2f}×"
        report(f"Server time, {name}", f"{ms:.2f} ms{ratio}; {old_campaign}{powers}")

    report("One command in memory", f"{server_time.in_memory(ordinary, laps=200):.3f} ms")

    for screens, count in (("a display", 1), ("eight screens", 8)):
        alone, followed = in_use.with_followers(app, laps=10, count=count)
        figure = f"{followed:.1f} ms against {alone:.1f}: {followed / alone:.2f}×"
        report(f"With {screens} following", figure)
    report(
        "Start to first page, both campaigns",
        f"{in_use.start_to_first_page(installed('old')):.2f} s",
    )

    scripts = [
        *STATIC.rglob("*.js"),
        files("django_htmx") / "static/django_htmx/htmx-2.min.js",
    ]
    report("All JavaScript", f"{sum(len(each.read_bytes()) for each in scripts) / 1000:.0f} KB")
    sizes = " ".join(f"{size:.1f}" for size in in_use.memory(app, 5_000))
    report("Server memory, each 1,000 actions", f"{sizes} MB")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(FOLDER, ignore_errors=True)
