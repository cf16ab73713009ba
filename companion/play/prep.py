"""The bestiary, saved encounters and kinds of condition. Players hear of none of it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from companion import limits
from companion.models import Beast, ConditionKind, Encounter, EncounterLine
from companion.play import cast
from companion.play.table import Table

Prepared = TypeVar("Prepared", Beast, Encounter, ConditionKind)
_HOMES = {Beast: "the bestiary", Encounter: "the encounters", ConditionKind: "the conditions"}


def everything(table: Table, model: type[Prepared]) -> list[Prepared]:
    table.fetch(model)
    return table.all(model)


def save_beast(table: Table, beast: Beast | None, values: Mapping[str, Any]) -> Beast:
    beast = _save(table, Beast, beast, values)
    cast.require_some_hp(beast)
    cast.require_room(len(table.all(Beast)), limits.BEASTS, "enemies in a bestiary")
    return beast


def save_condition(table: Table, kind: ConditionKind | None, values: Mapping[str, Any]) -> None:
    _save(table, ConditionKind, kind, values)
    cast.require_room(len(table.all(ConditionKind)), limits.CONDITION_KINDS, "kinds of condition")


def save_encounter(
    table: Table, encounter: Encounter | None, values: Mapping[str, Any], counts: Mapping[int, int]
) -> None:
    """`counts` is by the id of a bestiary entry; 0 takes it out."""
    encounter = _save(table, Encounter, encounter, values)
    lines = {line.beast_id: line for line in table.fetch(EncounterLine, encounter=encounter.pk)}
    for beast in everything(table, Beast):
        count, line = counts.get(beast.pk), lines.get(beast.pk)
        if count:
            (line or table.add(EncounterLine, encounter=encounter, beast=beast)).count = count
        elif line and count is not None:
            table.drop(line)
    total = sum(line.count for line in table.all(EncounterLine))
    cast.require_room(total, limits.ENEMIES, "enemies in an encounter")


def delete(table: Table, thing: Beast | Encounter | ConditionKind) -> None:
    table.say(f"{thing.name} is removed from {_HOMES[type(thing)]}.", secret=True)
    table.drop(thing)


def _save(
    table: Table, model: type[Prepared], thing: Prepared | None, values: Mapping[str, Any]
) -> Prepared:
    name = values.get("name", thing.name if thing else "")
    name = cast.free_name(name, everything(table, model), thing)
    saved = table.track(thing) if thing else table.add(model)
    for field, value in {**values, "name": name}.items():
        setattr(saved, field, value)
    table.say(f"{name} is written into {_HOMES[model]}.", secret=True)
    return saved
