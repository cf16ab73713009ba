"""Marking scars, meeting them in a draw, and keeping their history."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from companion import limits
from companion.cards import Card, Suit
from companion.engine.journal.kinds import Kind
from companion.engine.state import scar_history, validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, MedicineDraw, Scar, ScarEvent
from companion.rules.amounts import NOTHING, Amounts, show_amount
from companion.rules.health import HP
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


def facts_of(scar: Scar) -> dict[str, Any]:
    """For the journal."""
    return {"who": scar.hero, "severity": scar.severity, "card": scar.card}


def record(
    table: Table, hero: Character, card: Card | None, kind: str, text: str, **facts: Any
) -> ScarEvent:
    """Under the card's scar, or under no card if it has none."""
    scar = table.scars(hero).get(card) if card else None
    now = {
        "at": table.clock(),
        "session": table.session,
        "scene": table.scene.name if table.session else "",
        "round": table.scene.round,
    }
    if kind in ("medicine", "stabilized"):
        facts["helpers"] = [d.helper.name for d in table.all(MedicineDraw) if d.patient is hero]
    return table.add(
        ScarEvent,
        hero=hero,
        card=scar.card if scar else None,
        kind=kind,
        depth=scar.depth if scar else 0,
        text=text,
        **now | facts,
    )


def outside_play(at: datetime | None = None) -> dict[str, Any]:
    """The facts of an event that belongs to no session."""
    return {"at": at, "session": None, "scene": "", "round": 0}


def enter(table: Table, hero: Character, card: Card, severity: Severity, story: str = "") -> None:
    """Record by hand a scar that is given now."""
    if _mark_by_hand(table, hero, card, severity, story):
        text = "{who} bears a {severity} Scar on {card}[: “{story}”|.]"
        table.say(
            Kind.SCAR, text, who=hero, severity=severity, card=card, story=story, override=True
        )
        record(table, hero, card, "recorded", f"Entered by hand as a {severity} Scar.")


def enter_earlier(
    table: Table,
    hero: Character,
    card: Card,
    severity: Severity,
    story: str = "",
    at: datetime | None = None,
) -> None:
    """One from before the app. It is not tonight's news, so no recap has it."""
    if _mark_by_hand(table, hero, card, severity, story):
        text = "{who}’s earlier {severity} Scar on {card} is written down."
        table.say(Kind.SHEET_EDIT, text, who=hero, severity=severity, card=card)
        text = f"Already a {severity} Scar when it was entered."
        record(table, hero, card, "recorded", text, **outside_play(at))


def _mark_by_hand(
    table: Table, hero: Character, card: Card, severity: Severity, story: str
) -> bool:
    """False if the card has a worse scar already."""
    if not hero.is_hero:
        raise Refused(f"Only heroes have scars, and {hero} is not one.")
    scar = mark(table, hero, card, severity)
    if story not in scar.story:
        scar.story = f"{scar.story}\n{story}".strip()
        validation.require_length(scar.story, limits.TEXT, "A scar’s stories together")
    if scar.severity > severity:
        text = "{who}’s scar on {card} stays {severity}: it never gets lighter."
        table.say(Kind.NO_EFFECT, text, **facts_of(scar))
    return scar.severity == severity


def find(table: Table, hero: Character, card: Card) -> Scar:
    scar = table.scars(hero).get(card)
    if scar is None:
        raise Refused(f"{hero} has no scar on {card}.")
    return scar


def correct(table: Table, scar: Scar, card: Card, severity: Severity) -> None:
    """Mend an old mistake. The history moves with the scar, and keeps the correction."""
    hero, was_on, was = scar.hero, scar.card, f"{scar.severity} on {scar.card}"
    if (card, severity) == (scar.card, scar.severity):
        return
    if card != scar.card:
        if card in table.scars(hero):
            raise Refused(f"{hero} already has a scar on {card}.")
        for event in events_of(table, hero, scar.card):
            event.card = card
    scar.card, scar.depth = card, severity.value
    change = f"from {was} to {severity} on {card}"
    text = "{who}’s scar is corrected {change}."
    table.say(Kind.SCAR, text, change=change, override=True, **facts_of(scar))
    record(table, hero, card, "corrected", f"Corrected {change}.", was_on=was_on)
    _say_what_is_owed(table, hero, card, 0)


def erase(table: Table, scar: Scar) -> None:
    """Its history is closed, so that a later scar on the card starts its own."""
    hero, what = scar.hero, f"{scar.severity} Scar on {scar.card}"
    story = f" Its story was: “{scar.story}”" if scar.story else ""
    record(table, hero, scar.card, "corrected", f"The {what} was removed as a mistake.{story}")
    former = 1 + max(event.former for event in table.fetch(ScarEvent, hero_id=hero.pk))
    for event in events_of(table, hero, scar.card):
        event.former = former
    table.drop(scar)
    text = "{who}’s {severity} Scar on {card} is removed as a mistake."
    table.say(Kind.SCAR, text, override=True, **facts_of(scar))
    _say_what_is_owed(table, hero, scar.card, former)


def events_of(table: Table, hero: Character, card: Card) -> list[ScarEvent]:
    """Of the scar that is on the card now."""
    return table.fetch(ScarEvent, hero_id=hero.pk, card=card, former=0)


def give_back(table: Table, hero: Character, card: Card, former: int) -> None:
    """The maximum HP that a Fatal Scar took, when that scar was a mistake."""
    owed = _owed(table, hero, card, former)
    if not any(owed):
        raise Refused(f"{hero} has nothing to get back from that scar.")
    suits = zip(table.health(hero), owed, strict=True)
    table.set_health(hero, [hp.resized(min(hp.sheet + n, limits.HP)) for hp, n in suits])
    for suit in (each for each in Suit if owed[each]):
        text = f"{show_amount(owed[suit])} was given back to the {suit} maximum."
        where = {"hero_id": hero.pk, "card": card, "former": former, "suit": suit.value}
        _record_return(table, table.fetch(ScarEvent, **where)[0], "corrected", text, owed[suit])
    text = "{who} gets back {amounts:hp} of maximum HP."
    table.say(Kind.RULING, text, who=hero, amounts=owed, override=True)


def note_regained(table: Table, hero: Character, before: list[HP]) -> None:
    """Being stabilized lifts a maximum to 1, so the Fatal Scar that emptied it has taken less."""
    for suit, old, new in zip(Suit, before, table.health(hero), strict=True):
        if new.sheet == old.sheet:
            continue
        events = table.fetch(ScarEvent, hero_id=hero.pk, suit=suit.value)
        if took := next((event for event in reversed(events) if event.lost > 0), None):
            text = f"Stabilization brought the {suit} maximum back to {show_amount(new.sheet)}."
            _record_return(table, took, "stabilized", text, new.sheet - old.sheet)


def _record_return(table: Table, took: ScarEvent, kind: str, text: str, halves: int) -> None:
    event = record(table, took.hero, took.card, kind, text, lost=-halves, suit=took.suit)
    event.card, event.former, event.helpers = took.card, took.former, []


def _owed(table: Table, hero: Character, card: Card, former: int) -> Amounts:
    every = scar_history.histories(table, hero)
    return next((h.owed for h in every if (h.card, h.former) == (card, former)), NOTHING)


def _say_what_is_owed(table: Table, hero: Character, card: Card, former: int) -> None:
    if any(owed := _owed(table, hero, card, former)):
        text = "It took {amounts:hp} of maximum HP, which {who}’s scar page can give back."
        table.say(Kind.REMARK, text, who=hero, amounts=owed)


def tell_story(table: Table, scar: Scar, story: str) -> None:
    if story != scar.story:
        scar.story = story
        text = "The story of {who}’s scar on {card}[: “{story}”| is taken back.]"
        table.say(Kind.SCAR, text, story=story, **facts_of(scar))
