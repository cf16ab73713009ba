"""What sets itself off at a certain moment. Each waits its turn as a step, which is in
`steps/triggers.py`."""

from collections.abc import Iterable

from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character, Effect, Power
from companion.rules.powers.effects import SAVE, Ongoing
from companion.rules.powers.parser import parse_rule


def fight_starts(table: Table) -> None:
    _queue(table, table.order, "when the fight starts")


def turn_opens(table: Table, who: Character) -> None:
    for effect, _ in effects.of_kind(table, who, Ongoing):
        table.queue("ongoing", who, lasting=effect, of_turn=True)
    _queue(table, [who], "when my turn starts", of_turn=True)


def open_a_turn(table: Table, who: Character) -> bool:
    """Whether anything happens as their turn opens."""
    return bool(
        effects.of_kind(table, who, Ongoing) or _powers(table, [who], "when my turn starts")
    )


def turn_ends(table: Table, who: Character) -> None:
    _queue(table, [who], "when my turn ends", of_turn=True)


def queue_saves(table: Table, who: Character) -> None:
    """One for all that a power has left on them until the same save."""
    waiting = (each for each in effects.on(table, who) if effects.duration_of(each).kind == SAVE)
    for effect in {_group(each): each for each in waiting}.values():
        table.queue("effect_save", who, other=effect.user, lasting=effect, of_turn=True)


def ended_with(table: Table, effect: Effect) -> list[Effect]:
    return [each for each in effects.on(table, effect.holder) if _group(each) == _group(effect)]


def ally_falls(table: Table, fallen: Character) -> None:
    side = (who for who in table.order + table.others if who.is_enemy == fallen.is_enemy)
    _queue(table, dict.fromkeys(who for who in side if who is not fallen), "when an ally falls")


def _group(effect: Effect) -> tuple[object, ...]:
    return effect.name, effects.duration_of(effect)


def _queue(table: Table, group: Iterable[Character], trigger: str, of_turn: bool = False) -> None:
    for power in _powers(table, group, trigger):
        table.queue("trigger", power.owner, power=power, of_turn=of_turn)


def _powers(table: Table, group: Iterable[Character], trigger: str) -> list[Power]:
    """In the order of their owners."""
    likely = [power for power in table.all(Power) if trigger in power.rule]
    fitting = [power for power in likely if parse_rule(power.rule).trigger == trigger]
    return [p for who in group for p in fitting if p.owner_id == who.id] if fitting else []
