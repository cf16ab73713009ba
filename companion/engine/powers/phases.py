"""Powers that fire by themselves, once a fight: at half HP, and just before a fall."""

from collections.abc import Sequence

from companion.engine.fight import economy, groups
from companion.engine.journal.kinds import Kind
from companion.engine.powers import abilities, targeting
from companion.engine.table import Table
from companion.models import Character
from companion.rules import health
from companion.rules.health import HP


def after_a_loss(table: Table, who: Character, before: Sequence[HP]) -> None:
    """One who is felled outright does not stop at half on the way."""
    after = table.health(who)
    crossed = health.above_half(before) and not health.above_half(after)
    if crossed and not health.downfall(after, who.is_hero):
        _fire(table, who, "when at half")


def put_off_fall(table: Table, who: Character, cause: str) -> bool:
    """Whether the fall must wait for a phase, and will be judged again after it."""
    if fired := _fire(table, who, "when defeated"):
        table.queue("fall", who, cause=cause)
    return fired


def is_falling(table: Table, who: Character) -> bool:
    return any(step.kind == "fall" and step.who is who for step in table.steps)


def _fire(table: Table, who: Character, trigger: str) -> bool:
    fired = False
    for ability in abilities.own(table, who):
        rule, power = ability.rule, ability.power
        if rule and power and rule.trigger == trigger and not power.fired:
            if economy.uses_left(power) == 0:
                continue
            fired = power.fired = True
            targets = targeting.without_choice(table, who, rule)
            more = {"quote": ability.prose, "boss": groups.stands_alone(table, who)}
            abilities.fire(table, Kind.PHASE, who, ability, targets, **more)
    return fired
