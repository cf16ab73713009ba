import os
import shutil
import tempfile
import time
from random import Random
from statistics import median

import django

FOLDER = tempfile.mkdtemp(prefix="companion-benchmark-")
os.environ["COMPANION_DATA_DIR"] = FOLDER
os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
django.setup()

from django.test import Client  # noqa: E402

from companion import FIXTURES  # noqa: E402
from companion.adventures import writing  # noqa: E402
from companion.models import JournalEntry  # noqa: E402
from companion.store import database  # noqa: E402
from tests.benchmarks.table import campaigns  # noqa: E402

LAPS = 15
SEARCHES = ["e", "riffle", "jot's turn", "lantern émile", "nowhere"]


def adventure(number, rng):
    """20,000 words under 40 headings, drawn from the rules reference."""
    words = (FIXTURES / "rules.toml").read_text(encoding="utf-8").split()
    prose = [word for word in words if word.isalpha()] + ["Émile’s", "lantern"]
    scenes = (f"## Scene {n}\n\n{' '.join(rng.choices(prose, k=500))}" for n in range(40))
    return "\n\n".join([f"# Adventure {number}", *scenes])


def milliseconds(client, url, **asked):
    """The median of the processor's time, so that a busy machine does not count."""
    times = []
    for _ in range(LAPS):
        start = time.process_time()
        reply = client.get(url, asked, headers={"HX-Request": "true", "Host": "127.0.0.1"})
        times.append(1000 * (time.process_time() - start))
        assert reply.status_code == 200
    return median(times)


def main():
    database.prepare()
    campaigns.SESSIONS, campaigns.ENTRIES = 2, 500  # played, and then copied, which is quicker
    game, rng, client = campaigns.aged(100), Random(1), Client()
    for text in [adventure(number, rng) for number in range(10)]:
        game.perform(lambda table, text=text: writing.save(table, None, text))
    game("session end")
    print(f"{JournalEntry.objects.count():,} journal lines, and 10 adventures of 20,000 words")
    pages = {
        **{f"Search for “{typed}”": ("search/", {"q": typed}) for typed in SEARCHES},
        "The journal": ("sessions/journal/", {}),
        "The journal, searched": ("sessions/journal/", {"q": "riffle"}),
        "Previously": ("previously/", {}),
    }
    for name, (path, asked) in pages.items():
        print(f"{name:<32}{milliseconds(client, game.url(path), **asked):.0f} ms")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(FOLDER, ignore_errors=True)
