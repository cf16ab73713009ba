"""What is said, as the fields of a journal entry."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from companion.cards import Card
from companion.engine.journal import secrets
from companion.engine.journal.kinds import TOPICS, Kind
from companion.engine.journal.phrases import Clue, Phrase
from companion.models import Campaign, Character, Person, PowerCard

_COLUMNS = ("cards", "against", "closest", "thrown_out", "scene")  # values with a field each


def words_of(kind: Kind, said: Phrase) -> dict[str, Any]:
    topic = TOPICS.get(kind, "")
    return {
        "kind": kind.value,
        "topic": topic,
        "new_scene": kind is Kind.NEW_SCENE,
        "text": str(said),
    }


def facts_of(campaign: Campaign, kind: Kind, said: Phrase) -> dict[str, Any]:
    """With what players are told."""
    public = secrets.told(campaign, kind, said)
    fields: dict[str, Any] = {
        "public": public,
        "secret": not public or (public != said and secrets.is_secret(said)),
    }
    if verdict := said.values.get("verdict"):
        fields |= {"verdict": str(verdict), "public_verdict": secrets.for_players(verdict)}
    fields |= _facts(_gathered(said.values))
    if quote := said.values.get("quote"):  # the only words that are kept as a fact
        fields["facts"]["quote"] = quote
    return fields


def _gathered(values: Mapping[str, Any]) -> dict[str, Any]:
    """With those of the phrases within, which give way where a name is used twice."""
    found, inner = {}, []
    for name, value in values.items():
        found[name] = value = value.value if type(value) is Clue else value
        if type(value) is Phrase:
            inner.append(value)
    for each in inner:
        found |= {name: v for name, v in _gathered(each.values).items() if name not in found}
    return found


def _facts(values: Mapping[str, Any]) -> dict[str, Any]:
    """A plain string is only wording, so it is not kept a second time."""
    fields: dict[str, Any] = {}
    people, facts = [], {}
    for name, value in values.items():
        if name in _COLUMNS:
            fields[name] = value
        elif type(value) is Character:
            people.append(_person(name, value))
        elif value is None or value is False or isinstance(value, str):
            continue
        elif type(value) is list and all(type(each) is Character for each in value):
            people += (_person(name, who) for who in value)
        else:
            facts[name] = _plain(value)
    people.sort(key=lambda person: person.role != "who")  # whom it is about comes first
    heroes = dict.fromkeys(each.character for each in people if each.side == Character.HERO)
    fields.update(zip(("hero_id", "other_hero_id"), heroes, strict=False))
    return fields | {"people": tuple(people), "facts": facts}


def _person(role: str, who: Character) -> Person:
    return Person(role, who.id, who.name, "" if who.hidden else who.public_name, who.stem, who.kind)


def _plain(value: Any) -> Any:
    """A card is its code, a suit or a severity its name in lower case, and a row its name."""
    match value:
        case IntEnum():
            return value.name.lower()
        case int() | str():
            return value
        case Card():
            return value.code
        case PowerCard():
            return value.card.code
        case tuple() | list() if not hasattr(value, "name"):
            return list(map(_plain, value))
    return value.name
