"""Carrying out one effect of a rule, for all its targets."""

from collections.abc import Sequence
from typing import Any, assert_never

from companion import limits
from companion.engine.fight import draws, economy, zones
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.powers import effects, only_once
from companion.engine.state import conditions, deck, health
from companion.engine.table import Table
from companion.models import Character, ConditionKind, Effect, Step, Use, UseTarget
from companion.rules import health as health_rules
from companion.rules.powers import effects as kinds
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Clause
from companion.text.words import loose


def clauses_of(table: Table, step: Step) -> Sequence[Clause]:
    return parse_rule(table.get(Use, step.use_id).rule).clauses


def clause_of(table: Table, step: Step) -> Clause:
    return clauses_of(table, step)[step.effect]


def carry_out(table: Table, use: Use, number: int) -> None:
    clause = parse_rule(use.rule).clauses[number]
    effect, everyone = clause.effect, table.fetch(UseTarget, use_id=use.pk)
    aimed = [t for t in everyone if clause.outcome in _outcomes(t)]
    if isinstance(effect, kinds.OnlyOnce):
        if clause.outcome and not aimed:
            return
        if why := only_once.obstacle(table, use.user, effect):
            text = "{power} cannot {what}: {why}."
            table.say(Kind.REMARK, text, who=use.user, power=use, what=str(effect), why=why)
        else:
            only_once.carry_out(table, use.user, effect)
        return
    for target in everyone:  # so that a draw which is skipped has no outcome
        target.attack = "" if isinstance(effect, kinds.Attack) else target.attack
        target.save_outcome = "" if isinstance(effect, kinds.Save) else target.save_outcome
    for target in aimed:
        who = use.user if clause.me else target.character
        facts = {"use": use, "effect": number, "aimed": target}
        if why := _passed_over(table, use, effect, who):
            text = "{power} passes over {who}: {why}."
            table.say(Kind.NO_EFFECT, text, who=who, user=use.user, power=use, why=why)
        else:
            _apply(table, use, effect, who, facts)


def _outcomes(target: UseTarget) -> tuple[str, ...]:
    return "", target.attack, target.save_outcome, "hit" * (target.attack == "crit")


def _passed_over(table: Table, use: Use, effect: kinds.AnyEffect, who: Character) -> str | None:
    if not who.in_play:
        return f"they are {who.status if who.is_down else 'gone'}"
    match effect:
        case kinds.Attack() if who is use.user:
            return "nobody attacks themselves"
        case kinds.Attack() if use.user.status != Character.ACTIVE:
            return phrase("{user} is {status}", user=use.user, status=use.user.status)
        case kinds.Heal() if who.is_unfolding:
            return "they are Unfolding, and cannot be healed"
        case kinds.ConditionChange():
            return _condition_obstacle(table, effect, who)
        case kinds.Shift() | kinds.Switch():
            return _movement_obstacle(table, use.user, effect, who)
        case kinds.Grant(action) if action not in economy.spent(who):
            return f"they still have their {action.title()} Action"
        case kinds.Retarget() if who.is_unfolding or not table.scene.round:
            return "they are Unfolding" if who.is_unfolding else "no fight is on"
    full = isinstance(effect, kinds.Lasting) and len(table.all(Effect)) >= limits.EFFECTS
    return f"the table has {limits.EFFECTS} lasting effects already" if full else None


def _movement_obstacle(
    table: Table, user: Character, effect: kinds.Shift | kinds.Switch, who: Character
) -> str | None:
    if not table.scene.zones:
        return "there are no zones, so the GM says where they end up"
    if isinstance(effect, kinds.Switch):
        return "they are in the same zone" if who.zone == user.zone else None
    stays = zones.shifted(table, user, who, effect.verb, effect.zones) == who.zone
    return "they can go no further" if stays else None


def _condition_obstacle(table: Table, effect: kinds.ConditionChange, who: Character) -> str | None:
    kind = condition_named(table, effect.name)
    if kind is None:
        return f"there is no condition called {effect.name}"
    if effect.verb == "cure" and not table.condition(who, kind):
        return f"they are not {kind}"
    return None


def condition_named(table: Table, name: str) -> ConditionKind | None:
    return next((k for k in table.all(ConditionKind) if loose(k.name) == loose(name)), None)


def _apply(
    table: Table, use: Use, effect: kinds.AnyEffect, who: Character, facts: dict[str, Any]
) -> None:
    """`facts` are for the step of a draw."""
    assert not isinstance(effect, kinds.OnlyOnce)
    user = use.user
    match effect:
        case kinds.Attack():
            terms = {"extra": effect.cards, "upper": effect.upper, "lower": effect.lower}
            draws.queue_attack(table, user, who, modifier=effect.modifier, **terms, **facts)
        case kinds.Save():
            against = conditions.save_holder(table, who, user).target
            table.queue("power_save", who, other=user, against=against, occasion="power", **facts)
        case _ if isinstance(effect, kinds.Lasting):
            _clear_other_versions(table, use, who)
            against = conditions.save_holder(table, who, user).target
            effects.place(table, who, user, use.name, effect, against)
        case _:
            _change(table, use, effect, who)


def _change(table: Table, use: Use, effect: kinds.Change, who: Character) -> None:
    user = use.user
    match effect:
        case kinds.Hurt(amounts):
            health.hurt(table, who, amounts, f"{user}’s {use.name}")
            who.hurt_by = who.hurt_by if user is who else user
        case kinds.Heal():
            heal(table, who, effect)
        case kinds.ConditionChange():
            _change_condition(table, user, effect, who)
        case kinds.Shift(verb, far):
            who.zone = zones.shifted(table, user, who, verb, far)
            zones.say_moved(table, who, f"is {verb}ed to")
        case kinds.Switch():
            who.zone, user.zone = user.zone, who.zone
            for each in (who, user):
                zones.say_moved(table, each, "is switched to")
        case kinds.Grant(action):
            economy.give_back(who, action)
            text = "{who} has their {action} Action back."
            table.say(Kind.TURNS, text, who=who, action=action.title())
        case kinds.Retarget():
            deck.release_target(table, who)
            table.queue("target", who)
        case _:
            assert_never(effect)


def heal(table: Table, who: Character, effect: kinds.Heal) -> None:
    spread = health_rules.spread(table.health(who), effect.anywhere)
    health.heal(table, who, spread if effect.anywhere else effect.amounts)


def _change_condition(
    table: Table, user: Character, effect: kinds.ConditionChange, who: Character
) -> None:
    kind = condition_named(table, effect.name)
    assert kind
    if effect.verb == "inflict":
        conditions.call_for_save(table, who, kind, user, None)
    elif effect.verb == "afflict":
        conditions.afflict(table, who, kind, user, None)
    else:
        conditions.cure(table, conditions.held(table, who, kind))


def _clear_other_versions(table: Table, use: Use, who: Character) -> None:
    """A power of the same name renews its effect, even if its user's rule for it differs."""
    lines = {str(clause.effect) for clause in parse_rule(use.rule).clauses}
    for effect in effects.on(table, who):
        if loose(effect.name) == loose(use.name) and effect.line not in lines:
            table.drop(effect)
        elif loose(effect.name) == loose(use.name):
            effect.name = use.name
