"""Bringing notes into a campaign from their files. However many they are, it is one undo."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.adventures import documents, matching, paths, pictures, preparation, syntax, writing
from companion.adventures.drafts import Delivery, Draft, digest
from companion.adventures.problems import Checker, Problem
from companion.engine.campaign import adventures
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure
from companion.text.words import counted, listed

NEW, CHANGED, MOVED, WAITING, GONE = "new", "changed", "moved", "waiting", "gone"
PREPARATION = "Preparation for "  # begins the name of a pack's own note
_NOT_UNICODE = (
    "This file is not Unicode, so it was read as Western European. If any letter looks wrong, "
    "save it as UTF-8, and bring that."
)


class Change(NamedTuple):
    what: str
    pk: int
    title: str
    path: str


class Warned(NamedTuple):
    pk: int
    file: str  # empty where only one came
    problem: Problem

    def __str__(self) -> str:
        line, text, _ = self.problem
        return (
            (f"{self.file}, line {line}: {text}" if self.file else str(self.problem))
            if line
            else text
        )


@dataclass
class Report:
    delivery: Delivery
    changes: list[Change] = field(default_factory=list)
    written: list[tuple[Draft, Adventure]] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)  # enemies that were different
    is_first: bool = True  # none of it was here before, so a list would only repeat the folder

    def warnings(self, table: Table) -> list[Warned]:
        """Once it is saved."""
        found = [Warned(0, "", Problem(0, reason)) for reason in self.delivery.left_out.values()]
        checker = Checker(table)
        for draft, note in sorted(self.written, key=lambda each: each[0].path):
            noticed = checker.warnings(note, draft.read(), draft.left_out)
            noticed[:0] = _doubtful_letters(draft)
            found += [Warned(note.pk, _file(self.delivery, draft), each) for each in noticed]
        return found


def bring(table: Table, delivery: Delivery, replace: bool = False, ask: bool = False) -> Report:
    """An action. Unless told to `replace` it, text that is the GM's own waits for their choice.
    With `ask`, so does an enemy that has the name of a different one."""
    return _Import(table, delivery, replace, ask).run()


class _Import:
    def __init__(self, table: Table, delivery: Delivery, replace: bool, ask: bool) -> None:
        self.table, self.delivery, self.replace, self.ask = table, delivery, replace, ask
        self.clashes: dict[Draft, dict[str, bool]] = {}
        self.stored = matching.stored(table.campaign.pk)
        self.matches = matching.of(delivery, self.stored)
        self.report = Report(delivery, is_first=not self.matches)
        self.library = pictures.Library(table.campaign.pk)
        self.prepared = 0

    def run(self) -> Report:
        drafts = self.delivery.drafts
        brought = [self.keep_pictures(draft) for draft in drafts]
        writing.require_prepared(self.table, self.prepare())
        for draft, keys in zip(drafts, brought, strict=True):
            self.take(draft, self.old(draft), keys)
        self.list_the_gone()
        self.tell()
        writing.require_room(self.table)
        return self.report

    def old(self, draft: Draft) -> Adventure | None:
        pk = self.matches.get(draft)
        return self.table.load(Adventure, id=pk)[0] if pk else None

    def takes_text(self, draft: Draft, old: Adventure | None) -> bool:
        """Whether the note is to read as its file does."""
        if not old or self.replace or (here := digest(old.text)) == draft.digest:
            return True
        return not self.delivery.is_single and old.digest in ("", here)

    def prepare(self) -> Iterator[str]:
        """A pack's own note is played first, for what the others need of it, and again last,
        since it has the enemies as they were tuned."""
        found = ((draft, self.old(draft)) for draft in self.delivery.drafts if draft.has_prep)
        taken = [(draft, old) for draft, old in found if self.takes_text(draft, old)]
        for draft, old in taken:
            self.find_clashes(draft, old)
        packs = [each for each in taken if each[0].path.startswith(PREPARATION)]
        others = [each for each in taken if each not in packs]
        for draft, old in packs + others + packs * bool(others):
            before, spared = documents.or_empty(old).prep, self.clashes[draft]
            due = preparation.due(self.table, draft.read().prep, before, spared)
            self.prepared += len(due)
            for problem in preparation.play(self.table, due):
                yield str(Warned(0, _file(self.delivery, draft), problem))

    def find_clashes(self, draft: Draft, old: Adventure | None) -> None:
        lines, before = draft.read().prep, documents.or_empty(old).prep
        names = preparation.clashes(self.table, lines, before)
        self.clashes[draft] = (old.clashes if old else {}) | dict.fromkeys(names * self.ask, False)
        self.report.replaced += [n for n in names if not self.ask and n not in self.report.replaced]

    def keep_pictures(self, draft: Draft) -> dict[str, str]:
        keys = {}
        for name, picture in draft.pictures.items():
            try:
                keys[name] = picture.keep(self.table.campaign.pk)
            except Refused as refusal:
                draft.left_out[name] = f"{picture.name} is left out. {refusal}"
        return keys

    def take(self, draft: Draft, old: Adventure | None, keys: dict[str, str]) -> None:
        single, what = self.delivery.is_single, ""
        if old and not self.takes_text(draft, old):
            note = old
            note.theirs = draft.text or "\n" if single or draft.digest != old.digest else ""
            what = WAITING if note.theirs else ""
        elif old and old.path and old.text == draft.text and not single:
            note = old
            note.theirs, note.digest = "", draft.digest
        else:
            note, what = self.write(draft, old), CHANGED if old else NEW
            note.pictures = self.library.keys(draft.read().files, note.pictures | keys)
        if keys.items() - note.pictures.items():
            note.pictures, what = note.pictures | keys, what or CHANGED
        note.clashes = self.clashes.get(draft, note.clashes)
        if not single:
            what = self.file(note, draft) or what
        if what:
            self.report.changes.append(Change(what, note.pk, note.title, note.path))

    def write(self, draft: Draft, old: Adventure | None) -> Adventure:
        single = self.delivery.is_single
        if old and (single or not old.path or writing.keeps_title(old, draft.read())):
            title, document = old.title, draft.read(old.headed)
        else:
            title, document = writing.title_of(draft.read(), draft.path), draft.read()
        if single and not (old and old.path):
            title = matching.single_title(draft)
        note = writing.put(self.table, old, title, draft.text, document)
        note.theirs = ""
        if not (single and note.path):  # to its folder, that is a change made here
            note.digest = draft.digest
        self.report.written.append((draft, note))
        return note

    def file(self, note: Adventure, draft: Draft) -> str:
        """Under the path that it has now. Says if that is a move."""
        moved = note.path not in ("", draft.path) and not note.theirs
        if moved and note.title == paths.title_of(note.path):
            note.title = paths.title_of(draft.path)
        note.path, note.stamps = draft.path, draft.stamps
        note.folder = self.delivery.folder or note.folder
        return MOVED if moved else ""

    def list_the_gone(self) -> None:
        """They are kept, since a note may be wanted long after its file."""
        folder, here = self.delivery.folder, set(self.matches.values())
        for pk, path, title, _, home in self.stored:
            if folder == home != "" and pk not in here and path not in self.delivery.left_out:
                [note] = self.table.load(Adventure, id=pk)
                own = bool(note.added) or writing.is_edited(note)
                self.report.changes.append(
                    Change(GONE, pk, title, path + " (written in here)" * own)
                )

    def tell(self) -> None:
        table, written = self.table, self.report.written
        counts = Counter(change.what for change in self.report.changes if change.what != GONE)
        if to_play := [note for draft, note in written if not draft.path.startswith(PREPARATION)]:
            adventures.turn_to(table, to_play[-1])
        elif written:  # an enemy's pack, which leaves the GM screen as it is
            adventures.refresh(table)
        elif counts:
            adventures.move_bookmark(table)
        if len(written) == counts.total() == 1:
            writing.tell(table, written[0][1], NEW in counts, self.prepared)
        elif counts or self.prepared:
            table.label = _summary(counts, self.prepared, self.report.is_first)
            table.say(Kind.PREP, "{news}.", news=table.label)


def _summary(counts: Counter[str], prepared: int, is_first: bool) -> str:
    words = {NEW: "imported" if is_first else "added", WAITING: "waiting for your choice"}
    parts = [f"{counted(count, 'note')} {words.get(what, what)}" for what, count in counts.items()]
    return listed(parts + [f"{counted(prepared, 'line')} of preparation played"] * bool(prepared))


def _file(delivery: Delivery, draft: Draft) -> str:
    return draft.path if len(delivery.drafts) > 1 else ""


def _doubtful_letters(draft: Draft) -> list[Problem]:
    """At the first line that has any. Curly quotes and dashes are alike in every code page."""
    if draft.is_unicode:
        return []
    lines = enumerate(syntax.lines(draft.text), 1)
    return [Problem(n, _NOT_UNICODE) for n, line in lines if re.search("[\xa1-\u02ff]", line)][:1]
