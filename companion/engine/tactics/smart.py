"""The best move that can be seen one move ahead."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.fight import chances, economy, groups, options, zones
from companion.engine.fight.moves import Move
from companion.engine.fight.options import Option
from companion.engine.powers import abilities, effects
from companion.engine.powers.abilities import SHOVE
from companion.engine.state import pool
from companion.engine.table import Table
from companion.engine.tactics import aiming, tempers, worth
from companion.engine.tactics.aiming import Plan
from companion.models import Character
from companion.rules.powers.effects import Attack
from companion.rules.powers.rule import Rule

# What is given up, on the scale of `worth`.
_POWER_CARD = 0.1
_JOKER = 2.5
_DEAREST = 2 * _JOKER  # of any power
_SCARCE_USE = 0.4  # one that will not be back for the next fight
_STEP = 0.02
_TROUBLE = 0.15  # of any move that is not an attack and more

_ACTING = 0.25  # what it is worth to strike at all, so that a poor attack beats standing idle


class Weighed(NamedTuple):
    worth: float
    plan: Plan


def plan(table: Table, who: Character) -> Plan:
    """On their turn: one action with the way to it, or the end of the turn."""
    end = (Move("next"),)
    if who.is_unfolding:
        return end
    if tempers.would_flee(table, who):
        return (Move("flee"),)
    ready = [each for each in _open(table, who, "use") if each.rule]
    return (
        _best(_payments(table, who))
        or _best(_other_actions(table, who, ready))
        or _together(table, who, ready, _best(_major_actions(table, who, ready)))
        or _best(_shoves(table, who))
        or _best(_advances(table, who))
        or end
    )


def reaction(option: Option) -> Plan | None:
    """The best use of it, if it is worth using."""
    return _best(_uses(option, {option.who.zone: ()}))


def _best(plans: Iterator[Weighed]) -> Plan | None:
    best = max(plans, key=lambda each: each.worth, default=None)
    return best.plan if best and best.worth > 0 else None


def _payments(table: Table, who: Character) -> Iterator[Weighed]:
    for option in _open(table, who, "pay"):
        assert option.condition
        gain = worth.burden(table, who, option.condition.kind)
        yield Weighed(gain - _price(option), (option.move,))


def _other_actions(table: Table, who: Character, ready: list[Option]) -> Iterator[Weighed]:
    """They come first, since many better the attack. Dash is kept if the attack will need it."""
    lesser = [each for each in ready if each.rule and each.rule.action != "major"]
    if not lesser:
        return
    keep_minor = aiming.needs_dash(table, who)
    ways: dict[int, Plan] = (
        aiming.ways_to_zones(table, who, dash=False) if who.major_spent else {who.zone: ()}
    )
    for each in lesser:
        assert each.rule
        endless = each.rule.action == "free" and not each.rule.uses
        if endless and table.scene.action_taken:
            continue
        if not (keep_minor and each.rule.action == "minor"):
            yield from _uses(each, ways)


def _major_actions(table: Table, who: Character, ready: list[Option]) -> Iterator[Weighed]:
    [attack] = options.of(table, who, "attack")
    if who.major_spent or attack.barred:  # and so is every other Major Action
        return
    assert attack.rule
    ways = aiming.ways_to_zones(table, who, dash=True)
    for gain, zone, aimed in aiming.aims(table, who, "", attack.rule, ways):
        move = Move("attack", targets=tuple(aimed.characters))
        yield Weighed(gain + _ACTING - _way_cost(who, zone), (*ways[zone], move))
    for each in ready:
        if each.rule and each.rule.action == "major":
            for gain, way in _uses(each, ways):
                yield Weighed(gain + _ACTING if gain > 0 else gain, way)
    for option in _open(table, who, "retry"):
        held = option.condition
        assert held
        free = 1 - chances.to_fail(table, who, held.kind.attributes, held.source or who)
        yield Weighed(float(free) * worth.burden(table, who, held.kind) + _STEP, (option.move,))


def _together(table: Table, who: Character, ready: list[Option], plan: Plan | None) -> Plan | None:
    """Minions who have nothing to do but attack, and someone in reach, do so as a group."""
    if not plan or plan[0].verb != "attack" or ready or not who.copy_of:
        return plan
    [row] = (row for row in groups.in_rows(table, table.order) if who in row)
    attacks = {who: plan[0].targets[0]}
    for each in row:
        if not (each.acted or each.major_spent or _has_more_to_do(table, each)):
            [attack] = options.of(table, each, "attack")
            assert attack.rule
            aims = aiming.aims(table, each, "", attack.rule, {each.zone: ()})
            if best := max(aims, key=lambda aim: aim[0], default=None):
                attacks[each] = best[2].characters[0]
    if len(attacks) == 1:
        return plan
    return (Move("attack", targets=tuple(attacks.values()), group=tuple(attacks)),)


def _has_more_to_do(table: Table, who: Character) -> bool:
    """Than to attack, so that their turn should not pass."""
    own = (each.rule for each in abilities.own(table, who) if each.rule)
    burdened = table.conditions(who) or effects.on(table, who) or tempers.would_flee(table, who)
    return bool(burdened) or any(not rule.trigger for rule in own)


def _shoves(table: Table, who: Character) -> Iterator[Weighed]:
    """After their own blow, and only a foe who might not get back in time."""
    if who.minor_spent or not (who.major_spent and table.scene.zones):
        return
    near = (foe for foe in table.all(Character) if foe.zone == who.zone and foe.reach == "close")
    if any(
        foe.is_enemy != who.is_enemy and not zones.speed(table, foe) for foe in near if foe.in_play
    ):
        for option in options.of(table, who, "use"):
            if option.ability is SHOVE and not option.barred:
                yield from _uses(option, {who.zone: ()})


def _advances(table: Table, who: Character) -> Iterator[Weighed]:
    """With nobody in reach, toward the nearest foe."""
    if who.major_spent or not table.scene.zones or not (foes := aiming.fair_foes(table, who)):
        return

    def gap(zone: int) -> int:
        return min(abs(foe.zone - zone) for foe in foes)

    for zone, way in aiming.ways_to_zones(table, who, dash=True).items():
        yield Weighed(gap(who.zone) - gap(zone), way)


def _open(table: Table, who: Character, verb: str) -> list[Option]:
    """Reach is left for later, since they may move first."""
    found = options.of(table, who, verb, own_powers=True)
    return [each for each in found if not (_is_out(who, each.rule) or each.barred)]


def _is_out(who: Character, rule: Rule | None) -> bool:
    """Most are, for a reason that is quickly seen and need not be put in words."""
    return bool(rule and (rule.trigger or rule.action in economy.spent(who)))


def _uses(option: Option, ways: dict[int, Plan]) -> Iterator[Weighed]:
    table, who, rule, price = option.table, option.who, option.rule, _price(option)
    assert rule
    if price > _DEAREST:
        return
    strikes = rule.action == "major" and isinstance(rule.clauses[0].effect, Attack)
    special = rule.uses and not who.is_hero  # whoever wrote it meant it to be seen
    trouble = _STEP / 10 if strikes or special else _TROUBLE
    besides = worth.once(table, who, rule) - trouble - price
    if rule.uses and not rule.uses.recharge and rule.uses.period not in ("round", "fight"):
        besides -= _SCARCE_USE
    for gain, zone, aimed in aiming.aims(table, who, option.move.subject, rule, ways):
        move = option.move._replace(targets=tuple(aimed.characters), zone=aimed.zone)
        if not rule.is_reaction or set(move.targets) <= set(option.targets):
            yield Weighed(gain + besides - _way_cost(who, zone), (*ways[zone], move))


def _way_cost(who: Character, zone: int) -> float:
    return _STEP * abs(zone - who.zone)


def _price(option: Option) -> float:
    cost = option.cost
    jokers = pool.jokers_needed(option.table, cost)
    return float("inf") if jokers is None else _POWER_CARD * (cost.size - jokers) + _JOKER * jokers
