"""Marking scars, meeting them in a draw, and keeping their history."""

from collections.abc import Iterable
from typing import Any

from companion.cards import Card
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Scar, ScarEvent
from companion.rules.scars import Severity


def meet(table: Table, who: Character, cards: Iterable[Card], during: str, **facts: Any) -> None:
    """Queue each scar among these cards to trigger, in the order drawn."""
    scars = table.scars(who)
    for card in cards:
        if card in scars:
            table.queue("scar", who, cards=(card,), during=during, **facts)


def mark(table: Table, hero: Character, card: Card, severity: Severity) -> Scar:
    """A scar never gets lighter."""
    scar = table.scars(hero).get(card) or table.add(Scar, hero=hero, card=card)
    scar.depth = max(scar.depth, severity.value)
    return scar


def record(table: Table, hero: Character, card: Card | None, kind: str, text: str) -> ScarEvent:
    scar = table.scars(hero).get(card) if card else None
    return table.add(
        ScarEvent,
        hero=hero,
        card=card,
        kind=kind,
        depth=scar.depth if scar else 0,
        text=text,
        at=table.clock(),
        session=table.session,
        scene=table.scene.name if table.session else "",
        round=table.scene.round,
    )


def enter(
    table: Table,
    hero: Character,
    card: Card,
    severity: Severity,
    story: str = "",
    override: bool = True,
) -> None:
    """Record a scar by hand, such as one from before the app."""
    if not hero.is_hero:
        raise Refused(f"Only heroes have scars, and {hero} is not one.")
    scar = mark(table, hero, card, severity)
    scar.story = story or scar.story
    if scar.severity > severity:
        table.say(f"{hero}’s scar on {card} stays {scar.severity}: it never gets lighter.", hero)
        return
    table.say(f"{hero} bears a {severity} Scar on {card}.", hero, topic="scar", override=override)
    record(table, hero, card, "recorded", f"Entered by hand as a {severity} Scar.")


def find(table: Table, hero: Character, card: Card) -> Scar:
    scar = table.scars(hero).get(card)
    if scar is None:
        raise Refused(f"{hero} has no scar on {card}.")
    return scar


def correct(table: Table, scar: Scar, card: Card, severity: Severity) -> None:
    """Mend an old mistake. The history moves with the scar, and keeps the correction."""
    hero, was = scar.hero, f"{scar.severity} on {scar.card}"
    if (card, severity) == (scar.card, scar.severity):
        return
    if card != scar.card:
        if card in table.scars(hero):
            raise Refused(f"{hero} already has a scar on {card}.")
        for event in table.fetch(ScarEvent, hero_id=hero.pk, card=scar.card):
            event.card = card
    scar.card, scar.depth = card, severity.value
    change = f"from {was} to {severity} on {card}"
    table.say(f"{hero}’s scar is corrected {change}.", hero, topic="scar", override=True)
    record(table, hero, card, "corrected", f"Corrected {change}.")


def erase(table: Table, scar: Scar) -> None:
    hero, what = scar.hero, f"{scar.severity} Scar on {scar.card}"
    record(table, hero, scar.card, "corrected", f"The {what} was removed as a mistake.")
    table.drop(scar)
    table.say(f"{hero}’s {what} is removed as a mistake.", hero, topic="scar", override=True)


def tell_story(table: Table, scar: Scar, story: str) -> None:
    if story != scar.story:
        scar.story = story
        told = f": “{story}”" if story else " is taken back."
        table.say(f"The story of {scar.hero}’s scar on {scar.card}{told}", scar.hero, topic="scar")
