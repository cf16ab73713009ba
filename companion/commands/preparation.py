"""Writing an encounter or a kind of condition, so that a pack can bring them."""

from typing import Any

from django.core.exceptions import ValidationError

from companion import limits
from companion.commands.registry import NEVER, command
from companion.engine.campaign import prep
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, ConditionKind, Encounter
from companion.rules.tuning import WORDS, Tuning
from companion.text.line import Line, match
from companion.text.words import fold, whole_number

CONDITION_FIELDS: dict[str, Any] = {
    field.name.replace("_", "-"): field for field in ConditionKind._meta.fields[3:]
}


@command(
    'lineup "TITLE" [zones ZONE, ...] [party ZONE] ENEMY [x2] [hp 150%] [attack +1] [in ZONE], ...',
    "Writes or replaces an encounter",
    prep=True,
    span=NEVER,
)
def lineup(table: Table, line: Line) -> None:
    name, zones, bestiary = line.word("a title"), list[str](), table.fetch(BestiaryEntry)
    more = line.take("zones")
    while more:
        zones.append(line.word("a zone"))
        more = line.mark(",")

    def zone() -> int:
        return match(line.word("a zone"), {z: n for n, z in enumerate(zones)}, "No zone called")

    values = {"name": name, "zones": zones, "party_zone": zone() if line.take("party") else 0}
    counts, places, tunings = dict.fromkeys((entry.pk for entry in bestiary), 0), {}, {}
    while line:
        pk = line.name(bestiary, "Nothing in the bestiary is called").pk
        typed = line.word("")[1:] if line.peek()[:1] in ("x", "×") else "1"
        counts[pk] += whole_number(typed, "The number of copies", 1, limits.ENEMIES)
        tunings[pk] = _tuning(line)
        places[pk] = zone() if line.take("in") else None
        line.mark(",")
    same = (each for each in table.fetch(Encounter) if fold(each.name) == fold(name))
    prep.save_encounter(table, next(same, None), values, counts, places, tunings)


def _tuning(line: Line) -> Tuning:
    typed = ""
    while (found := WORDS.match(line.text)) and line.mark(found[0].lower()):
        typed += f" {found[0]}"
    return Tuning.read(typed)


@command(
    'condition "NAME" attribute ATTRIBUTE [FIELD VALUE | SWITCH ...]',
    "Writes or replaces a kind of condition",
    prep=True,
    span=NEVER,
)
def condition(table: Table, line: Line) -> None:
    name, values = line.word("a name"), {f.name: f.get_default() for f in CONDITION_FIELDS.values()}
    while line:
        field = match(line.word("a field"), CONDITION_FIELDS, "No field called")
        values[field.name] = field.get_default() is False or line.word(f"the {field.name}")
    for typed, field in CONDITION_FIELDS.items():
        try:
            field.clean(values[field.name], None)
        except ValidationError as error:
            raise Refused(f"{name}, {typed}: {error.messages[0]}") from None
    same = (each for each in table.all(ConditionKind) if fold(each.name) == fold(name))
    prep.save_condition(table, next(same, None), values | {"name": name})
