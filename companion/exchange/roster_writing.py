"""Writing a roster's values onto a sheet, new or old."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from companion.cards import Card, Suit
from companion.engine.campaign import items, prep, sheets, skills
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.powers.library import AnyPower
from companion.engine.state import overrides, scars, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange.roster_columns import REQUIRED, Cells, powers_in
from companion.exchange.roster_export import Owner
from companion.models import BestiaryEntry, Character, Item, SavedPower
from companion.rules.amounts import NOTHING, show_amount
from companion.rules.scars import Severity
from companion.rules.sheets import SKILLS, SUITS


def create(table: Table, cells: Cells) -> Owner:
    """With what no change to a sheet could give it. The rest of the row then comes as changes."""
    if cells["kind"] == "enemy":
        # The reader has checked what `prep.save_entry` would, at a query for each.
        entry = table.add(BestiaryEntry, **{column: cells[column] for column in REQUIRED})
        table.say(Kind.PREP, "{entry} is written into the bestiary.", entry=entry)
        _add_powers(table, entry, cells)
        return entry
    values = {"name": cells["name"], "gains": cells.get("gains", {})}
    return sheets.create_hero(table, values, tuple(cells[suit] for suit in SUITS))


def add_past(table: Table, hero: Character, cells: Cells) -> None:
    """What befell a new hero before the import, and so is not tonight's news."""
    for suit, lost in zip(Suit, cells.get("fatal loss", NOTHING), strict=True):
        if lost:
            _record_loss(table, hero, suit, lost)
    if cells.get("status") == "unfolded":
        sheets.set_attendance(table, hero, "absent")
        hero.absent, hero.status = False, Character.UNFOLDED


def set_values(table: Table, owner: Owner, values: dict[str, Any]) -> None:
    """`values` has fields by name, each suit's maximum HP, and each skill's total."""
    values = dict(values)
    if totals := {skill: values.pop(skill) for skill in SKILLS if skill in values}:
        values |= _other_bonuses(edited_copy(owner, values), totals)
    if isinstance(owner, Character):
        hp = {suit: values.pop(suit.word) for suit in Suit if suit.word in values}
        sheets.edit(table, owner, values, hp)
    elif "name" in values:  # which rules may mention
        prep.save_entry(table, owner, skills.as_fields(owner, values))
    else:
        for field, value in skills.as_fields(owner, values).items():
            setattr(owner, field, value)
        validation.require_some_hp(owner)


def edited_copy(owner: Owner, values: dict[str, Any]) -> Owner:
    twin = copy(owner)
    vars(twin).update(skills.as_fields(owner, values))
    return twin


def write_power(table: Table, owner: Owner, old: AnyPower | None, parts: dict[str, str]) -> None:
    with _naming_the_power(owner, parts.get("name") or old):
        library.save_power(table, owner, old, parts)


def set_scar(
    table: Table, hero: Character, card: Card, severity: Severity | None, story: str
) -> None:
    scar = table.scars(hero).get(card)
    if severity and (scar is None or scar.severity < severity):
        scars.enter_earlier(table, hero, card, severity, story)
    elif scar and severity:
        scars.correct(table, scar, card, severity)
    elif scar:
        scars.erase(table, scar)


def set_count(table: Table, hero: Character, item: Item | None, name: str, count: int) -> None:
    if item and count < item.count:
        items.take(table, item, item.count - count)
    else:
        items.give(table, hero, name, count - (item.count if item else 0))


def set_gain(hero: Character, level: str, gain: str) -> None:
    hero.gains = {**hero.gains, level: gain}


def set_status(table: Table, hero: Character, status: str) -> None:
    if status == "unfolded":
        overrides.strike_down(table, hero)
        return
    if hero.is_down:
        overrides.revive(table, hero)
    sheets.set_attendance(table, hero, "retired" if status == "retired" else "present")


def _other_bonuses(sheet: Owner, totals: dict[str, int]) -> dict[str, int]:
    """The bonus that each skill needs, besides attribute, materials and finish, for its total."""
    return {
        skill: total - getattr(sheet, SKILLS[skill]) - (skill in sheet.raised_skills)
        for skill, total in totals.items()
    }


@contextmanager
def _naming_the_power(owner: Owner, name: object) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{owner}’s power {name}: {refusal}\nNothing was imported.") from None


def _add_powers(table: Table, entry: BestiaryEntry, cells: Cells) -> None:
    """`library.save_power` looks through every saved power each time: too slow for thousands."""
    for parts in powers_in(cells).values():
        power = table.add(SavedPower, entry=entry, **parts)
        if power.rule:
            with _naming_the_power(entry, power):
                rule = library.checked(table, entry, power.rule)
            power.rule, power.cost = str(rule), str(rule.cost) if rule.cost.size else ""


def _record_loss(table: Table, hero: Character, suit: Suit, lost: int) -> None:
    marks = table.scars(hero).values()
    card = next(
        (s.card for s in marks if (s.card.suit, s.severity) == (suit, Severity.FATAL)), None
    )
    text = f"A Fatal Scar had already taken {show_amount(lost)} from the {suit} maximum."
    facts = scars.outside_play() | {"lost": lost, "suit": suit.value}
    scars.record(table, hero, card, "recorded", text, **facts)
