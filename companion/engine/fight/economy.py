"""What runs out and comes back: a round's three actions, and the uses of powers."""

from collections.abc import Iterable

from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character, Power
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Uses

COUNTED = ("major", "minor", "round")


def spent(who: Character) -> list[str]:
    return [action for action in COUNTED if getattr(who, f"{action}_spent")]


def obstacle(table: Table, who: Character, action: str) -> str | None:
    """Actions are counted only in a fight."""
    if not table.scene.fighting or action not in COUNTED:
        return None
    if action != "round" and table.scene.turn is not who:
        return f"That takes a {action.title()} Action, on {who}’s own turn."
    if getattr(who, f"{action}_spent"):
        return f"{who}’s {action.title()} Action is spent."
    return effects.daze(table, who) if action == "major" else None


def plain_obstacle(table: Table, who: Character) -> str | None:
    """A spent action does not stop the GM's plain ones, but a daze does."""
    return effects.daze(table, who) if plain_action(table, who) == "major" else None


def give_back(who: Character, action: str) -> None:
    setattr(who, f"{action}_spent", False)
    who.with_group &= action != "major"


def spend(table: Table, who: Character, action: str) -> None:
    if table.scene.fighting and action in COUNTED:
        setattr(who, f"{action}_spent", True)


def plain_action(table: Table, who: Character) -> str:
    """What an attack, or a power with no rule, takes."""
    return "major" if table.scene.turn is who else "round"


def spend_or_go_extra(table: Table, who: Character, action: str) -> bool:
    """The GM's plain actions are never refused. Returns whether this one was extra."""
    extra = table.scene.fighting and action in spent(who)
    spend(table, who, action)
    return extra


def limit_of(power: Power) -> Uses | None:
    return parse_rule(power.rule).uses if power.rule else None


def uses_left(power: Power) -> int | None:
    limit = limit_of(power)
    return max(0, limit.times - power.used) if limit else None


def to_recharge(table: Table, who: Character) -> list[Power]:
    used = (power for power in table.all(Power) if power.used and power.owner_id == who.pk)
    return [p for p in used if not p.tried and (limit := limit_of(p)) and limit.recharge]


def new_round(table: Table) -> None:
    for who in table.all(Character):
        who.major_spent = who.minor_spent = who.round_spent = who.with_group = False
        who.moved, who.lets_land = 0, False
    for power in table.all(Power):
        power.tried = False
    restore_uses(table, "round")


def new_fight(table: Table) -> None:
    """At either end of a fight, and with a new scene."""
    new_round(table)
    restore_uses(table, "fight")
    for power in table.all(Power):
        power.fired = False
    for who in table.all(Character):
        who.generation, who.missed_by, who.hurt_by, who.attacked = 0, None, None, None


def restore_uses(table: Table, period: str, owners: Iterable[Character] | None = None) -> None:
    """`period` is one of a rule's, or `recharge`."""
    ids = None if owners is None else {who.pk for who in owners}
    for power in table.all(Power):
        limit = limit_of(power) if power.used and (ids is None or power.owner_id in ids) else None
        if limit and period == ("recharge" if limit.recharge else limit.period):
            power.used = 0
