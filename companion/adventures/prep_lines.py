"""The lines of preparation that would write an enemy, a power, an encounter or a condition."""

from companion import limits
from companion.commands.preparation import CONDITION_FIELDS
from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import BestiaryEntry, ConditionKind, Encounter, EncounterLine
from companion.rules import sheets
from companion.rules.amounts import show_amount
from companion.text.words import tidy

_FIELDS = ("level", *sheets.ATTRIBUTES, "medicine", "attack", "speed", "reach", "temper", "morale")
_WORDS = limits.COMMAND - limits.RULE - 4 * limits.NAME  # that surely fit in a line


def enemy(table: Table, entry: BestiaryEntry) -> list[str]:
    plain, words = BestiaryEntry(), ["enemy", quoted(entry.name), *map(show_amount, entry.hp)]
    words += [f"{f} {getattr(entry, f)}" for f in _FIELDS if getattr(entry, f) != getattr(plain, f)]
    words += [f"{skill} {entry.modifier(skill)}" for skill in entry.bonuses]
    words += [f"attack {entry.attack_with}"] * bool(entry.attack_with)
    words += [f"armor {show_amount(entry.armor)}"] * bool(entry.armor)
    words += [f"portrait {entry.portrait}.webp"] * bool(entry.portrait)
    words += [f"notes {quoted(entry.notes)}"] * bool(entry.notes.strip())
    powers = library.powers_of(table, entry)
    return [" ".join(words), *(f"power {quoted(entry.name)} {power(each)}" for each in powers)]


def power(it: library.AnyPower) -> str:
    """What follows the verb and any owner."""
    says = f"says {quoted(it.effect)} " * bool(it.effect.strip() or not it.rule)
    return f"{quoted(it.name)} {says}{it.rule or f'costs {it.cost}' * bool(it.cost)}".strip()


def lineup(table: Table, encounter: Encounter) -> str:
    zones, enemies = list(map(quoted, encounter.zones)), []
    for line in table.fetch(EncounterLine, encounter_id=encounter.pk):
        place = f" in {zones[line.zone]}" if zones and line.zone is not None else ""
        name = quoted(table.get(BestiaryEntry, line.entry_id).name)
        enemies.append(f"{name} x{line.count}{line.tuning.typed}{place}")
    ground = f" zones {', '.join(zones)} party {zones[encounter.party_zone]}" if zones else ""
    return f"lineup {quoted(encounter.name)}{ground} {', '.join(enemies)}"


def condition(kind: ConditionKind) -> str:
    given = {name: getattr(kind, field.name) for name, field in CONDITION_FIELDS.items()}
    words = (n if value is True else f"{n} {quoted(value)}" for n, value in given.items() if value)
    return f"condition {quoted(kind.name)} {' '.join(words)}"


def quoted(text: str) -> str:
    """On one line, and in quotes of a kind that it does not hold."""
    text = tidy(text)[:_WORDS].replace("```", "")
    if '"' not in text:
        return f'"{text}"'
    return f"“{text.replace('”', chr(34))}”"
