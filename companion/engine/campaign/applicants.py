"""A hero that a player has made, from the sending to the GM's answer."""

from collections.abc import Mapping
from typing import Any

from companion import limits
from companion.engine.campaign import items
from companion.engine.journal.kinds import Kind
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Applicant, Character


def of(table: Table, maker: str) -> Applicant | None:
    return next(iter(table.fetch(Applicant, maker=maker)), None)


def waiting(table: Table) -> list[Applicant]:
    return [each for each in table.fetch(Applicant) if each.is_waiting]


def waiting_successors(table: Table) -> list[Applicant]:
    """It costs no query until a hero's story has ended."""
    if any(hero.has_ended and not successor(table, hero) for hero in table.heroes):
        return [each for each in waiting(table) if each.follows]
    return []


def hero_with(table: Table, pk: int) -> Character | None:
    return next((hero for hero in table.heroes if hero.pk == pk), None)


def successor(table: Table, hero: Character) -> Character | None:
    return next((each for each in table.heroes if each.follows_id == hero.pk), None)


def send(table: Table, maker: str, choices: Mapping[str, Any], follows: int = 0) -> Applicant:
    """It replaces what they sent before."""
    applicant = of(table, maker) or table.add(Applicant, maker=maker, follows=follows)
    if hero_with(table, applicant.hero):
        raise Refused(f"The GM has already accepted {applicant}.")
    if applicant.sendings >= limits.SENDINGS:
        raise Refused(f"A hero can be sent {limits.SENDINGS} times. Ask your GM to make this one.")
    applicant.choices, applicant.declined, applicant.hero = dict(choices), False, 0
    applicant.sendings += 1
    validation.require_room(len(waiting(table)), limits.GUESTS, "heroes waiting for the GM")
    table.adds_to_list = True
    table.say(Kind.REMARK, "{name} waits to join, on the Party page.", name=str(applicant))
    return applicant


def require_as_seen(applicant: Applicant, sendings: int | None) -> None:
    """So that the GM never answers what they have not seen."""
    if not applicant.is_waiting:
        raise Refused(f"{applicant} is no longer waiting.")
    if applicant.sendings != sendings:
        raise Refused(f"{applicant} has been changed by their player. Look again.")


def decline(table: Table, applicant: Applicant) -> None:
    applicant.declined = True
    table.say(Kind.PREP, "{name} is sent back to their player.", name=str(applicant))


def admit(table: Table, applicant: Applicant, hero: Character) -> None:
    """`hero` has been made from their choices."""
    applicant.hero, hero.portrait = hero.pk, applicant.portrait
    if not (earlier := hero_with(table, applicant.follows)):
        return
    hero.follows = earlier
    table.say(Kind.SUCCESSION, "{who} takes up where {other} left off.", who=hero, other=earlier)
    for item in items.carried(table, earlier):
        if item.name == applicant.choices.get("heirloom"):
            item.hero = hero
            text = "{who} inherits {item} from {other}."
            table.say(Kind.SUCCESSION, text, who=hero, item=item, other=earlier)
