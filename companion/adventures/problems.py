"""What is wrong with an adventure, by line."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from companion import commands, limits
from companion.adventures import links, notes, pictures
from companion.adventures.documents import Document
from companion.adventures.finder import Written
from companion.engine import flow
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Character
from companion.rules.health import HP


class Problem(NamedTuple):
    line: int
    text: str
    refuses: bool = False  # the whole import; any other is a warning

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"


class Checker:
    """For any number of one campaign's notes. Their preparation must have been played."""

    def __init__(self, table: Table) -> None:
        self.table, self.names = table, links.Names(table)
        self.library = pictures.Library(table.campaign.pk)

    def warnings(
        self, adventure: Adventure, document: Document, left_out: Mapping[str, str] | None = None
    ) -> list[Problem]:
        """`adventure` need not be saved. `left_out` says why pictures were, by their names."""
        keys = self.library.keys(document.files, adventure.pictures)
        found = [
            *(Problem(*each) for each in document.faults),
            *dead_links(document, self.names, links.origin(adventure, document)),
            *missing_pictures(document, keys, left_out or {}),
            *unreadable_buttons(self.table, adventure, document),
        ]
        return sorted(set(found))


def dead_links(document: Document, names: links.Names, origin: links.Origin) -> Iterator[Problem]:
    for line, name in document.links:
        if not names.find(name, origin) and not links.is_attachment(name):
            name = name[: limits.LINE]
            yield Problem(line, f"No heading, note, hero, enemy or rule is called {name}.")


def missing_pictures(
    document: Document, keys: Mapping[str, str], unreadable: Mapping[str, str]
) -> Iterator[Problem]:
    for button in document.pictures:
        if button.file in unreadable:
            yield Problem(button.line, unreadable[button.file])
        elif notes.leads_outside(button.file):
            yield Problem(button.line, "Nothing is fetched from the web. Paste the picture in.")
        elif button.file not in keys:
            yield Problem(button.line, f"The picture {button.file[: limits.LINE]} is missing.")


def unreadable_buttons(table: Table, note: Adventure, document: Document) -> Iterator[Problem]:
    """The buttons are pressed in order on a copy, so that each finds whom those before it add."""
    rehearsal = None
    for button in document.buttons.values():
        if button.kind == "words" and len(button.text) > limits.TEXT:
            yield Problem(button.line, f"Over {limits.TEXT:,} characters cannot be shown at once.")
        if button.kind == "thread" and len(button.text) > limits.THREAD:
            yield Problem(button.line, f"Over {limits.THREAD} characters cannot be a thread.")
        for written in () if button.doubtful else button.commands:
            rehearsal, problem = _rehearse(rehearsal or _stage(table), note, written)
            if problem:
                yield problem


def action_of(text: str) -> Callable[[Table], None]:
    if not (action := commands.read(text).action):
        raise Refused(f"“{text}” cannot be part of a button.")
    return action


def reads(table: Table, note: Adventure, command: str) -> bool:
    """Whether it is a whole command, and all that it names exists."""
    return not _rehearse(_stage(table), note, Written(0, command))[1]


def _stage(table: Table) -> Table:
    stage = table.copy()
    stage.rng = Random(0)  # so that the same text always gets the same warnings
    if not stage.party:  # an adventure may well be written before its heroes are
        stand_in = stage.add(Character, name="(A hero)")
        stage.set_health(stand_in, [HP(8, 8, 8)] * 4)
    return stage


def _rehearse(before: Table, note: Adventure, written: Written) -> tuple[Table, Problem | None]:
    table = before.copy()
    table.note = note
    try:
        flow.perform(table, action_of(written.text))
    except Refused as refusal:
        return before, Problem(written.line, str(refusal)) if _is_a_typing_fault(refusal) else None
    table.unsay()
    for step in table.steps:
        if step.kind in ("check", "target"):  # nobody answers them here, and they would pile up
            table.drop(step)
    return table, None


def _is_a_typing_fault(refusal: Refused) -> bool:
    """The engine turns down what does not fit the moment, which at the table will differ."""
    *_, (raiser, _) = traceback.walk_tb(refusal.__traceback__)
    return not raiser.f_globals["__name__"].startswith("companion.engine.")
