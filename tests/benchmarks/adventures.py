"""What a shelf of adventures costs. Run: python -m tests.benchmarks.adventures"""

import io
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
from PIL import Image  # noqa: E402

from companion.adventures import documents, example  # noqa: E402
from companion.store import database, pictures  # noqa: E402
from tests.adventures.support import bring, button, newest  # noqa: E402
from tests.benchmarks.table.fights import moves  # noqa: E402
from tests.support import Game  # noqa: E402

ADVENTURES, SCENES, PICTURES, LAPS = 10, 40, 10, 100
client = Client(headers={"Host": "127.0.0.1", "HX-Request": "true"})


def adventure(number, rng):
    """20,000 words of prose, in scenes that each have a quotation, a link and buttons."""
    known = [word for word in example.delivery().drafts[0].text.split() if word.isalpha()]

    def words(count):
        return " ".join(rng.choices(known, k=count)) + "."

    scenes = (
        f"## Scene {number}.{n}\n\n> {words(50)}\n\n"
        + "".join(f"{words(90)}\n\n" for _ in range(5))
        + f"[[Scene {number}.0]] `check heroes grit` `note {n}`\n\n"
        + (f"![](p{n}.png)\n\n" if n < PICTURES else "")
        for n in range(SCENES)
    )
    return f"# Adventure {number}\n\n" + "".join(scenes)


def noise(rng):
    data = io.BytesIO()
    Image.frombytes("L", (900, 700), rng.randbytes(900 * 700)).save(data, "BMP")
    return data.getvalue()


def cost(url, form=None):
    """Milliseconds of this process's CPU time, which a busy machine disturbs least."""
    start = time.process_time()
    reply = client.get(url) if form is None else client.post(url, form)
    elapsed = time.process_time() - start
    assert reply.status_code == 200, reply.text
    return elapsed * 1000


def actions(games):
    """The same moves at each table, turn and turn about."""
    times = [{} for _ in games]
    for lap in range(LAPS):
        for game, found in zip(games, times, strict=True):
            for name, line in moves(lap):
                line = line.replace("Jot", "Tack")
                found.setdefault(name, []).append(cost(game.url("do/"), {"line": line}))
            while game.table.steps:
                game("skip")
    return [{name: median(each) for name, each in found.items() if name} for found in times]


def main():
    database.prepare()
    rng, bare, shelved = Random(1), Game.with_party("Bare"), Game.with_party("Shelved")
    for number in range(ADVENTURES):
        bring(shelved, adventure(number, rng), **{f"p{n}": noise(rng) for n in range(PICTURES)})
    size = pictures.total_bytes(shelved.pk) / 2**20
    print(f"{ADVENTURES} adventures, {pictures.of(shelved.pk).count()} pictures of {size:.0f} MB")
    for game in (bare, shelved):
        game("scene Scene 9.1", "add Brute 900 900 900 900 x5", "fight", "skip all")
    without, with_them = actions([bare, shelved])
    for name, ms in without.items():
        print(f"{name:<24}{ms:6.1f} ms with none, {with_them[name] / ms:.2f}× with them")

    text = newest(shelved).text
    for name, url, form in (
        ("search, a common word", "search/?q=the", None),
        ("search, nothing found", "search/?q=zebra+crossing", None),
        ("the scene panel", "adventures/scene/", None),
        ("a link", "adventures/peek/?adventure=10&name=Scene+9.0", None),
        ("a button", "adventures/press/", {"press": button(shelved, "play", 1)}),
    ):
        print(f"{name:<24}{median(cost(shelved.url(url), form) for _ in range(21)):6.1f} ms")
    documents.read.cache_clear()
    previews = (
        cost(shelved.url("adventures/preview/"), {"text": text + "x" * n}) for n in range(9)
    )
    print(f"{'a preview':<24}{median(previews):6.1f} ms")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(FOLDER)
