"""Enemies and allies coming to the table, and leaving it."""

import itertools
import re
from collections.abc import Iterable, Sequence
from copy import copy

from companion import limits
from companion.engine.fight import target_cards, turn_order, zones
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects, library
from companion.engine.state import deck, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Character, Effect, Encounter, EncounterLine, Sheet, Use
from companion.rules.health import HP
from companion.text.words import fold, listed

SHEET_FIELDS = [field.name for field in Sheet._meta.fields if field.name != "campaign"]
_ALLIES = "[{ally} ({who:ally/allies})]"


def add(
    table: Table,
    entry: BestiaryEntry,
    count: int = 1,
    hidden: bool = False,
    ally: bool = False,
    zone: int | None = None,
    name: str = "",
) -> list[Character]:
    """Copies of a bestiary entry, or of an improvised one that is saved nowhere."""
    validation.require_some_hp(entry)
    validation.require_room(len(table.others) + count, limits.ENEMIES, "enemies and allies")
    base = validation.free_name(name or entry.name, table.characters if name and count == 1 else [])
    sheet = {field: getattr(entry, field) for field in SHEET_FIELDS}
    kind = Character.ALLY if ally else Character.ENEMY
    newcomers = [
        table.add(Character, **sheet | {"name": name}, kind=kind, hidden=True, alias=base, jokers=0)
        for name in _copy_names(base, count, [each.name for each in table.characters])
    ]
    for newcomer in newcomers:
        newcomer.copy_of = _copy_of(base, newcomer.name)
    if not hidden:
        _show(table, newcomers)
    verb = " {who:lurks/lurk}, hidden." if hidden else " {who:arrives/arrive}."
    table.say(Kind.ARRIVAL, "{who:range}" + _ALLIES + verb, who=newcomers, ally=ally)
    for newcomer in newcomers:
        table.set_health(newcomer, (HP(full, full, full) for full in entry.hp))
        library.equip(table, newcomer, entry)
        last = max(len(table.scene.zones) - 1, 0)
        newcomer.zone = zones.first_place(table, newcomer) if zone is None else min(zone, last)
    turn_order.join(table, *newcomers)
    for newcomer in newcomers if table.scene.fighting else ():
        target_cards.provide(table, newcomer)
    return newcomers


def become(table: Table, who: Character, entry: BestiaryEntry) -> None:
    """They keep their Target Card, place, zone and conditions."""
    others = [each for each in table.characters if each is not who]
    [name] = _copy_names(entry.name, 1, (each.name for each in others))
    [alias] = _copy_names(entry.name, 1, (each.public_name for each in others if not each.hidden))
    before = copy(who)
    for field in SHEET_FIELDS:
        setattr(who, field, getattr(entry, field))
    who.name, who.bonuses, who.known = name, dict(entry.bonuses), False
    who.alias = entry.name if who.hidden else "" if alias == name else alias
    who.copy_of = _copy_of(entry.name, name)
    table.say(Kind.NEW_FORM, "{who} becomes {form}.", who=before, form=who, boss=not who.copy_of)
    table.set_health(who, (HP(full, full, full) for full in entry.hp))
    library.equip(table, who, entry)


def add_encounter(table: Table, encounter: Encounter, hidden: bool) -> None:
    lines = table.fetch(EncounterLine, encounter_id=encounter.pk)
    if not lines:
        raise Refused(f"{encounter.name} has no enemies in it yet.")
    table.label = f"Encounter: {encounter.name}"
    if encounter.zones:
        zones.lay(table, encounter.zones, encounter.party_zone)
        table.scene.encounters_zones = True
    elif table.scene.encounters_zones and not _is_under_way(table):
        zones.lay(table, [])
    for line in lines:
        zone = line.zone if encounter.zones else None
        entry = table.get(BestiaryEntry, line.entry_id).tuned(line.tuning)
        add(table, entry, line.count, hidden, zone=zone)


def _is_under_way(table: Table) -> bool:
    """Whether a new encounter would join the last one, and so share its zones."""
    return table.scene.fighting or any(who.is_enemy and who.in_play for who in table.others)


def reveal(table: Table, group: Sequence[Character]) -> None:
    named, group = group, [who for who in group if who.hidden]
    if not group:
        raise Refused(f"{listed(named)} {'is' if len(named) == 1 else 'are'} not hidden.")
    _show(table, group)
    for effect in table.all(Effect):
        if effect.user in group:
            effect.unseen = False
    text = "{who}" + _ALLIES + " {who:is/are} revealed."
    for side, alike in itertools.groupby(group, key=lambda who: who.kind):
        table.say(Kind.REVEAL, text, who=list(alike), ally=side == Character.ALLY)


def hide(table: Table, who: Character) -> None:
    if who.is_hero:
        raise Refused("Only enemies and allies can be hidden.")
    if not who.hidden:
        who.hidden, who.known = True, True
    table.say(Kind.HIDING, "{who} is hidden from the players.", who=who)


def remove(table: Table, who: Character) -> None:
    if who.is_hero:
        raise Refused(f"{who} is a hero. Mark them absent or retired instead.")
    table.say(Kind.DEPARTURE, "{who} leaves the table.", who=who)
    clear(table, who)


def clear(table: Table, who: Character) -> None:
    for use in table.fetch(Use, user_id=who.pk):
        table.say(Kind.NO_EFFECT, "{who}’s {power} breaks off, unfinished.", who=who, power=use)
    effects.user_is_gone(table, who)
    deck.release_target(table, who)
    table.drop(who)


def _show(table: Table, group: Sequence[Character]) -> None:
    """Players count copies as they meet them, so no gap in the numbers tells of more."""
    for who in group:
        who.hidden = not who.known  # one whom they have met keeps the name they know
    strangers = [who for who in group if who.hidden]
    for base, alike in itertools.groupby(strangers, key=lambda each: each.alias or each.name):
        copies = list(alike)
        known = [each.public_name for each in table.characters if each.known or not each.hidden]
        for who, alias in zip(copies, _copy_names(base, len(copies), known), strict=True):
            who.hidden, who.alias = False, "" if alias == who.name else alias


def _copy_of(base: str, name: str) -> str:
    return "" if name == base else _shortened(base)


def _shortened(base: str) -> str:
    """It leaves room for a number."""
    return base[: limits.NAME - 7].strip()


def _copy_names(base: str, count: int, taken: Iterable[str]) -> list[str]:
    """One alone keeps the plain name. Numbers go on from the highest at the table."""
    stem = _shortened(base)
    numbered = re.compile(rf"{re.escape(fold(base))}|{re.escape(fold(stem))} ([0-9]{{1,5}})")
    names = set(map(fold, taken))
    numbers = [int(found[1] or 1) for name in names if (found := numbered.fullmatch(name))]
    if count == 1 and not numbers:
        return [base]
    following = (f"{stem} {number}" for number in itertools.count(max(numbers, default=0) + 1))
    return list(itertools.islice((name for name in following if fold(name) not in names), count))
