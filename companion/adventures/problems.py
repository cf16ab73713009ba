"""What is wrong with an adventure, by line."""

import re
import traceback
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from companion import limits
from companion.adventures import links, notes
from companion.adventures.buttons import action_of
from companion.adventures.documents import Document
from companion.adventures.finder import Written
from companion.commands.dispatch import prepare
from companion.engine import flow
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.health import HP


class Problem(NamedTuple):
    line: int
    text: str
    refuses: bool = False  # the whole import; any other is a warning

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"


def play_prep(table: Table, document: Document) -> list[Problem]:
    """If there are any, the table is not to be saved."""
    found = []
    for line, text in document.prep:
        try:
            prepare(table, text)
        except Refused as refusal:
            table.preparing = False
            found.append(Problem(line, str(refusal), refuses=True))
    return found


def unspaced_headings(document: Document) -> Iterator[Problem]:
    """One `#` is left alone, since that is how Obsidian writes a tag."""
    for token in document.tokens:
        if token.type == "inline" and token.map:
            for line, text in enumerate(token.content.split("\n"), token.map[0] + 1):
                if marks := re.match(r"#{2,6}(?=\w)", text):
                    yield Problem(line, f"To be a heading, this needs a space after {marks[0]}.")


def dead_links(document: Document, targets: links.Targets) -> Iterator[Problem]:
    for line, name in document.links:
        if not targets.find(name):
            yield Problem(line, f"No heading, hero, enemy or rule is called {name}.")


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


def unreadable_buttons(table: Table, document: Document) -> Iterator[Problem]:
    """The buttons are pressed in order on a copy, so that each finds whom those before it add."""
    rehearsal = _stage(table)
    for button in document.buttons.values():
        if button.kind == "words" and len(button.text) > limits.TEXT:
            yield Problem(button.line, f"Over {limits.TEXT:,} characters cannot be shown at once.")
        pin = [Written(button.line, f"thread {button.text}")] if button.kind == "thread" else []
        for written in pin or button.commands:
            rehearsal, problem = _rehearse(rehearsal, written)
            if problem:
                yield problem


def _stage(table: Table) -> Table:
    stage = table.copy()
    stage.rng = Random(0)  # so that the same text always gets the same warnings
    if not stage.party:  # an adventure may well be written before its heroes are
        stand_in = stage.add(Character, name="(A hero)")
        stage.set_health(stand_in, [HP(8, 8, 8)] * 4)
    return stage


def _rehearse(before: Table, written: Written) -> tuple[Table, Problem | None]:
    table = before.copy()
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
