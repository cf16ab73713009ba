"""The export format: its sections, and one row to and from JSON. See docs/dev/formats.md."""

import base64
import json
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from companion import limits
from companion import models as stored
from companion.errors import Refused
from companion.exchange import workbook
from companion.exchange.format_versions import FIELDS, VERSION, Document, upgraded
from companion.models.facts import IdsField, PeopleField
from companion.models.fields import CardField, CardsField, OptionalCardField
from companion.text import files

CAMPAIGN, HERO = "companion-campaign", "companion-hero"
SECTIONS: dict[str, type[models.Model]] = {
    "scene": stored.Scene,
    "table_deck": stored.TableDeck,
    "pool": stored.PowerCard,
    "characters": stored.Character,
    "hp": stored.SuitHP,
    "powers": stored.Power,
    "effects": stored.Effect,
    "uses": stored.Use,
    "use_targets": stored.UseTarget,
    "proposals": stored.Proposal,
    "condition_kinds": stored.ConditionKind,
    "conditions": stored.Condition,
    "scars": stored.Scar,
    "scar_events": stored.ScarEvent,
    "steps": stored.Step,
    "medicine_draws": stored.MedicineDraw,
    "bestiary": stored.BestiaryEntry,
    "saved_powers": stored.SavedPower,
    "roster_records": stored.RosterRecord,
    "encounters": stored.Encounter,
    "encounter_lines": stored.EncounterLine,
    "adventures": stored.Adventure,
    "headings": stored.Heading,
    "used_buttons": stored.UsedButton,
    "pictures": stored.Picture,
    "showings": stored.Showing,
    "bookmark": stored.Bookmark,
    "sessions": stored.GameSession,
    "journal": stored.JournalEntry,
    "recaps": stored.Recap,
    "clocks": stored.Clock,
    "threads": stored.Thread,
    "items": stored.Item,
    "bound_cards": stored.BoundCard,
}
# Keys that are not named as their model's field is.
_ATTRIBUTES = {("encounter_lines", "beast"): "entry", ("powers", "hero"): "owner"}
_CARDS = (CardField, OptionalCardField, CardsField)
_IDS = (PeopleField, IdsField)
_TYPES = {
    PeopleField: (list, "a list"),
    models.BooleanField: (bool, "true or false"),
    models.IntegerField: (int, "a whole number"),
    models.ForeignKey: (int, "a row’s number"),
}
# Parsed, a file of tiny values takes many times its size in memory. A real export has at least
# this many bytes for each object, list and value, even with its spaces taken out.
_BYTES_EACH = {b"{": 80, b"[": 50, b",": 8}
_SLACK = 100_000
_NOTE = re.compile(rb'(?s)"(?:text|theirs)": ?"(?:[^"\\]++|\\.)*+"')  # which may be full of them
_ANOTHER_KIND = (
    "This is not an export, which is JSON. For a roster in a workbook or a CSV file, open a "
    "campaign and choose Party, then Import. An adventure is imported on its Adventures page."
)

# For each model, from a row's id to its number in its section, or the other way round.
Numbering = Mapping[Any, Mapping[int, int]]


@cache
def fields_of(model: type[models.Model]) -> dict[str, Any]:
    """By their keys in today's format. Any other column is left out, and gets its default."""
    section = next((name for name, each in SECTIONS.items() if each is model), "campaign")
    keys = FIELDS[VERSION][section]
    return {key: model._meta.get_field(_ATTRIBUTES.get((section, key), key)) for key in keys}


def dump(kind: str, sections: Mapping[str, Iterable[models.Model]], **more: Any) -> str:
    """Rows refer to each other by their numbers, so nothing of this database's ids is left."""
    rows = {name: list(each) for name, each in sections.items()}
    numbering = {SECTIONS[name]: {r.pk: n for n, r in enumerate(rows[name], 1)} for name in rows}
    _number_the_departed(numbering[stored.Character], rows.get("journal", []))
    head = {"format": kind, "version": VERSION, **more}
    # As bytes, since one emoji makes a whole string four times the size.
    data = bytearray(b"{\n ")
    data += ",\n ".join(f"{json.dumps(key)}: {_json(head[key])}" for key in head).encode()
    for name, section in rows.items():  # a row a line reads well, and compares well
        lines = b",".join(f"\n  {_json(to_json(row, numbering))}".encode() for row in section)
        data += b',\n "%b": [%b%b]' % (name.encode(), lines, b"\n " if lines else b"")
    data += b"\n}\n"
    if len(data) > limits.UPLOAD_BYTES:
        raise Refused(
            f"This would be over {limits.UPLOAD_BYTES >> 20} MB, which is too large to import. "
            "Take a backup instead."
        )
    return data.decode()


def _number_the_departed(numbers: dict[int, int], journal: list[Any]) -> None:
    """The journal remembers those who have no row. They are numbered -1, -2 and so on."""
    named = dict.fromkeys(who.character for entry in journal for who in entry.people)
    gone = [pk for pk in named if pk and pk not in numbers]
    numbers.update((pk, -place) for place, pk in enumerate(gone, 1))


def to_json(row: models.Model, numbering: Numbering) -> dict[str, Any]:
    values = {}
    for name, field in fields_of(type(row)).items():
        value = getattr(row, field.attname)
        if field.is_relation:
            value = numbering.get(field.related_model, {}).get(value)
        elif isinstance(field, _IDS):
            value = field.exported(value, numbering[getattr(stored, field.of)].get)
        elif isinstance(field, _CARDS):
            value = field.get_prep_value(value)
        elif isinstance(field, models.BinaryField):
            value = base64.b64encode(value).decode()
        values[name] = value.isoformat() if isinstance(value, datetime) else value
    return values


def parse(data: bytes) -> Document:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refused(f"An export can be {limits.UPLOAD_BYTES >> 20} MB at most.")
    if _is_crowded(data, len(data)) and _is_crowded(_NOTE.sub(b"", data), len(data)):
        raise Refused("This is not an export: it has far too many rows or values for its size.")
    try:
        text = "" if workbook.is_one(data) else files.decode(data)
        if not re.match(r"\s*[{[]", text):
            raise Refused(_ANOTHER_KIND)
        document = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise Refused(f"{place}: this is not whole JSON ({error.msg}). Was it cut?") from None
    except (RecursionError, ValueError):
        raise Refused("This JSON nests too deeply, or has too long a number.") from None
    except MemoryError:
        raise Refused("There is not enough free memory to read this file.") from None
    if not isinstance(document, dict) or document.get("format") not in (CAMPAIGN, HERO):
        raise Refused("format: this is not a campaign or a hero exported by Companion.")
    if type(document.get("version")) is not int or document["version"] < 1:
        raise Refused("version: this must be the format’s version, a whole number.")
    if document["version"] > VERSION:
        raise Refused("version: this is from a newer Companion. Upgrade to open it.")
    return upgraded(document)


def _is_crowded(data: bytes, size: int) -> bool:
    return any(data.count(mark) > _SLACK + size // room for mark, room in _BYTES_EACH.items())


def sections_of(document: Document, names: Iterable[str], *others: str) -> dict[str, list[Any]]:
    _require_keys(document, {*names, *others, "format", "version"}, "The file")
    for name in names:
        if not isinstance(document[name], list):
            raise Refused(f"{name}: this must be a list.")
    return {name: document[name] for name in names}


def from_json(model: type[models.Model], row: Any, ids: Numbering, place: str) -> dict[str, Any]:
    """The values for a new row, by column."""
    if not isinstance(row, dict):
        raise Refused(f"{place}: this must be an object.")
    _require_keys(row, set(fields_of(model)), place)
    values = {}
    for name, field in fields_of(model).items():
        try:
            values[field.attname] = _value(field, row[name], ids)
        except ValidationError as error:
            raise Refused(f"{place}, {name}: {error.messages[0][:200]}") from None
    return values


def _value(field: Any, value: Any, ids: Numbering) -> Any:
    if value is None and field.null:
        return None
    _require_type(field, value)
    if field.is_relation:
        return _id_of(field.related_model, value, ids)
    if isinstance(field, models.DateTimeField):
        return _moment(value)
    if isinstance(field, models.BinaryField):
        return _bytes(value)
    if isinstance(field, _IDS):  # no row ever has the negative id of one who has left
        model = getattr(stored, field.of)
        value = field.imported(value, lambda n: n if n < 0 else _id_of(model, n, ids))
    else:
        value = field.clean(value, None)
    if not _storable(value):
        raise ValidationError("This has characters that are not text.")
    return value


def _id_of(model: type[models.Model], number: int, ids: Numbering) -> int:
    if number not in ids.get(model, {}):
        raise ValidationError(f"There is no row {number} for this to refer to.")
    return ids[model][number]


def _require_type(field: Any, value: object) -> None:
    wanted, words = _TYPES.get(type(field), (str, "text"))
    if isinstance(field, models.JSONField):
        wanted, words = field.default, "a list" if field.default is list else "an object"
    if type(value) is not wanted:
        raise ValidationError(f"This must be {words}.")


def _storable(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return all(map(_storable, value.items() if isinstance(value, dict) else value))
    return not isinstance(value, str) or value.encode(errors="ignore").decode() == value


def _bytes(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise ValidationError("This must be Base64.") from None


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 1970 < moment.year < 3000:
        raise ValidationError("This must be a time with its zone, as in 2026-12-25T19:30:00+00:00.")
    return moment.astimezone(UTC)


def _require_keys(found: Mapping[str, Any], wanted: set[str], place: str) -> None:
    if missing := wanted - found.keys():
        raise Refused(f"{place}: “{min(missing)}” is missing.")
    if unknown := found.keys() - wanted:
        raise Refused(f"{place}: {ascii(min(unknown))[:60]} is not part of the format.")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
