"""How a roster's row differs from a sheet, and which differences came about in play."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from companion.cards import Suit
from companion.engine.campaign import items
from companion.engine.powers import library
from companion.engine.powers.library import AnyPower
from companion.engine.state import scar_history
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange.roster_columns import STORIES, Cells, plain_values, powers_in
from companion.exchange.roster_export import Owner, cells_of, field_of, status_of, written
from companion.exchange.roster_writing import edited_copy, set_scar, set_status, write_power
from companion.models import Character
from companion.rules import sheets as rules
from companion.rules.amounts import NOTHING, show_amount
from companion.rules.costs import parse_cost
from companion.rules.sheets import DRAWN, IN_HALVES, RAISED_BY, SKILLS, SUITS
from companion.text.line import NamedThing
from companion.text.words import fold, loose, tidy

_WRITTEN_IN_PLAY = ("notes", "gear", "gm notes")


class CellChange(NamedTuple):
    owner: Owner
    what: str
    old: str
    new: str
    make: Callable[[], object] | None  # none where `values` is all there is to it
    kept: str = ""  # why the sheet is right, unless the GM says otherwise
    values: dict[str, Any] = {}
    instead: "CellChange | None" = None  # to make when this one is not

    @property
    def key(self) -> str:
        """A preview's choices go by this, so they cannot land on anything it did not show."""
        facts = (type(self.owner).__name__, self.owner.pk, self.what, self.old, self.new)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        old, new = (_brief(value) for value in (self.old, self.new))
        if self.kept:
            return f"{self.owner} keeps {self.what} {old}, not the roster’s {new}: {self.kept}."
        return f"{self.owner}, {self.what}: {old} → {new}."


def between(
    table: Table, owner: Owner, powers: Sequence[AnyPower], cells: Cells
) -> list[CellChange]:
    """`powers` are the owner's."""
    changes = list(_of_fields(table, owner, cells))
    changes += _of_skills(owner, cells, changes)
    changes += _of_powers(table, owner, powers, cells)
    if isinstance(owner, Character):
        changes += [*_of_scars(table, owner, cells), *_of_status(table, owner, cells)]
        changes += _of_things(table, owner, cells)
    return changes


def matched(names: Sequence[str], things: Iterable[NamedThing]) -> dict[str, NamedThing]:
    """What each name stands for. A spreadsheet curls an apostrophe, and a typist drops an accent.
    Beyond the Latin alphabet, such a mark makes another name."""
    left = {fold(thing.name): thing for thing in things}
    found = {name: left.pop(fold(name)) for name in names if fold(name) in left}
    alike = {loose(name): thing for name, thing in left.items() if loose(name).isascii()}
    return found | {n: alike.pop(loose(n)) for n in names if n not in found and loose(n) in alike}


def _of_fields(table: Table, owner: Owner, cells: Cells) -> Iterator[CellChange]:
    now = cells_of(table, owner)
    later = _later_level(owner, cells)
    for column, new in plain_values(cells).items():
        old = now[column]
        if column == "gains":
            new = old | new
        if _same(old, new) or (column == "materials" and _same_materials(owner, new)):
            continue
        change = _of_field(owner, column, old, new)
        if column == "attack" and owner.attack_with and "attack with" not in cells:
            plain = change.values | {"attack_with": ""}  # or the number would count for nothing
            change = change._replace(old=owner.attack_with, values=plain)
        if later and column in ("level", *IN_HALVES, *DRAWN) and new < old:
            change = change._replace(kept=later)
        elif column in SUITS and isinstance(owner, Character):
            change = _sparing_fatal_loss(table, owner, change, cells, old)
        elif column in _WRITTEN_IN_PLAY and isinstance(owner, Character) and tidy(new) in tidy(old):
            change = change._replace(kept="the sheet has more" * (tidy(new) != tidy(old)))
        yield change


def _of_field(owner: Owner, column: str, old: Any, new: Any) -> CellChange:
    def shown(value: Any) -> str:
        return show_amount(value) if column in IN_HALVES else str(written(column, value))

    return CellChange(owner, column, shown(old), shown(new), None, values={field_of(column): new})


def _sparing_fatal_loss(
    table: Table, hero: Character, change: CellChange, cells: Cells, old: int
) -> CellChange:
    """A roster may give more than before, but not what a Fatal Scar has taken since."""
    suit, new = Suit(SUITS.index(change.what)), cells[change.what]
    lost = scar_history.fatal_loss(table, hero)[suit] - cells.get("fatal loss", NOTHING)[suit]
    if lost <= 0 or new < old:
        return change
    rest = _of_field(hero, change.what, old, new - lost) if new - lost > old else None
    return change._replace(kept=f"a Fatal Scar took {show_amount(lost)}", instead=rest)


def _later_level(owner: Owner, cells: Cells) -> str:
    """If the hero has levelled up in the app since this row was written, the words for that."""
    gained = isinstance(owner, Character) and str(owner.level) in owner.gains
    behind = cells.get("level", 0) < owner.level
    return f"level {owner.level} was reached in play" if gained and behind else ""


def _of_skills(owner: Owner, cells: Cells, others: list[CellChange]) -> list[CellChange]:
    """A cell with the present total was not edited, so that skill follows its attribute."""
    typed = {s: cells[s] for s in SKILLS if s in cells and cells[s] != owner.modifier(s)}
    if not typed:
        return []
    after = edited_copy(owner, {n: v for c in others if not c.kept for n, v in c.values.items()})
    changes = []
    for skill, total in typed.items():
        change = _of_field(owner, skill, owner.modifier(skill), total)
        if total < owner.modifier(skill):
            cancelled = skill in after.raised_skills and total == after.modifier(SKILLS[skill])
            reason = f"{RAISED_BY[skill]} gives it 1" if cancelled else _later_level(owner, cells)
            change = change._replace(kept=reason)
        changes.append(change)
    return changes


def _of_powers(
    table: Table, owner: Owner, powers: Sequence[AnyPower], cells: Cells
) -> Iterator[CellChange]:
    listed = powers_in(cells).values()
    known = matched([parts["name"] for parts in listed], powers)
    for parts in listed:
        name, old = parts["name"], known.get(parts["name"])
        if old is None:
            text = " · ".join(parts.values())
            yield CellChange(
                owner, f"power {name}", "", text, partial(write_power, table, owner, None, parts)
            )
            continue
        for part, new in parts.items():
            by_its_rule = part == "cost" and (old.rule or "rule" in parts)
            if not by_its_rule and not _same_part(table, owner, part, getattr(old, part), new):
                write = partial(write_power, table, owner, old, {part: new})
                yield CellChange(owner, f"{name}’s {part}", getattr(old, part), new, write)


def _of_scars(table: Table, hero: Character, cells: Cells) -> Iterator[CellChange]:
    if "scars" not in cells:
        return
    marks, corrected = table.scars(hero), scar_history.corrected_cards(table, hero)
    stories = {STORIES[column]: story for column, story in cells.items() if column in STORIES}
    for card in dict.fromkeys([*cells["scars"], *marks]):
        scar, new, story = marks.get(card), cells["scars"].get(card), stories.get(card, "")
        old = scar.severity if scar else None
        if old != new:
            kept = "play has left it so" if (new or 0) < (old or 0) else ""
            kept = "it was corrected in the app" if card in corrected else kept
            put = partial(set_scar, table, hero, card, new, "" if scar else story)
            yield CellChange(hero, f"scar on {card}", str(old or ""), str(new or ""), put, kept)
        if scar and story and not _same(scar.story, story):
            kept = "" if scar.story in story else "it was told in the app"
            tell = partial(setattr, scar, "story", story)
            yield CellChange(hero, f"story of {card}", scar.story, story, tell, kept)


def _of_status(table: Table, hero: Character, cells: Cells) -> Iterator[CellChange]:
    old = status_of(hero)
    if (new := cells.get("status", old)) != old:
        kept = "" if (old, new) == ("active", "retired") else "play has left them so"
        yield CellChange(hero, "status", old, new, partial(set_status, table, hero, new), kept)


def _of_things(table: Table, hero: Character, cells: Cells) -> Iterator[CellChange]:
    """Things come and go all evening, so the sheet is always the likelier to be right."""
    held = {loose(item.name): item for item in items.carried(table, hero)}
    for name, count in cells.get("things", {}).items():
        item = held.get(loose(name))
        if more := count - (item.count if item else 0):
            give = partial(items.give, table, hero, name, more)
            put = partial(items.take, table, item, -more) if item and more < 0 else give
            yield CellChange(hero, name, str(count - more), str(count), put, "play has left it so")


def _same(old: Any, new: Any) -> bool:
    """A spreadsheet keeps no space around a cell, and has its own line ends."""
    if isinstance(old, str):
        return old.split() == new.split() and len(old.strip().splitlines()) == len(new.splitlines())
    return bool(old == new)


def _same_materials(owner: Owner, text: str) -> bool:
    after = edited_copy(owner, {"materials": text})
    same_skills = set(after.raised_skills) == set(owner.raised_skills)
    return same_skills and rules.without_skills(text)[0] == tidy(vars(owner)["materials"])


def _same_part(table: Table, owner: Owner, part: str, old: str, new: str) -> bool:
    if part == "rule" and old != new:
        with suppress(Refused):  # which writing it will report
            new = str(library.checked(table, owner, new))
    return parse_cost(old) == parse_cost(new) if part == "cost" else _same(old, new)


def _brief(value: str) -> str:
    text = tidy(value) or "none"
    return text if len(text) <= 70 else f"{text[:70]}…"
