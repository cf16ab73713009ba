"""Columns that list rows by id. Enemies leave no row behind, so these are no foreign keys."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models

Renumber = Callable[[int], Any]


class Person(NamedTuple):
    """Someone who took part in a journal entry, as they were then."""

    role: str  # `who` is the one that the entry is about
    character: int | None  # none for one who had left before entries kept ids
    name: str
    public_name: str  # empty if they were hidden
    stem: str  # the name that they share with their copies
    side: str  # hero, ally or enemy


if TYPE_CHECKING:
    _People = models.Field[tuple[Person, ...], tuple[Person, ...]]
    _Ids = models.JSONField[list[int], list[int]]
else:
    _People, _Ids = models.Field, models.JSONField


class PeopleField(_People):
    """Stored as a JSON list of lists."""

    of = "Character"

    def __init__(self, **options: Any) -> None:
        options.update(default=tuple, blank=True)
        super().__init__(**options)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str, *_: Any) -> tuple[Person, ...]:
        return tuple(map(Person._make, json.loads(value)))

    def get_prep_value(self, value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def exported(self, people: tuple[Person, ...], renumber: Renumber) -> list[Any]:
        return [_renumbered(person, renumber)._asdict() for person in people]

    def imported(self, people: list[Any], renumber: Renumber) -> tuple[Person, ...]:
        if not all(map(_is_a_person, people)):
            raise ValidationError(f"Each of these must have {', '.join(Person._fields)}.")
        return tuple(_renumbered(Person(**person), renumber) for person in people)


class IdsField(_Ids):
    of: str  # the name of the model

    def __init__(self, **options: Any) -> None:
        options.update(default=list, blank=True)
        super().__init__(**options)

    def exported(self, ids: list[int], renumber: Renumber) -> list[Any]:
        return [number for number in map(renumber, ids) if number]

    def imported(self, numbers: list[Any], renumber: Renumber) -> list[int]:
        if not all(type(number) is int and number > 0 for number in numbers):
            raise ValidationError(f"These must be the numbers of {self.of.lower()}s.")
        return list(map(renumber, numbers))


class CharacterIdsField(IdsField):
    of = "Character"


class PowerIdsField(IdsField):
    of = "Power"


def check_facts(facts: Any) -> None:
    values = facts.values() if isinstance(facts, dict) else [None]
    each = (one for value in values for one in (value if type(value) is list else [value]))
    if not all(isinstance(one, int | str) for one in each):
        raise ValidationError("Facts are whole numbers and words, or lists of those.")


def _renumbered(person: Person, renumber: Renumber) -> Person:
    return person._replace(character=person.character and renumber(person.character))


def _is_a_person(person: Any) -> bool:
    if not isinstance(person, dict) or person.keys() != set(Person._fields):
        return False
    texts = (value for name, value in person.items() if name != "character")
    number = person["character"]
    return (number is None or type(number) is int) and all(type(text) is str for text in texts)
