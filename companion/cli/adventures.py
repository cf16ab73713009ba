"""Notes, for `companion import` and `companion export`."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from companion.adventures import bundles, catalogue, drafts, importing, packs, people, syntax
from companion.adventures.syntax.links import without_extension
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, BestiaryEntry
from companion.store import tables
from companion.text.line import match, starts_one_of
from companion.text.words import listed, loose

Into = Callable[[Callable[[Table], None]], list[str]]

_LISTED = {
    importing.NEW: "New: {}",
    importing.CHANGED: "Changed: {}",
    importing.MOVED: "Moved: {}",
    importing.GONE: "No longer in the folder, and kept: {}",
}
_REPLACED = "{} in the bestiary was different, and is replaced. Powers that you gave it are kept."
_WAITING = (
    "Warning: {} has changed both in the app and in its file, and is left as it is. "
    "Choose on the Adventures page, or take the file’s with --overwrite."
)


def read(file: str, data: bytes, campaign_id: int) -> drafts.Delivery | None:
    """None for another kind of file. With no telling name, one is known by its scenes."""
    if bundles.is_adventure(file):
        return drafts.from_path(Path(file), campaign_id, _progress if sys.stderr.isatty() else None)
    if Path(file).suffix.lower() in ("", ".txt") and re.search(rb"(?m)^\0?#\0?#\0? ", data):
        return drafts.from_files([("Untitled" if file == "-" else Path(file).name, data)])
    return None


def bring(delivery: drafts.Delivery, into: Into, overwrite: bool) -> list[str]:
    done = []

    def action(table: Table) -> None:
        report = importing.bring(table, delivery, overwrite or delivery.is_single)
        done.append((table.campaign.pk, report))

    news = into(action) or ["Nothing has changed."]
    [(campaign_id, report)] = done
    for warning in report.warnings(tables.load(campaign_id)):
        print(f"Warning: {warning}", file=sys.stderr)
    news += map(_REPLACED.format, report.replaced)
    for what, _, _, path in report.changes:
        if what == importing.WAITING:
            print(_WAITING.format(path), file=sys.stderr)
        elif what == importing.GONE or not (report.is_first or len(delivery.drafts) == 1):
            news.append(_LISTED[what].format(path))
    return news


def export(table: Table, name: str, as_pack: bool) -> bytes:
    note = called(table.campaign.pk, name)
    return packs.of_adventure(table, note) if as_pack else people.with_added(note).encode()


def export_enemy(table: Table, name: str, as_pack: bool) -> bytes:
    if not as_pack:
        raise Refused(
            "An enemy is written as a zip. Name the file, as in: export Rat.zip --enemy Rat"
        )
    bestiary = {entry.name: entry for entry in table.fetch(BestiaryEntry)}
    return packs.of_enemy(table, match(name, bestiary, "Nothing in the bestiary is called"))


def called(campaign_id: int, typed: str) -> Adventure:
    """By its title, its path or its file's name; by the start of its title; or by a first heading,
    which was the title before notes had paths."""
    notes = list(catalogue.of(campaign_id).notes.values())
    wanted = loose(typed).replace("\\", "/").removeprefix("./")
    file = without_extension(wanted)
    for alike in (
        [note for note in notes if loose(note.title) == loose(typed)],
        [note for note in notes if without_extension(loose(note.path)) == file != ""],
        [
            note
            for note in notes
            if f"/{without_extension(loose(note.path))}".endswith(f"/{file}") and file
        ],
        [note for note in notes if file and file in map(loose, note.names)],
    ):
        if alike:
            return _only(typed, alike)
    by_title = _grouped((note.title, note) for note in notes)
    if not starts_one_of(typed, by_title):
        by_title = _grouped(_older_titles(campaign_id, notes)) | by_title
    return _only(typed, match(typed, by_title, "No adventure called"))


def _older_titles(
    campaign_id: int, notes: list[catalogue.Note]
) -> Iterable[tuple[str, catalogue.Note]]:
    texts = dict(Adventure.objects.filter(campaign=campaign_id).values_list("pk", "text"))
    for note in notes:
        heading = re.search(r"(?m)^# +(.+)", texts[note.pk])
        yield syntax.bare(heading[1]) if heading else note.names[-1], note


def _grouped(named: Iterable[tuple[str, catalogue.Note]]) -> dict[str, list[catalogue.Note]]:
    grouped = defaultdict(list)
    for name, note in named:
        grouped[name].append(note)
    return grouped


def _only(typed: str, alike: list[catalogue.Note]) -> Adventure:
    """One that has no path has no other name, so it comes first."""
    alike = [note for note in alike if not note.path][:1] or alike
    if len(alike) > 1:
        raise Refused(f"“{typed}” could be {listed((note.path for note in alike[:10]), 'or')}.")
    return Adventure.objects.get(pk=alike[0].pk)


def _progress(done: int, total: int) -> None:
    line = f"Reading note {done + 1:,} of {total:,}" if done + 1 < total else ""
    print(f"\r{line:40}\r", end="", file=sys.stderr, flush=True)
