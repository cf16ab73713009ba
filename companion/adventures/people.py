"""What a person's or a place's note gains at the table."""

import re
from collections import defaultdict
from itertools import pairwise

from django.utils import dateformat, timezone

from companion import limits
from companion.adventures import catalogue, documents, syntax, writing
from companion.engine.campaign import adventures
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure
from companion.text.links import linkable
from companion.text.words import tidy


def start(table: Table, name: str, text: str = "") -> Adventure:
    """The note that has this name, which is begun if there is none."""
    title = tidy(syntax.note_name(name.partition("#")[0]) if "/" in name else name)
    if known := catalogue.of(table.campaign.pk).find(linkable(title)):
        return table.get(Adventure, known.pk)
    if not linkable(title):
        raise Refused("A note needs a name.")
    validation.require_length(title, limits.LINE, "A note’s name")
    return writing.start(table, f"# {_as_text(title)}\n\n{text}".rstrip() + "\n")


def meet(table: Table, name: str, text: str, how: str) -> None:
    """If a note has the name already, this is a line added to it."""
    if known := catalogue.of(table.campaign.pk).find(linkable(name)):
        note, line = table.get(Adventure, known.pk), tidy(text)
        if _as_text(text) in note.text or any(each["text"] == line for each in note.added):
            raise Refused(f"There is already a note called {name}.")
        add_line(table, note, "", line)
        return
    where = f" in {table.scene.name}" if table.scene.name else ""
    when = f"session {table.session.number}, " if table.session else ""
    start(table, name, _as_text(f"{text}\n\n{how}{where} ({when}{_today(table)}).".strip()))
    table.drop(table.said.pop())  # that it has a note, which the next line says better
    table.label = f"{name} is kept"
    table.say(Kind.NOTE, "{note}", note=f"{how}: [[{linkable(name)}]].", kept=True)


def add_line(table: Table, note: Adventure, anchor: str, text: str) -> None:
    """It is kept apart from the note's text, so that a file cannot replace it."""
    if not (text := tidy(text)):
        raise Refused("Type the line first.")
    validation.require_length(text, limits.COMMAND, "A line")
    validation.require_room(len(note.added) + 1, limits.ADDED_LINES, "added lines in a note")
    part = documents.or_empty(note).part(anchor)
    line = {"date": _today(table), "anchor": part.anchor if part else "", "text": text}
    note.added = [*note.added, line]
    name = linkable(note.title) + (f"#{linkable(part.name)}|{linkable(part.name)}" if part else "")
    table.label = f"A line is added to {part.name if part else note.title}"
    table.say(Kind.NOTE, "{note}", note=f"[[{name}]]: {text}", added=True)
    adventures.refresh(table)


def remove_line(table: Table, note: Adventure, text: str) -> None:
    note.added = [line for line in note.added if line["text"] != text]
    table.say(Kind.PREP, "A line is taken off {title}.", title=note.title)
    adventures.refresh(table)


def with_added(note: Adventure) -> str:
    """Its Markdown, with each added line at the end of the text under its heading."""
    if not note.added:
        return note.text
    lines, parts = syntax.lines(note.text), documents.or_empty(note).parts
    ends = {one.anchor: other.line for one, other in pairwise(parts)}
    added = defaultdict(list)
    for line in note.added:
        added[ends.get(line["anchor"], len(lines))].append(writing.as_item(line))
    for end in sorted(added, reverse=True):
        lines[end:end] = [""] * bool(lines[end - 1].strip()) + added[end] + [""]
    return "\n".join(lines)


def _today(table: Table) -> str:
    return dateformat.format(timezone.localtime(table.clock()), "j F Y")


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<#%=~&]", r"\\\g<0>", words)
