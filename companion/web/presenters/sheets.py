"""What a sheet shows, beyond its plain fields."""

from typing import Any, NamedTuple

from companion import limits
from companion.cards import Suit
from companion.engine.campaign import applicants, levels, own_sheet, skills
from companion.engine.powers import library
from companion.engine.state import scar_history
from companion.engine.table import Table
from companion.models import Character
from companion.rules.amounts import show_amount, show_amounts
from companion.rules.sheets import ATTRIBUTES, SKILLS
from companion.web.presenters import parts, story


class Number(NamedTuple):
    name: str
    total: int
    reasons: str = ""


def summary(table: Table, hero: Character) -> dict[str, Any]:
    return {
        "hero": hero,
        "gauges": parts.gauges(table, hero),
        "worn": _worn(table, hero),
        "scars": list(table.scars(hero).values()),
        "waiting": own_sheet.waiting(table, hero),
        "owed": levels.owed(hero),
    }


def _worn(table: Table, hero: Character) -> str:
    return ", ".join(
        f"{show_amount(hp.maximum)} {suit} of {show_amount(hp.sheet)}"
        for suit, hp in zip(Suit, table.health(hero), strict=True)
        if hp.maximum < hp.sheet
    )


def whole(table: Table, hero: Character) -> dict[str, Any]:
    lost = scar_history.fatal_loss(table, hero)
    return summary(table, hero) | {
        "attack": hero.modifier("attack"),
        "attributes": attributes(hero),
        "gains": gains(hero),
        "can_level": hero.level < limits.LEVEL,
        "fatal_loss": show_amounts(lost) if any(lost) else "",
        "weapon_power": library.titled(table, hero, hero.weapon_power),
        "things": story.things(table, hero),
        "successor": applicants.successor(table, hero),
        "conditions": table.conditions(hero),
    }


def attributes(hero: Character) -> list[tuple[Number, list[Number]]]:
    """Each with its skills."""

    def skill(name: str) -> Number:
        return Number(name, hero.modifier(name), skills.reasons(hero, name))

    return [
        (Number(name, hero.modifier(name)), [skill(s) for s, of in SKILLS.items() if of == name])
        for name in ATTRIBUTES
    ]


def gains(hero: Character) -> list[tuple[int, str]]:
    return sorted((int(n), text) for n, text in hero.gains.items() if int(n) <= hero.level)
