"""A hero's sheet, as their own player may read it."""

from typing import NamedTuple

from companion.cards import Card
from companion.engine.campaign import applicants, levels
from companion.engine.powers import abilities
from companion.engine.table import Table
from companion.models import Applicant, Character
from companion.rules.sheets import DRAWN
from companion.web.presenters import story
from companion.web.presenters.gm import acting


class OwnScar(NamedTuple):
    card: Card
    severity: str
    effect: str
    story: str
    toll: str = ""  # what it has cost, which only a hero's story adds up


class OwnSheet(NamedTuple):
    about: str
    armor: int
    numbers: tuple[tuple[str, int], ...]
    texts: tuple[tuple[str, str], ...]
    powers: tuple[tuple[str, str, str], ...]
    scars: tuple[OwnScar, ...]
    things: tuple[story.Thing, ...]
    owed: int | None  # a level for which they may choose
    chosen: str  # for it, and waiting for the GM
    has_ended: bool
    sequel: str  # what their player can do about a successor


def of(table: Table, hero: Character) -> OwnSheet:
    about = [f"Level {hero.level} {hero.role}".strip(), hero.pronouns, hero.materials, hero.finish]
    texts = {"Knack": hero.knack, "Weapon": hero.weapon, "Gear": hero.gear, "Notes": hero.notes}
    return OwnSheet(
        " · ".join(filter(None, about)),
        hero.armor,
        tuple((name.title(), hero.modifier(name)) for name in DRAWN),
        tuple((label, text) for label, text in texts.items() if text),
        tuple((a.name, acting.terms(hero, a), acting.does(a)) for a in abilities.own(table, hero)),
        tuple(
            OwnScar(scar.card, str(scar.severity), scar.severity.effect, scar.story)
            for scar in table.scars(hero).values()
        ),
        story.things(table, hero),
        None if hero.has_ended else levels.owed(hero),
        hero.proposed_gain,
        hero.has_ended,
        _sequel(table, hero) if hero.has_ended else "",
    )


def _sequel(table: Table, hero: Character) -> str:
    sent = next(iter(table.fetch(Applicant, follows=hero.pk)), None)
    if not sent:
        return "Make a successor"
    if accepted := applicants.hero_with(table, sent.hero):
        return f"Play {accepted}"
    return f"{sent} was sent back" if sent.declined else f"{sent} waits for the GM"
