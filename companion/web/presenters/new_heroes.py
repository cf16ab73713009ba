"""The ready heroes, and those that players have made from them."""

from typing import NamedTuple

from companion.cards import Suit
from companion.engine.campaign import applicants
from companion.engine.table import Table
from companion.exchange import ready_heroes
from companion.models import Applicant
from companion.rules.amounts import parse_amounts, show_amounts
from companion.rules.sheets import ROLES, material_of
from companion.text.words import fold, listed


class Role(NamedTuple):
    name: str
    suit: Suit
    does: str
    hp: str


class Summary(NamedTuple):
    """Only what their own player chose."""

    name: str
    role: str
    player: str
    about: tuple[str, ...]
    portrait: str
    declined: bool
    accepted: bool


class Waiting(NamedTuple):
    pk: int
    seen: int
    hero: Summary
    follows: str
    level: int
    name_is_taken: bool


def roles() -> list[Role]:
    return [
        Role(name, ROLES[name], ready["does"], show_amounts(parse_amounts(ready["hp"])))
        for name, ready in ready_heroes.ready().items()
    ]


def summary(applicant: Applicant) -> Summary:
    chosen = applicant.choices
    made_of = listed(f"{material_of(skill)} ({skill.title()})" for skill in chosen["materials"])
    heirloom = chosen.get("heirloom") and f"Inherits {chosen['heirloom']}"
    about = (f"{made_of}, {chosen['finish']}", chosen["knack"], chosen["weapon"])
    return Summary(
        chosen["name"],
        chosen["role"],
        chosen["player"],
        tuple(filter(None, (*about, listed(chosen["powers"]), heirloom))),
        applicant.portrait,
        applicant.declined,
        bool(applicant.hero),
    )


def waiting(table: Table) -> list[Waiting]:
    """A newcomer is offered the level of the least of the party."""
    level = min((hero.level for hero in table.company), default=1)
    names, found = {fold(who.name) for who in table.characters}, []
    for each in applicants.waiting(table):
        earlier = applicants.hero_with(table, each.follows)
        follows, taken = earlier.name if earlier else "", fold(str(each)) in names
        found.append(Waiting(each.pk, each.sendings, summary(each), follows, level, taken))
        names.add(fold(str(each)))
    return found
