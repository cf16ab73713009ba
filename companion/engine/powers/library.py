"""Writing powers: on a character, on a bestiary entry, or in the campaign's library."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Character, ConditionKind, Power, SavedPower, Use
from companion.rules.powers.effects import Add, Become, ConditionChange
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Rule
from companion.text.line import match
from companion.text.words import fold, listed, loose

Owner = Character | BestiaryEntry | None  # None is the library
AnyPower = Power | SavedPower
Nameable = BestiaryEntry | ConditionKind

_COPIED = ("name", "cost", "effect", "rule")
_NAMED_BY = {BestiaryEntry: (Add, Become), ConditionKind: (ConditionChange,)}


def powers_of(table: Table, owner: Owner) -> list[AnyPower]:
    if isinstance(owner, Character):
        return [*table.of(owner, Power, "owner_id")]
    return [*table.fetch(SavedPower, entry_id=owner.pk if owner else None)]


def to_learn(table: Table, who: Character) -> list[SavedPower]:
    """The library's powers that they do not have."""
    known = {fold(power.name) for power in powers_of(table, who)}
    return [p for p in table.fetch(SavedPower, entry_id=None) if fold(p.name) not in known]


def save_power(
    table: Table, owner: Owner, power: AnyPower | None, values: Mapping[str, Any]
) -> AnyPower:
    """`values` has any of the model's fields. A rule's cost replaces any other."""
    known = powers_of(table, owner)
    name = validation.free_name(values.get("name", power.name if power else ""), known, power)
    values = {**values, "name": name}
    if text := values.get("rule", power.rule if power else ""):
        rule = checked(table, owner, text)
        values |= {"rule": str(rule), "cost": str(rule.cost) if rule.cost.size else ""}
    if power is None:
        most, what = (limits.POWERS, "on a sheet") if owner else (limits.LIBRARY, "in a library")
        validation.require_room(len(known) + 1, most, f"powers {what}")
        power = _new(table, owner)
    elif isinstance(power, SavedPower) and any(
        getattr(power, field) != values[field] for field in _COPIED if field in values
    ):
        power.shipped = False
    _follow_on_weapon(owner, power.name, name)
    for field, value in values.items():
        setattr(power, field, value)
    _forget_its_steps(table, power)
    missing = listed(missing_entries(table, parse_rule(power.rule)), "or") if power.rule else ""
    _say(table, power, "is written down.[ The bestiary has no {missing} yet.]", missing=missing)
    return power


def write_rule(table: Table, owner: Owner, name: str, rule: str) -> None:
    """Writes a power, or replaces the rule of the one with that name."""
    if not rule:
        raise Refused("Give the rule after the title, as in: foe, close: attack; hit: push 1")
    save_power(table, owner, titled(table, owner, name), {"name": name, "rule": rule})


def copy_power(table: Table, power: AnyPower, owner: Owner) -> None:
    """It replaces one of the same name."""
    save_power(table, owner, titled(table, owner, power.name), _text_of(power))


def copy_powers(table: Table, powers: Sequence[AnyPower], owner: Character | BestiaryEntry) -> None:
    if not powers:
        raise Refused("Tick the powers to copy first.")
    for power in powers:
        copy_power(table, power, owner)
    table.unsay()
    table.say(
        Kind.PREP, "{owner} gains {powers} from the library.", owner=owner, powers=list(powers)
    )


def delete_power(table: Table, power: AnyPower) -> None:
    _say(table, power, "is removed.")
    _follow_on_weapon(owner_of(table, power), power.name, "")
    table.drop(power)


def titled(table: Table, owner: Owner, name: str) -> AnyPower | None:
    return next((p for p in powers_of(table, owner) if fold(p.name) == fold(name)), None)


def owner_of(table: Table, power: AnyPower) -> Owner:
    if isinstance(power, Power):
        return power.owner
    return table.get(BestiaryEntry, power.entry_id) if power.entry_id else None


def equip(table: Table, who: Character, entry: BestiaryEntry) -> None:
    """Give a copy on the table its entry's powers, in place of any it has."""
    for power in powers_of(table, who):
        table.drop(power)
    for power in powers_of(table, entry) if entry.pk else ():
        table.add(Power, owner=who, **_text_of(power))


def checked(table: Table, owner: Owner, text: str, offers: bool = True) -> Rule:
    """The rule, with its conditions' names in full. A bestiary entry may be written later."""
    try:
        rule = parse_rule(text)
        kinds = {kind.name: kind.name.lower() for kind in table.all(ConditionKind)}
        for name in rule.names((ConditionChange,)):
            rule = rule.renamed((ConditionChange,), name, _condition(name, kinds))
        rule = replace(rule, needs=rule.needs and _condition(rule.needs, kinds))
        if isinstance(owner, Character) and owner.is_hero and rule.names((Become,)):
            raise Refused("“become” is for enemies and allies: a hero stays who they are.")
        return parse_rule(str(rule))
    except Refused as refusal:
        offer = nearest(table, owner, text) if offers else None
        more = f" The nearest rule that reads is: {offer}" if offer else ""
        raise Refused(f"{refusal}{more}", field="rule") from None


def nearest(table: Table, owner: Owner, text: str) -> Rule | None:
    from companion.rules.powers.nearest import nearest  # only a refusal pays for the import

    with suppress(Refused):
        if rule := nearest(text):
            return checked(table, owner, str(rule), offers=False)
    return None


def entry_named(table: Table, name: str) -> BestiaryEntry | None:
    entries = table.fetch(BestiaryEntry)
    return next((e for same in (fold, loose) for e in entries if same(e.name) == same(name)), None)


def missing_entries(table: Table, rule: Rule) -> list[str]:
    """Those that it adds or becomes, and that the bestiary does not have."""
    names = dict.fromkeys(rule.names((Add, Become)))
    return [name for name in names if not entry_named(table, name)]


def follow_rename(table: Table, thing: Nameable, new: str) -> None:
    """Rules go by name, so they are rewritten. Call this before the name changes."""
    under_way: list[AnyPower | Use] = [*table.fetch(Use)]
    for power in [*powers_that_name(table, thing), *under_way]:
        rule = parse_rule(power.rule).renamed(_NAMED_BY[type(thing)], thing.name, new)
        if isinstance(thing, ConditionKind) and loose(rule.needs) == loose(thing.name):
            rule = replace(rule, needs=new)
        power.rule = str(parse_rule(str(rule)))


def powers_that_name(table: Table, thing: Nameable) -> Iterator[AnyPower]:
    every: list[AnyPower] = [*table.all(Power), *table.fetch(SavedPower)]
    for power in (each for each in every if each.rule):
        rule = parse_rule(power.rule)
        needed = [rule.needs] if isinstance(thing, ConditionKind) else []
        if loose(thing.name) in map(loose, [*rule.names(_NAMED_BY[type(thing)]), *needed]):
            yield power


def full_title(table: Table, power: AnyPower) -> str:
    return f"{owner_of(table, power) or 'the library'}’s {power.name}"


def _condition(name: str, kinds: Mapping[str, str]) -> str:
    try:
        return match(name, kinds, "")
    except Refused:
        raise Refused(f"“{name}” is not a condition. It could be {listed(kinds, 'or')}.") from None


def _forget_its_steps(table: Table, power: AnyPower) -> None:
    """A recharge that is due was for the rule as it stood."""
    for step in table.steps:
        if isinstance(power, Power) and step.power_id == power.pk:
            table.drop(step)


def _follow_on_weapon(owner: Owner, old: str, new: str) -> None:
    """A sheet knows its weapon's Power Attack by name."""
    if isinstance(owner, Character) and old and owner.weapon_power == old:
        owner.weapon_power = new


def _new(table: Table, owner: Owner) -> AnyPower:
    if isinstance(owner, Character):
        return table.add(Power, owner=owner)
    return table.add(SavedPower, entry=owner)


def _text_of(power: AnyPower) -> dict[str, str]:
    return {field: getattr(power, field) for field in _COPIED}


def _say(table: Table, power: AnyPower, news: str, **values: Any) -> None:
    text = "[{owner}|The library]’s power {power} " + news
    table.say(Kind.PREP, text, owner=owner_of(table, power), power=power, **values)
