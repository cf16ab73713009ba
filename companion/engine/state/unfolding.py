"""A hero's Unfolding, from the fall to its end."""

from itertools import takewhile
from typing import Any

from companion.cards import Card, Suit
from companion.engine.campaign import bound_cards
from companion.engine.fight import turns
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects, triggers
from companion.engine.state import scars
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, MedicineDraw, Scar, ScarEvent
from companion.rules.scars import Severity


def begin(table: Table, hero: Character, cause: str, reason: str) -> None:
    hero.status, hero.unfolding_turn = Character.UNFOLDING, 0
    text = "{who} begins to Unfold: {reason}."
    table.say(Kind.UNFOLDING, text, who=hero, reason=reason, card=hero.target)
    scars.record(table, hero, None, "fell", f"{cause} brought {hero} down: {reason}.")
    effects.user_is_gone(table, hero)
    triggers.ally_falls(table, hero)
    if hero.in_play and not table.scene.round:
        turns.start_turns(table)


def take_back(table: Table, hero: Character) -> None:
    """The fall was a mistake, and no card has been laid for it."""
    for event in _unfiled(table, hero):
        table.drop(event)
    hero.status = Character.ACTIVE
    table.say(Kind.REVIVAL, "{who} does not Unfold after all.", who=hero, override=True)


def deepen(table: Table, hero: Character) -> None:
    """One more card face-down, and the scar on the Target Card to match."""
    assert hero.target
    hero.unfolding_turn += 1
    for event in _unfiled(table, hero):
        _file(table, event, hero.target)
    scar = scars.mark(table, hero, hero.target, Severity(hero.unfolding_turn))
    text = "Unfolding, turn {turn}: {who}’s scar on {card} [{stays}stays|is now] {severity}."
    turn = hero.unfolding_turn
    said = table.say(
        Kind.DEEPENING, text, turn=turn, stays=scar.depth > turn, **scars.facts_of(scar)
    )
    scars.record(table, hero, scar.card, "deepened", said.text)


def move_scar(table: Table, hero: Character, wrong: Card) -> None:
    """The Target Card has been corrected, so this Unfolding's scar and history follow it."""
    assert hero.target
    events = scars.events_of(table, hero, wrong)
    fell = next((event for event in reversed(events) if event.kind == "fell"), None)
    scar = table.scars(hero).get(wrong)
    if fell is None or scar is None:
        return
    if fell.depth:
        scar.depth = fell.depth
    else:
        table.drop(scar)
    _file(table, fell, hero.target)
    for event in events[events.index(fell) :]:
        event.card = hero.target
    scars.mark(table, hero, hero.target, Severity(hero.unfolding_turn))
    text = f"Moved from {wrong}, the wrong card."
    scars.record(table, hero, hero.target, "corrected", text, was_on=wrong)


def stabilize(table: Table, hero: Character, suit: Suit, override: bool = False) -> None:
    if not hero.is_unfolding:
        raise Refused(f"{hero} is not Unfolding.")
    health = table.health(hero)
    table.set_health(hero, (health[each].steadied(healed=each is suit) for each in Suit))
    scars.note_regained(table, hero, health)
    scar = deepening_scar(table, hero)
    text = "{who} is stabilized in {suit:word}.[ The {severity} Scar on {card} stays.]"
    facts: dict[str, Any] = scars.facts_of(scar) if scar else {"who": hero, "severity": None}
    helped = [each.helper for each in table.all(MedicineDraw) if each.patient is hero]
    said = table.say(Kind.STABILIZED, text, suit=suit, helper=helped, override=override, **facts)
    if scar:
        scars.record(table, hero, scar.card, "stabilized", said.text)
    for event in _unfiled(table, hero):
        table.drop(event)
    hero.status, hero.unfolding_turn = Character.ACTIVE, 0


def lose_for_good(table: Table, hero: Character, override: bool = False) -> None:
    text = "{who} is Unfolded, for good."
    said = table.say(Kind.UNFOLDED, text, who=hero, card=hero.target, override=override)
    scar = deepening_scar(table, hero)
    scars.record(table, hero, scar.card if scar else None, "unfolded", said.text)
    hero.status, hero.unfolding_turn = Character.UNFOLDED, 0
    effects.user_is_gone(table, hero)
    bound_cards.remember(table, hero)


def deepening_scar(table: Table, hero: Character) -> Scar | None:
    """None until the first Unfolding card is laid."""
    return table.scars(hero).get(hero.target) if hero.target and hero.unfolding_turn else None


def helpers(table: Table, patient: Character) -> list[Character]:
    return [hero for hero in table.party if hero is not patient and not hero.is_unfolding]


def _file(table: Table, fell: ScarEvent, card: Card) -> None:
    """A fall keeps how deep the card's scar was before it."""
    before = table.scars(fell.hero).get(card)
    fell.card, fell.depth = card, before.depth if before else 0


def _unfiled(table: Table, hero: Character) -> list[ScarEvent]:
    """The record of a fall that has left no scar yet, unless it was the end of them."""
    events = table.fetch(ScarEvent, hero_id=hero.pk, card=None)
    since = takewhile(lambda event: event.kind != "unfolded", reversed(events))
    return [event for event in since if event.kind == "fell"]
