"""The names of a campaign's notes, without their texts."""

import json
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from companion.adventures import paths
from companion.adventures.syntax.links import note_name, without_extension
from companion.engine.campaign.adventures import key
from companion.models import Adventure
from companion.text.links import linkable


class Note(NamedTuple):
    pk: int
    path: str
    title: str
    aliases: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        """The title first, and each once."""
        return list(dict.fromkeys(filter(None, [self.title, *self.aliases, note_name(self.path)])))

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]


class Catalogue:
    """Shared between requests, so not to be changed."""

    def __init__(self, notes: list[Note]) -> None:
        self.notes = {note.pk: note for note in notes}

    def find(self, name: str, origin: str = "") -> Note | None:
        """By its file, and then by an alias or a title."""
        file = without_extension(name.strip().rstrip("/"))
        found = self._files.find(file, origin)
        return found or self._names.get(key(name)) or self._names.get(key(note_name(file)))

    def link(self, note: Note, name: str) -> str:
        """What goes between the brackets for a link with these words, here and in Obsidian."""
        words, file = linkable(name), without_extension(note.path)
        if not file or (name == note_name(file) and self._files.count(file) == 1):
            return words
        return f"{file.rpartition('/')[2] if self._files.count(file) == 1 else file}|{words}"

    @cached_property
    def every_name(self) -> list[tuple[int, str]]:
        return [(note.pk, name) for note in self.notes.values() for name in note.names]

    @cached_property
    def _files(self) -> paths.Index[Note]:
        filed = (note for note in self.notes.values() if note.path)
        return paths.Index((without_extension(note.path), note) for note in filed)

    @cached_property
    def _names(self) -> dict[str, Note]:
        oldest_last = sorted(self.notes.values(), reverse=True)
        named = {key(note_name(note.path)): note for note in oldest_last if note.path}
        named |= {key(note.title): note for note in oldest_last}
        return named | {key(alias): note for note in oldest_last for alias in note.aliases}


def of(campaign_id: int) -> Catalogue:
    notes = Adventure.objects.filter(campaign=campaign_id).order_by("path")
    return _built(tuple(notes.values_list("pk", "path", "title", Cast("aliases", TextField()))))


@lru_cache(maxsize=2)
def _built(rows: tuple[tuple[int, str, str, str], ...]) -> Catalogue:
    return Catalogue([Note(pk, path, title, tuple(json.loads(a))) for pk, path, title, a in rows])
