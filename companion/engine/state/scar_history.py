"""What a hero's scar history adds up to."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.cards import Card, Suit
from companion.engine.table import Table
from companion.models import Character, Scar, ScarEvent
from companion.rules.amounts import NOTHING, Amounts, show_amount, show_amounts
from companion.rules.scars import Severity
from companion.text.words import counted, listed


class History(NamedTuple):
    """Of one scar. With no card, of the falls that left none."""

    card: Card | None
    former: int
    scar: Scar | None  # none once it is removed
    events: list[ScarEvent]

    @property
    def triggers(self) -> list[ScarEvent]:
        return [event for event in self.events if event.kind == "triggered"]

    @property
    def milestones(self) -> list[ScarEvent]:
        return [event for event in self.events if event.kind != "triggered"]

    @property
    def falls(self) -> list[ScarEvent]:
        return [event for event in self.events if event.kind == "fell"]

    @property
    def helpers(self) -> str:
        return listed(dict.fromkeys(name for event in self.events for name in event.helpers))

    @property
    def cost(self) -> str:
        return cost_of(self.events)

    @property
    def owed(self) -> Amounts:
        """What it took as a Fatal Scar that, as it now stands, it could not have."""
        fatal = self.scar.card.suit if self.scar and self.scar.severity is Severity.FATAL else None
        lost = _lost(self.events) if self.card else NOTHING
        return tuple(0 if suit is fatal else lost[suit] for suit in Suit)


def histories(table: Table, hero: Character) -> list[History]:
    """The scars that they bear come first."""
    marks = table.scars(hero)
    found = {(card, 0): History(card, 0, scar, []) for card, scar in marks.items()}
    others: dict[int, History] = {}
    for event in table.fetch(ScarEvent, hero_id=hero.pk):
        if event.card and (event.card, event.former) in found:
            found[event.card, 0].events.append(event)
        else:
            card = event.card if event.former else None
            others.setdefault(event.former, History(card, event.former, None, []))
            others[event.former].events.append(event)
    return [*found.values(), *others.values()]


def cost_of(events: list[ScarEvent]) -> str:
    turned, damage = sum(e.turned for e in events), sum(e.damage for e in events)
    costs = [
        turned and f"{counted(turned, 'Power Card')} turned",
        damage and f"{show_amount(damage)} damage",
        _loss_in_words(events),
    ]
    return listed(filter(None, costs))


def _loss_in_words(events: list[ScarEvent]) -> str:
    taken = _lost(event for event in events if event.lost > 0)
    back = tuple(sum(-e.lost for e in events if e.lost < 0 and e.suit == suit) for suit in Suit)
    returned = f"{show_amounts(back)} given back" if any(back) else ""
    if not any(taken):
        return returned
    note = " (given back)" if back == taken else returned and f" ({returned})"
    return f"{show_amounts(taken)} of maximum HP{note}"


def fatal_loss(table: Table, hero: Character) -> Amounts:
    """What Fatal Scars have taken from the sheet's maximums, less what has come back."""
    return _lost(table.fetch(ScarEvent, hero_id=hero.pk))


def corrected_cards(table: Table, hero: Character) -> set[Card]:
    """Where the GM has changed a scar, or taken one off."""
    events = table.fetch(ScarEvent, hero_id=hero.pk, kind="corrected")
    return {card for event in events for card in (event.card, event.was_on) if card}


def _lost(events: Iterable[ScarEvent]) -> Amounts:
    totals = list(NOTHING)
    for event in events:
        totals[event.suit] += event.lost
    return tuple(max(total, 0) for total in totals)
