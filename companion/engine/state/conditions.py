"""Conditions: being hit with one, holding it, and breaking free."""

from typing import Any

from companion.cards import Card
from companion.engine.fight import economy, turns
from companion.engine.journal.kinds import Kind
from companion.engine.state import pool
from companion.engine.state.deck import Holder
from companion.engine.state.pool import Hand
from companion.engine.state.validation import require_clear, require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Condition, ConditionKind
from companion.rules.costs import Cost, parse_cost


def save_holder(table: Table, who: Character, source: Character | None) -> Holder:
    """Whose Target Card a save is drawn against."""
    if source and table.campaign.own_target:
        return who
    return source if source and source.in_play else table.scene


def call_for_save(
    table: Table,
    who: Character,
    kind: ConditionKind,
    source: Character | None,
    against: Card | None,
    **terms: object,
) -> None:
    require_in_play(who)
    if table.condition(who, kind):
        table.say(Kind.NO_EFFECT, "{who} is already {condition}.", who=who, condition=kind)
        return
    text = "{who} must save against {condition}[ from {source}]."
    table.say(Kind.SAVE, text, who=who, condition=kind, source=source)
    if source and not against:
        against = save_holder(table, who, source).target  # the source may fall before the draw
    table.queue("save", who, condition=kind, other=source, against=against, **terms)


def afflict(
    table: Table,
    who: Character,
    kind: ConditionKind,
    source: Character | None,
    against: Card | None,
    override: bool = False,
) -> None:
    require_in_play(who)
    if table.condition(who, kind):
        table.say(Kind.NO_EFFECT, "{who} is already {condition}.", who=who, condition=kind)
        return
    against = against or save_holder(table, who, source).target
    table.add(Condition, character=who, kind=kind, source=source, against=against)
    text = "{who} is {condition}[, from {source}]."
    table.say(Kind.CONDITION, text, who=who, condition=kind, source=source, override=override)


def held(table: Table, who: Character, kind: ConditionKind) -> Condition:
    condition = table.condition(who, kind)
    if condition is None:
        raise Refused(f"{who} is not {kind}.")
    return condition


def cure(table: Table, condition: Condition, override: bool = False) -> None:
    who = condition.character
    table.drop(condition)
    text = "{who} is no longer {condition}."
    table.say(Kind.CURE, text, who=who, condition=condition.kind, override=override)


def clear(table: Table) -> None:
    """For after a fight or a rest."""
    lingering = [each for each in table.all(Condition) if each.character.in_play]
    if not lingering:
        raise Refused("Nobody has a condition.")
    table.label = "Conditions cleared"
    for condition in lingering:
        cure(table, condition)


def retry(table: Table, condition: Condition, force: bool = False, **terms: object) -> None:
    who, kind = condition.character, condition.kind
    require_in_play(who)
    turns.take_action(table, who)
    forced = require_clear(
        retry_obstacle(table, condition) or economy.plain_obstacle(table, who), force
    )
    extra = economy.spend_or_go_extra(table, who, "major")
    text = "{who} tries again to shake off {condition}[{extra}, as an extra action]."
    table.say(Kind.SAVE, text, who=who, condition=kind, extra=extra, override=forced)
    table.queue("save", who, condition=kind, other=condition.source, occasion="action", **terms)


def retry_obstacle(table: Table, condition: Condition) -> str | None:
    who, kind = condition.character, condition.kind
    if who.is_unfolding:
        return f"{who} is Unfolding, and takes no actions."
    if not table.scene.fighting:
        return None
    if not kind.as_action:
        return f"The {kind} save repeats {kind.repeats}, not as a Major Action."
    return None if table.scene.turn is who else f"That takes a Major Action on {who}’s own turn."


def payment_obstacle(table: Table, condition: Condition) -> str | None:
    """Why this cannot be paid off just now."""
    who, scene = condition.character, table.scene
    if not who.is_hero:
        return f"Only heroes can spend the pool, and {who} is not one."
    if not condition.kind.cost:
        return f"{condition.kind} cannot be paid off."
    if not scene.fighting:
        return None
    if scene.turn is not who:
        return f"{condition.kind} is paid off on {who}’s own turn, after Call It."
    if any(step.kind == "call" for step in table.steps):
        return f"{who} must Call It first."
    return (
        f"{who} has already acted, and payment comes before that." if scene.action_taken else None
    )


def pay_off(table: Table, condition: Condition, hand: Hand) -> None:
    who = condition.character
    if obstacle := payment_obstacle(table, condition):
        raise Refused(obstacle)
    hand = pool.pay(table, cost_of(condition), hand or proposal(table, condition), who)
    table.drop(condition)
    text = "{who} breaks free of {condition}, paying [{hand}|nothing]."
    table.say(Kind.CURE, text, who=who, condition=condition.kind, hand=hand.words)


def propose(
    table: Table, proposer: Character, condition: Condition, cards: tuple[Card, ...]
) -> None:
    """Cards short of the cost stand for the proposer's own Jokers."""
    if not condition.character.is_hero or not condition.kind.cost:
        raise Refused("That cannot be paid off.")
    hand = pool.as_seen(table, _with_jokers(condition, cards, proposer))
    pool.check(table, cost_of(condition), hand)
    rival = condition.proposer if proposal(table, condition) else None
    condition.proposer, condition.proposed = proposer, cards
    _say_offer(table, proposer, "proposes {hand}", condition, hand=hand.words, rival=rival)


def withdraw(table: Table, proposer: Character, condition: Condition) -> None:
    if condition.proposer is not proposer:
        raise Refused(f"{proposer} has proposed no payment for that.")
    condition.proposer, condition.proposed = None, ()
    _say_offer(table, proposer, "withdraws the offer", condition, rival=None)


def proposal(table: Table, condition: Condition) -> Hand:
    """The hand that a player proposed, while it would still pay."""
    if condition.proposer is None:
        return Hand()
    hand = _with_jokers(condition, condition.proposed, condition.proposer)
    try:
        pool.check(table, cost_of(condition), hand)
    except Refused:
        return Hand()
    return pool.as_seen(table, hand)


def cost_of(condition: Condition) -> Cost:
    return parse_cost(condition.kind.cost)


def _say_offer(table: Table, who: Character, news: str, held: Condition, **values: Any) -> None:
    text = "{who} " + news + " to free {target} of {condition}[, in place of {rival}’s hand]."
    table.say(Kind.OFFER, text, who=who, target=held.character, condition=held.kind, **values)


def _with_jokers(condition: Condition, cards: tuple[Card, ...], giver: Character) -> Hand:
    return Hand(cards, [giver] * (cost_of(condition).size - len(cards)))
