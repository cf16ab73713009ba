"""A zip to give away: notes, their pictures, and a note that prepares what they need."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from companion.adventures import documents, links, people, pictures, prep_lines, rolling
from companion.adventures.documents import Document
from companion.adventures.importing import PREPARATION
from companion.engine.powers import library
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, BestiaryEntry, ConditionKind, Encounter, EncounterLine
from companion.rules.conditions import STANDARD
from companion.rules.powers.effects import Add, Become
from companion.rules.powers.parser import parse_rule
from companion.store import pictures as stored
from companion.text.line import Line
from companion.text.links import linkable
from companion.text.words import fold, loose

_ABOUT_AN_ENEMY = ("add", "power", "unpower")


def of_adventure(table: Table, note: Adventure) -> bytes:
    pack = _Pack(table)
    pack.take_note(note)
    return pack.zipped(note.title)


def of_enemy(table: Table, entry: BestiaryEntry) -> bytes:
    pack = _Pack(table)
    pack.enemies[entry.pk] = entry
    return pack.zipped(entry.name)


class _Pack:
    def __init__(self, table: Table) -> None:
        self.table, self.names = table, links.Names(table)
        self.notes: dict[int, Adventure] = {}
        self.enemies: dict[int, BestiaryEntry] = {}
        self.encounters: dict[int, Encounter] = {}
        self.commands: list[str] = []

    def take_note(self, first: Adventure) -> None:
        waiting = [first]
        while waiting:
            if (note := waiting.pop()).pk and note.pk not in self.notes:
                self.notes[note.pk] = note
                waiting += self._needed_by(note, documents.or_empty(note))

    def zipped(self, name: str) -> bytes:
        """All in one folder, which an import leaves out of the notes' paths."""
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, content in dict(self._files(PREPARATION + name)).items():
                archive.writestr(f"{_file_name(name)}/{path}", content)
        return data.getvalue()

    def _needed_by(self, note: Adventure, document: Document) -> Iterator[Adventure]:
        """The notes that it embeds or rolls on. The enemies that it names are taken on the way."""
        origin = links.origin(note, document)
        for token in (child for block in document.tokens for child in block.children or ()):
            target = (
                self.names.find(token.info, origin) if token.type in ("embed", "wikilink") else None
            )
            if isinstance(target, BestiaryEntry):
                self.enemies[target.pk] = target
            elif token.type == "embed" and isinstance(target, links.Place):
                yield self.table.get(Adventure, target.adventure_id)
        for _, text in (each for button in document.buttons.values() for each in button.commands):
            verb, _, rest = text.partition(" ")
            self.commands.append(text)
            with suppress(Refused):  # it names something improvised, or someone at the table
                if verb.lower() == "roll" and (found := rolling.find(self.table, rest, note)):
                    yield found.note
                self._take_named(verb.lower(), Line(rest))

    def _take_named(self, verb: str, line: Line) -> None:
        if verb in _ABOUT_AN_ENEMY:
            entry = line.name(self.table.fetch(BestiaryEntry))
            self.enemies[entry.pk] = entry
        elif verb == "encounter":
            encounter = line.name(self.table.fetch(Encounter))
            self.encounters[encounter.pk] = encounter
            for each in self.table.fetch(EncounterLine, encounter_id=encounter.pk):
                self.enemies[each.entry_id] = self.table.get(BestiaryEntry, each.entry_id)

    def _files(self, title: str) -> Iterator[tuple[str, str | bytes]]:
        campaign_id, keys = self.table.campaign.pk, dict[str, str]()
        for note in self.notes.values():
            path = note.path or f"{_file_name(note.title)}.md"
            yield path, people.with_added(note)
            named = pictures.Library(campaign_id).keys(
                documents.or_empty(note).files, note.pictures
            )
            keys |= {_beside(path, file): key for file, key in named.items()}
        if lines := self._preparation():
            yield f"{_file_name(title)}.md", self._preparation_note(title, lines)
        keys |= {
            f"portraits/{e.portrait}.webp": e.portrait for e in self.enemies.values() if e.portrait
        }
        data = dict(stored.of(campaign_id).filter(key__in=keys.values()).values_list("key", "data"))
        yield from ((path, bytes(data[key])) for path, key in keys.items() if key in data)

    def _preparation(self) -> list[str]:
        said = loose(" ".join(self.commands))
        powers = [p for p in library.powers_of(self.table, None) if _has(said, p.name)]
        self._take_those_added(powers)
        lines = [
            each for entry in self.enemies.values() for each in prep_lines.enemy(self.table, entry)
        ]
        lines += [f"library {prep_lines.power(each)}" for each in powers]
        lines += [prep_lines.lineup(self.table, each) for each in self.encounters.values()]
        said, published = loose(" ".join([said, *lines])), {fold(kind["name"]) for kind in STANDARD}
        own = (kind for kind in self.table.all(ConditionKind) if fold(kind.name) not in published)
        return [prep_lines.condition(kind) for kind in own if _has(said, kind.name)] + lines

    def _take_those_added(self, powers: list[library.AnyPower]) -> None:
        """Whatever a power adds or becomes, and so on from there."""
        waiting = powers + [
            p for e in self.enemies.values() for p in library.powers_of(self.table, e)
        ]
        while waiting:
            rule = waiting.pop().rule
            for name in parse_rule(rule).names((Add, Become)) if rule else ():
                if (
                    entry := library.entry_named(self.table, name)
                ) and entry.pk not in self.enemies:
                    self.enemies[entry.pk] = entry
                    waiting += library.powers_of(self.table, entry)

    def _preparation_note(self, title: str, lines: list[str]) -> str:
        """A line holds only so much of an enemy's notes, so they are here whole too."""
        blocks = [f"# {linkable(title)}", "\n".join(["```prep", *lines, "```"])]
        for entry in self.enemies.values():
            portrait = f"![](portraits/{entry.portrait}.webp)" * bool(entry.portrait)
            notes = entry.notes * (prep_lines.quoted(entry.notes)[1:-1] != entry.notes)
            blocks += [f"**{entry.name}**", portrait, notes] * bool(portrait or notes)
        return "\n\n".join(filter(None, blocks)) + "\n"


def _has(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(loose(name))}(?!\w)", text))


def _file_name(name: str) -> str:
    return " ".join(re.sub(r'[\\/:*?"<>|#]', " ", name).split()).strip(". ")[:100] or "Untitled"


def _beside(note: str, file: str) -> str:
    path = posixpath.join(posixpath.dirname(note), file.replace("\\", "/").replace(":", ""))
    return re.sub(r"^(/|\.\./)+", "", posixpath.normpath(path))
