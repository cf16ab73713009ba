"""The bestiary, saved encounters and kinds of condition. Players hear of none of it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from companion import limits
from companion.engine.fight import zones
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.state import conditions, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Condition, ConditionKind, Encounter, EncounterLine
from companion.rules.conditions import STANDARD
from companion.rules.tuning import Tuning
from companion.text.words import fold, listed

Prepared = TypeVar("Prepared", BestiaryEntry, Encounter, ConditionKind)
_HOMES = {
    BestiaryEntry: "the bestiary",
    Encounter: "the encounters",
    ConditionKind: "the conditions",
}


def save_entry(
    table: Table, entry: BestiaryEntry | None, values: Mapping[str, Any]
) -> BestiaryEntry:
    entry = _save(table, BestiaryEntry, entry, values)
    validation.require_some_hp(entry)
    validation.require_room(len(table.all(BestiaryEntry)), limits.BESTIARY, "enemies in a bestiary")
    return entry


def save_condition(table: Table, kind: ConditionKind | None, values: Mapping[str, Any]) -> None:
    _save(table, ConditionKind, kind, values)
    validation.require_room(
        len(table.all(ConditionKind)), limits.CONDITION_KINDS, "kinds of condition"
    )


def save_encounter(
    table: Table,
    encounter: Encounter | None,
    values: Mapping[str, Any],
    counts: Mapping[int, int],
    places: Mapping[int, int | None] | None = None,
    tunings: Mapping[int, Tuning] | None = None,
) -> None:
    """`counts`, `places` and `tunings` are by bestiary id; a count of 0 takes an entry out."""
    encounter = _save(table, Encounter, encounter, values)
    lines = {line.entry_id: line for line in table.fetch(EncounterLine, encounter_id=encounter.pk)}
    for entry in table.fetch(BestiaryEntry):
        count, line = counts.get(entry.pk), lines.get(entry.pk)
        if count:
            (line or table.add(EncounterLine, encounter=encounter, entry=entry)).count = count
        elif line and count is not None:
            table.drop(line)
    kept = table.fetch(EncounterLine, encounter_id=encounter.pk)
    total = sum(line.count for line in kept)
    validation.require_room(total, limits.ENEMIES, "enemies in an encounter")
    encounter.zones = zones.checked(encounter.zones)
    encounter.party_zone = min(encounter.party_zone, max(len(encounter.zones) - 1, 0))
    for line in kept:
        place = (places or {}).get(line.entry_id, line.zone)
        line.zone = place if place is not None and place < len(encounter.zones) else None
        line.hp_percent, line.attack_change = (tunings or {}).get(line.entry_id, line.tuning)


def delete(table: Table, thing: BestiaryEntry | Encounter | ConditionKind) -> None:
    used, titles = [], []
    if isinstance(thing, BestiaryEntry):
        lines = table.fetch(EncounterLine, entry_id=thing.pk)
        used = [e.name for line in lines for e in table.fetch(Encounter, id=line.encounter_id)]
    if not isinstance(thing, Encounter):
        powers = library.powers_that_name(table, thing)
        titles = [
            library.full_title(table, p) for p in powers if library.owner_of(table, p) != thing
        ]
    text = (
        "{name} is removed from {home}.[ It is taken out of {used}.][ It is still named by {by}.]"
    )
    home = _HOMES[type(thing)]
    table.say(Kind.PREP, text, name=thing.name, home=home, used=listed(used), by=listed(titles))
    for held in table.all(Condition):
        if held.kind == thing:
            conditions.cure(table, held, override=True)
    table.drop(thing)


def missing_conditions(table: Table) -> list[dict[str, Any]]:
    """Those of the five published conditions that the campaign no longer has."""
    names = {fold(kind.name) for kind in table.all(ConditionKind)}
    return [kind for kind in STANDARD if fold(kind["name"]) not in names]


def restore_conditions(table: Table) -> None:
    if not (missing := missing_conditions(table)):
        raise Refused("The five published conditions are all here.")
    for kind in missing:
        save_condition(table, None, kind)


def _save(
    table: Table, model: type[Prepared], thing: Prepared | None, values: Mapping[str, Any]
) -> Prepared:
    name = values.get("name", thing.name if thing else "")
    name = validation.free_name(name, table.fetch(model), thing)
    [saved] = table.fetch(model, id=thing.pk) if thing else [table.add(model)]
    if thing and name != saved.name and not isinstance(saved, Encounter):
        library.follow_rename(table, saved, name)
    for field, value in {**values, "name": name}.items():
        setattr(saved, field, value)
    table.say(Kind.PREP, "{name} is written into {home}.", name=name, home=_HOMES[model])
    return saved
