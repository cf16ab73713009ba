"""What a large vault costs. Run: python -m tests.benchmarks.vault"""

import shutil
import time
from pathlib import Path
from random import Random
from statistics import median

from tests.benchmarks.adventures import FOLDER, actions, client, cost  # isort: skip

from companion.adventures import example
from companion.exchange import exports, json_format
from companion.store import database
from tests.adventures.support import note
from tests.support import Game


def write(folder, notes, characters):
    """Each note has an alias, five headings, a quotation, a table and ten links."""
    rng = Random(1)
    known = [word for word in example.delivery().drafts[0].text.split() if word.isalpha()]

    def section(number):
        links = " and ".join(f"[[Note {rng.randrange(notes)}]]" for _ in range(2))
        words = " ".join(rng.choices(known, k=characters // notes // 26))
        return f"## Part {number}\n\n{words}. It’s by {links}.\n\n"

    for number in range(notes):
        path = folder / f"Folder {number % 40}" / f"Note {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = f"---\naliases: [Alias {number}]\n---\n> Aloud.\n\n|a|b|\n|-|-|\n|1|2|\n\n"
        path.write_text(text + "".join(map(section, range(5))), "utf-8")
    return sum(len(path.read_text("utf-8")) for path in folder.rglob("*.md"))


def seconds(do):
    start = time.perf_counter()
    do()
    return f"{time.perf_counter() - start:.1f} s"


def imported(notes, characters):
    game, folder = Game.with_party(f"{notes} notes"), Path(FOLDER, str(notes))
    size = write(folder, notes, characters)

    def read():
        assert client.post(game.url("adventures/"), {"folder": folder}).status_code in (200, 302)

    first = seconds(read)
    (folder / "Folder 1" / "Note 1.md").write_text("## Part 1\nChanged.")
    print(f"{notes:,} notes, {size:,} characters: {first}; read again, {seconds(read)}")
    return game


def main():
    database.prepare()
    imported(1_400, 4_000_000)
    bare, large = Game.with_party("Bare"), imported(5_000, 20_000_000)
    for game in (bare, large):
        game("scene Part 2", "add Brute 900 900 900 900 x5", "fight", "skip all")
    without, with_them = actions([bare, large])
    for name, ms in without.items():
        print(f"{name:<24}{ms:6.1f} ms with none, {with_them[name] / ms:.2f}× with them")
    pk = note(large, "Folder 2/Note 2.md").pk
    for name, url in (
        ("search, a common word", "search/?q=the"),
        ("search, a name", "search/?q=alias+4321"),
        ("search, nothing found", "search/?q=zebra+crossing"),
        ("a link", f"adventures/peek/?adventure={pk}&name=Note+77"),
        ("the scene panel", "adventures/scene/"),
        ("the list", "adventures/"),
        ("names for [[", "adventures/names/?q=no"),
    ):
        times = [cost(large.url(url)) for _ in range(9)]
        print(f"{name:<24}{median(times):6.1f} ms, and {times[0]:.0f} the first time")
    data = exports.export_campaign(large.pk).encode()
    copy = seconds(lambda: exports.import_campaign(json_format.parse(data)))
    print(f"An export of {len(data) >> 20} MB is imported in {copy}")


if __name__ == "__main__":
    try:
        main()
    finally:
        shutil.rmtree(FOLDER)
