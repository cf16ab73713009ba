"""The table as `companion run --json` prints it."""

from typing import Any

from companion.cards import Suit
from companion.engine.campaign import asking, bound_cards, clocks, items, showing, threads
from companion.engine.fight import economy, zones
from companion.engine.powers import effects
from companion.engine.steps.base import kind_of
from companion.engine.table import Table
from companion.models import Character, Clock, Power
from companion.rules.amounts import as_number
from companion.text.words import fold


def of(table: Table) -> dict[str, Any]:
    step = next(iter(table.steps), None)
    challenge, dealt = clocks.challenge(table), asking.latest(table)
    return {
        "round": table.scene.round or None,
        "turn": table.scene.turn and table.scene.turn.name,
        "step": step and {"kind": kind_of(table, step).known_as, "who": step.who and step.who.name},
        "pool": [power.card.code for power in table.pool],
        "face_down": [power.card.code for power in table.pool if power.face_down],
        "order": [who.name for who in table.order] if table.scene.round else [],
        "characters": {who.name: _character(table, who) for who in table.characters},
        "scene": table.scene.name or None,
        "shown": showing.in_words(table),
        "clocks": {clock.name: [clock.filled, clock.size] for clock in clocks.clocks(table)},
        "challenge": challenge and _challenge(challenge),
        "threads": [thread.text for thread in threads.still_open(table)],
        "dealt": [card.code for card in dealt.cards] if dealt else [],
        "answer": asking.fact(dealt, "answer") or None,
        "bound": {card.code: text for card, text in bound_cards.every(table).items()},
    }


def _character(table: Table, who: Character) -> dict[str, Any]:
    powers = [power for power in table.all(Power) if power.owner is who]
    return {
        "status": who.status,
        "target": who.target and who.target.code,
        "hp": {
            suit.letter: [as_number(hp.current), as_number(hp.maximum)]
            for suit, hp in zip(Suit, table.health(who), strict=True)
        },
        "conditions": [fold(held.kind.name) for held in table.conditions(who)],
        "scars": {card.code: scar.severity.word for card, scar in table.scars(who).items()},
        "jokers": who.jokers,
        "spent": economy.spent(who),
        "effects": list(dict.fromkeys(effect.name for effect in effects.on(table, who))),
        "uses": {p.name: economy.uses_left(p) for p in powers if economy.limit_of(p)},
        "zone": zones.name_of(table, who),
        "items": {item.name: item.count for item in items.carried(table, who)},
    }


def _challenge(challenge: Clock) -> dict[str, Any]:
    return {
        "name": challenge.name,
        "successes": [challenge.filled, challenge.size],
        "failures": [challenge.failures, challenge.failures_to_lose],
    }
