"""What adventures need besides the commands of play: showing, and writing an enemy."""

from typing import Any

from companion import limits
from companion.cards import Suit
from companion.commands.registry import command
from companion.engine.campaign import prep, sessions, showing
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import BestiaryEntry, Picture
from companion.rules import sheets
from companion.rules.amounts import parse_amount
from companion.text.line import Line, match_older_first
from companion.text.words import fold, tidy, whole_number

_RANGES = dict.fromkeys(sheets.DRAWN, (0, limits.SHEET_NUMBER)) | {
    "level": (1, limits.LEVEL),
    "speed": (0, limits.ZONES),
}
_WORDS = {"reach": sheets.REACHES, "temper": sheets.TEMPERS, "morale": tuple(sheets.MORALES)}
_FIELDS = {name: name for name in (*_RANGES, *_WORDS, *sheets.SUITS, "armor", "notes", "portrait")}
# What a line leaves out goes back to its default. Notes, a portrait and powers stay.
_RESET = [
    field
    for field in BestiaryEntry._meta.fields
    if field.name not in ("id", "campaign", "name", "notes", "portrait")
]


@command(
    "show TEXT | none",
    "Puts words on the display and phones, or takes down what is there",
    plays=False,
)
def show(table: Table, line: Line) -> None:
    if fold(line.text) == "none":
        line.rest()
        showing.take_down(table)
    else:
        sessions.ensure_open(table)
        showing.show(table, line.phrase())


@command("enemy NAME ♠ ♦ ♣ ♥ [FIELD VALUE ...]", "Writes or replaces a bestiary entry", prep=True)
def enemy(table: Table, line: Line) -> None:
    values: dict[str, Any] = {field.name: field.get_default() for field in _RESET}
    values["name"] = enemy_name(line)
    for suit in Suit:
        values[suit.word] = parse_amount(_amount(line))
    skills = {}
    while line:
        field, value = _field(line)
        if field in sheets.SKILLS:
            skills[field] = value
        else:
            values[field] = value
    if file := values.pop("portrait", ""):
        values |= _portrait(table, file)
    values["bonuses"] = {name: n - values[sheets.SKILLS[name]] for name, n in skills.items()}
    same = (each for each in table.fetch(BestiaryEntry) if fold(each.name) == fold(values["name"]))
    if (old := next(same, None)) and values.get("notes") == tidy(old.notes):
        del values["notes"]  # which keep their line breaks
    prep.save_entry(table, old, values)


def _portrait(table: Table, file: str) -> dict[str, str]:
    """A pack names its pictures by their keys. One that was left out or deleted is no fault."""
    ways = ({"key": file.partition(".")[0]}, {"name": file})
    found = (each for where in ways for each in table.records(Picture, where, newest=True))
    return next(({"portrait": picture.key} for picture in found), {})


def enemy_name(line: Line) -> str:
    """Without quotes, it is all that comes before the last four of the first run of numbers."""
    if line.text.startswith(('"', "“")):
        return line.word("a name")
    words = line.text.split()
    numbers = [word[0] in "0123456789½." for word in words]
    for at in range(1, len(words)):
        if numbers[at : at + 5] in ([True] * 4, [True] * 4 + [False]):
            line.text = " ".join(words[at:])
            return " ".join(words[:at])
    raise Refused("An enemy has a name and its HP in ♠ ♦ ♣ ♥, as in: enemy Guard 3 3 3 3.")


def _amount(line: Line) -> str:
    """Up to the next space, since a comma may be a decimal one."""
    word, _, line.text = line.text.partition(" ")
    if not word:
        raise Refused("A number is missing. HP comes in four, for ♠ ♦ ♣ ♥, and a field has one.")
    return word.rstrip(",")


def _field(line: Line) -> tuple[str, Any]:
    typed = line.word("a field, such as agility")
    field = match_older_first(typed, _FIELDS, ["morale", "portrait"], "No field called")
    value: Any
    if field == "notes":
        value = line.word("the notes, in quotes")
        validation.require_length(value, limits.TEXT, "Notes")
    elif field == "portrait":
        value = line.word("a picture’s file name")
    elif field in _WORDS:
        value = line.one_of(_WORDS[field], field)
    elif field == "attack" and line.peek().isalpha():
        field, value = "attack_with", line.one_of([*sheets.ATTRIBUTES, *sheets.SKILLS], "skill")
    elif field in _RANGES:
        value = whole_number(_amount(line), field.title(), *_RANGES[field])
    else:
        value = parse_amount(_amount(line))
    line.mark(",")
    return field, value
