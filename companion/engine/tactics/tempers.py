"""Whom a character would rather strike, and when they would flee, before anything is weighed."""

from collections.abc import Callable
from random import Random

from companion.engine.fight import modifiers
from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character
from companion.rules.health import above_half


def would_flee(table: Table, who: Character) -> bool:
    if who.morale == "never" or who.is_hero:
        return False
    if who.morale == "half":
        return not above_half(table.health(who))
    return all(each is who or each.is_enemy != who.is_enemy for each in table.order)


def spared(table: Table, who: Character) -> list[Character]:
    """Those who have charmed them."""
    held = table.conditions(who)
    return [each.source for each in held if each.kind.shields_source and each.source]


def preferred(table: Table, who: Character, foes: list[Character]) -> list[Character]:
    """Of those in reach: whoever taunts them, and otherwise as their temper has it."""
    if len(foes) < 2:
        return foes
    if effects.on(table, who):
        foes = _least(foes, lambda foe: len(modifiers.taunts(table, who, foe)))
    match who.temper:
        case "nearest":
            return _least(foes, lambda foe: abs(foe.zone - who.zone))
        case "weakest":
            return _least(foes, lambda foe: sum(hp.current for hp in table.health(foe)))
        case "vengeful":
            return _least(foes, lambda foe: foe is not who.hurt_by)
        case "anyone":  # the same however often it is asked in a turn
            cards = [each.target for each in table.order]
            return [Random(f"{who.name} {table.scene.round} {cards}").choice(foes)]
    return foes


def _least(foes: list[Character], measure: Callable[[Character], int]) -> list[Character]:
    measures = [measure(foe) for foe in foes]
    least = min(measures)
    return [foe for foe, each in zip(foes, measures, strict=True) if each == least]
