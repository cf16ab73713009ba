"""The odds of a move, before anyone commits to it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.cards import DECK, Card
from companion.engine.fight import modifiers, moves
from companion.engine.fight.modifiers import Adjustment, Terms
from companion.engine.powers import carrying_out, targeting
from companion.engine.powers.targeting import Aimed
from companion.engine.state import conditions
from companion.engine.table import Table
from companion.models import Character
from companion.rules import draws, odds
from companion.rules.draws import Outcome
from companion.rules.powers.effects import AnyEffect, Attack, ConditionChange, Save
from companion.rules.powers.rule import Rule


class Chance(NamedTuple):
    value: Fraction
    of: str  # "to hit" or "to fail"


def to_hit(
    table: Table,
    attacker: Character,
    defender: Character,
    attack: Attack = Attack(),  # noqa: B008 - immutable
) -> Fraction:
    own = Adjustment("", attack.cards, attack.upper, attack.lower)
    terms = modifiers.of_draw(
        table, attacker, "attacks", attack.modifier or "attack", own, defender
    )
    return _of(attacker, terms, defender.target, Outcome.PARTIAL)


def to_fail(table: Table, who: Character, attributes: Sequence[str], source: Character) -> Fraction:
    if who.is_unfolding:
        return Fraction(1)
    terms = modifiers.of_draw(table, who, "saves", max(attributes, key=who.modifier))
    against = conditions.save_holder(table, who, source).target
    return 1 - _of(who, terms, against, draws.least_to_resist(table.campaign.house))


def has_draw(rule: Rule) -> bool:
    return any(clause.effect.draws for clause in rule.clauses)


def of_rule(table: Table, user: Character, rule: Rule, target: Character) -> Chance | None:
    """The chance that the rule's first draw goes the user's way, or None if it has no draw."""
    for effect in (clause.effect for clause in rule.clauses if not clause.me):
        if isinstance(effect, Attack):
            return Chance(to_hit(table, user, target, effect), "to hit")
        if isinstance(effect, Save):
            return Chance(to_fail(table, target, effect.attributes, user), "to fail")
        if (name := _inflicted(effect)) and (kind := carrying_out.condition_named(table, name)):
            return Chance(to_fail(table, target, kind.attributes, user), "to fail")
    return None


def of_move(table: Table, who: Character, move: moves.Move) -> Chance | None:
    """Against its first target."""
    if move.verb == "attack":
        return Chance(to_hit(table, who, move.targets[0]), "to hit")
    rule = moves.ability(table, who, move.subject).rule if move.verb == "use" else None
    targets = targeting.choose(table, who, rule, Aimed(move.targets, move.zone))[0] if rule else []
    return of_rule(table, who, rule, targets[0]) if rule and targets else None


def _inflicted(effect: AnyEffect) -> str:
    """The name of the condition that this effect calls for a save against, if any."""
    return effect.name if isinstance(effect, ConditionChange) and effect.verb == "inflict" else ""


def _of(who: Character, terms: Terms, against: Card | None, least: Outcome) -> Fraction:
    """Any card stands in for a Target Card not yet drawn: with a whole deck, all are alike."""
    own = who.out_of_deck if against else None
    return _of_draw(terms.cards, against or DECK[0], least, terms.advantage, own)


@lru_cache(maxsize=4096)
def _of_draw(
    count: int, against: Card, least: Outcome, advantage: draws.Advantage, own: Card | None
) -> Fraction:
    return odds.of_draw(count, against, least, advantage, draws.action_deck(own))
