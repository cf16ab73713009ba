"""Each cell of a roster's row, beside what the sheet has in its place."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from companion.engine.campaign import items
from companion.engine.powers import library
from companion.engine.powers.library import AnyPower
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import roster_writing as writing
from companion.exchange.roster_columns import Cells, plain_values, powers_in
from companion.exchange.roster_export import Owner, cells_of, field_of, status_of
from companion.models import Character
from companion.rules.amounts import show_amount
from companion.rules.costs import parse_cost
from companion.rules.sheets import IN_HALVES, SKILLS, without_skills
from companion.text.line import NamedThing
from companion.text.words import fold, loose, tidy


class CellChange(NamedTuple):
    """A cell that lists scars, things or gains has one of these for each."""

    owner: Owner
    cell: str  # its column, and after a colon which of the list
    what: str
    old: Any
    new: Any
    make: Callable[[], object] | None = None  # none where `values` is all there is to it
    values: dict[str, Any] = {}
    blank: Any = ""  # what a sheet has until someone gives it a value
    alike: bool | None = None  # where the texts alone cannot tell
    kept: str = ""  # why the sheet is right, unless the GM says otherwise

    def text(self, value: Any) -> str:
        return show_amount(value) if self.cell in IN_HALVES else str(value)

    @property
    def texts(self) -> tuple[str, str]:
        return self.text(self.old), self.text(self.new)

    @property
    def differs(self) -> bool:
        return not (same(*self.texts) if self.alike is None else self.alike)

    @property
    def key(self) -> str:
        """A preview's choices go by this, so they cannot land on anything it did not show."""
        facts = (type(self.owner).__name__, self.owner.pk, self.cell, self.texts, self.kept)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        old, new = map(brief, self.texts)
        if self.kept:
            return f"{self.owner} keeps {self.what} {old}, not the roster’s {new}: {self.kept}."
        return f"{self.owner}, {self.what}: {old} → {new}."


def between(
    table: Table, owner: Owner, powers: Sequence[AnyPower], cells: Cells
) -> list[CellChange]:
    """Those that agree with the sheet too. `powers` are the owner's."""
    changes = list(_of_fields(table, owner, cells))
    changes += [*_of_skills(owner, cells, changes), *_of_powers(table, owner, powers, cells)]
    if isinstance(owner, Character):
        changes += [*_of_scars(table, owner, cells), *_of_career(table, owner, cells)]
    return changes


def matched(names: Sequence[str], things: Iterable[NamedThing]) -> dict[str, NamedThing]:
    """What each name stands for. A spreadsheet curls an apostrophe, and a typist drops an accent.
    Beyond the Latin alphabet, such a mark makes another name."""
    left = {fold(thing.name): thing for thing in things}
    found = {name: left.pop(fold(name)) for name in names if fold(name) in left}
    alike = {loose(name): thing for name, thing in left.items() if loose(name).isascii()}
    return found | {n: alike.pop(loose(n)) for n in names if n not in found and loose(n) in alike}


def same(one: str, other: str) -> bool:
    """A spreadsheet keeps no space around a cell, and has its own line ends."""
    return one.split() == other.split() and one.strip().count("\n") == other.strip().count("\n")


def brief(value: str) -> str:
    text = tidy(value) or "none"
    return text if len(text) <= 70 else f"{text[:70]}…"


def _of_fields(table: Table, owner: Owner, cells: Cells) -> Iterator[CellChange]:
    now, unfilled = cells_of(table, owner), vars(type(owner)())
    for column, new in plain_values(cells).items():
        field = field_of(column)
        blank = unfilled.get(field, 0)
        change = CellChange(owner, column, column, now[column], new, None, {field: new}, blank)
        if column == "materials":
            change = change._replace(alike=_same_materials(owner, new))
        elif column == "attack" and "attack with" in cells:
            change = change._replace(what="attack with no weapon’s modifier")
        elif column == "attack":  # which would count for nothing beside a modifier
            plain = {"attack": new, "attack_with": ""}
            change = change._replace(old=owner.attack_with or owner.attack, values=plain)
        yield change


def _of_skills(owner: Owner, cells: Cells, fields: list[CellChange]) -> Iterator[CellChange]:
    """A total that is right now still differs if the row's other cells would move it."""
    values = {name: value for each in fields if each.differs for name, value in each.values.items()}
    for skill in (each for each in SKILLS if each in cells):
        old, new = owner.modifier(skill), cells[skill]
        alike = old == new == writing.edited_copy(owner, values).modifier(skill)
        blank = old - owner.other_bonus(skill)
        yield CellChange(owner, skill, skill, old, new, None, {skill: new}, blank, alike)


def _of_powers(
    table: Table, owner: Owner, powers: Sequence[AnyPower], cells: Cells
) -> Iterator[CellChange]:
    """One that the sheet lacks is a single change, and one that it has is a change a part."""
    listed = powers_in(cells).values()
    known = matched([parts["name"] for parts in listed], powers)
    for parts in listed:
        name, old = parts["name"], known.get(parts["name"])
        cell, whole = f"power: {loose(name)}", " · ".join(parts.values())
        write = partial(writing.write_power, table, owner, old)
        yield CellChange(
            owner, cell, f"power {name}", whole if old else "", whole, partial(write, parts)
        )
        for part, new in parts.items():
            now, make = getattr(old, part, ""), partial(write, {part: new})
            by_its_rule = part == "cost" and bool((old and old.rule) or "rule" in parts)
            alike = not old or by_its_rule or _same_part(table, owner, part, now, new)
            what = f"{name}’s {part}"
            yield CellChange(owner, f"{cell}: {part}", what, now, new, make, alike=alike)


def _of_scars(table: Table, hero: Character, cells: Cells) -> Iterator[CellChange]:
    marks = table.scars(hero)
    for card in dict.fromkeys([*cells["scars"], *marks]) if "scars" in cells else ():
        scar, new, told = marks.get(card), cells["scars"].get(card), f"story {card.code}"
        put = partial(writing.set_scar, table, hero, card, new, "" if scar else cells.get(told, ""))
        old = scar.severity if scar else ""
        yield CellChange(hero, f"scars: {card.code}", f"scar on {card}", old, new or "", put)
        if scar and told in cells:
            tell = partial(setattr, scar, "story", cells[told])
            yield CellChange(hero, told, f"story of {card}", scar.story, cells[told], tell)


def _of_career(table: Table, hero: Character, cells: Cells) -> Iterator[CellChange]:
    if new := cells.get("status"):
        put = partial(writing.set_status, table, hero, new)
        yield CellChange(hero, "status", "status", status_of(hero), new, put, blank="active")
    for level, gain in cells.get("gains", {}).items():
        what, put = f"level {level}’s gain", partial(writing.set_gain, hero, level, gain)
        yield CellChange(hero, f"gains: {level}", what, hero.gains.get(level, ""), gain, put)
    held = {loose(item.name): item for item in items.carried(table, hero)}
    for name, count in cells.get("things", {}).items():
        item = held.get(loose(name))
        put = partial(writing.set_count, table, hero, item, name, count)
        had, what = (item.count, item.name) if item else ("", name)
        yield CellChange(hero, f"things: {loose(name)}", what, had, count or "", put)


def _same_materials(owner: Owner, text: str) -> bool:
    after = writing.edited_copy(owner, {"materials": text})
    same_skills = set(after.raised_skills) == set(owner.raised_skills)
    return same_skills and without_skills(text)[0] == tidy(vars(owner)["materials"])


def _same_part(table: Table, owner: Owner, part: str, old: str, new: str) -> bool:
    if part == "rule" and old != new:
        with suppress(Refused):  # which writing it will report
            new = str(library.checked(table, owner, new))
    return parse_cost(old) == parse_cost(new) if part == "cost" else same(old, new)
