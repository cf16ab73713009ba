"""The list of notes, in their folders."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Count, Q

from companion.adventures import catalogue, documents, prep_lines, preparation, syntax, writing
from companion.adventures.catalogue import Note
from companion.adventures.importing import PREPARATION, Warned
from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import Adventure, Heading
from companion.text.search import Query
from companion.text.words import natural

_AT_ONCE = 300  # notes. Past that, a folder's are sent when it is opened
_UNFOLDED = 25
_FOUND = 100
_DIFFERENCES = 6  # lines, each way


class Listed(NamedTuple):
    note: Note
    scenes: int
    played: int

    @property
    def file(self) -> str:
        """Its file's name, where that is not its title."""
        name = syntax.note_name(self.note.path)
        return "" if name.casefold() == self.note.title.casefold() else name


@dataclass
class Folder:
    path: str
    count: int = 0
    folders: list["Folder"] = field(default_factory=list)
    notes: list[Listed] = field(default_factory=list)
    is_open: bool = False

    @property
    def name(self) -> str:
        return syntax.note_name(self.path)


class Choice(NamedTuple):
    """A note whose file differs, with some of the lines that only one of them has."""

    note: Adventure
    mine: list[str]
    theirs: list[str]
    enemy: str = ""  # if it is an enemy of the note's that differs, and not its text
    edited: bool = False


def folder(campaign_id: int, path: str = "") -> Folder:
    every = catalogue.of(campaign_id).notes.values()
    notes = [note for note in every if note.path.startswith(f"{path}/" if path else "")]
    whole = len(notes) <= _AT_ONCE
    shown = notes if whole else [note for note in notes if note.folder == path]
    return _filled(path, notes, _listed(shown), whole, len(notes) <= _UNFOLDED)


def found(campaign_id: int, typed: str) -> Folder:
    """Those with these words in their names or paths."""
    every = list(catalogue.of(campaign_id).notes.values())
    query = Query(typed)
    by_path = query.among([" ".join([note.path, *note.names]) for note in every])
    matching = list(dict.fromkeys(query.best([note.title for note in every]) + by_path))
    listed = _listed([every[index] for index in matching[:_FOUND]])
    return Folder("", len(matching), notes=list(listed.values()))


def choices(campaign_id: int) -> list[Choice]:
    waiting = Adventure.objects.filter(campaign=campaign_id).exclude(theirs="").order_by("path")
    return [
        Choice(n, _only(n.text, n.theirs), _only(n.theirs, n.text), edited=writing.is_edited(n))
        for n in waiting[:_FOUND]
    ]


def clashes(table: Table) -> list[Choice]:
    """Of two notes with one enemy, a pack's own is asked about."""
    notes, found = Adventure.objects.filter(campaign=table.campaign.pk).exclude(clashes={}), {}
    for note in sorted(notes, key=lambda note: note.path.startswith(PREPARATION)):
        for name, kept in note.clashes.items():
            if not kept and (entry := library.entry_named(table, name)):
                every = documents.or_empty(note).prep
                theirs = [each.text for each in every if preparation.enemy_in(table, each) == name]
                found[name] = Choice(note, prep_lines.enemy(table, entry), theirs, name)
    return list(found.values())


def grouped(warnings: Iterable[Warned]) -> list[tuple[Warned, int]]:
    """Each fault once, with how many more places have it."""
    alike: dict[str, list[Warned]] = {}
    for warning in warnings:
        alike.setdefault(warning.problem.text, []).append(warning)
    return [(found[0], len(found) - 1) for found in alike.values()]


def remembered(campaign_id: int) -> list[str]:
    notes = Adventure.objects.filter(campaign=campaign_id).exclude(folder="")
    return sorted(set(notes.order_by("path").values_list("folder", flat=True)))


def _filled(
    path: str, notes: list[Note], listed: Mapping[int, Listed], deep: bool, is_open: bool
) -> Folder:
    made, below = Folder(path, len(notes), is_open=is_open), dict[str, list[Note]]()
    for note in notes:
        if note.folder == path:
            made.notes.append(listed[note.pk])
        else:
            end = note.path.index("/", len(path) + 1)
            below.setdefault(note.path[:end], []).append(note)
    made.notes.sort(key=lambda each: _order(each.note))
    for name in sorted(below, key=natural):
        inner = below[name]
        fits = deep and name.count("/") < 10
        made.folders.append(
            _filled(name, inner, listed, deep, is_open) if fits else Folder(name, len(inner))
        )
    return made


def _order(note: Note) -> list[str | int]:
    return natural(note.path or note.title)


def _listed(notes: Iterable[Note]) -> dict[int, Listed]:
    by_id = {note.pk: note for note in notes}
    scenes = Heading.objects.filter(adventure__in=by_id, is_scene=True).values_list("adventure")
    counts = scenes.annotate(scenes=Count("pk"), done=Count("pk", filter=Q(played=True)))
    progress = {pk: (total, done) for pk, total, done in counts}
    return {pk: Listed(note, *progress.get(pk, (0, 0))) for pk, note in by_id.items()}


def _only(text: str, other: str) -> list[str]:
    others = set(syntax.lines(other))
    lines = [line for line in syntax.lines(text) if line.strip() and line not in others]
    return lines[:_DIFFERENCES] + ["…"] * (len(lines) > _DIFFERENCES)
