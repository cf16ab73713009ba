"""The hits and misses that a reaction can answer."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.table import Table
from companion.models import Character, Power, Step
from companion.rules.powers.rule import Rule


class Moment(NamedTuple):
    """An attack that can be reacted to."""

    attacker: Character | None
    defender: Character
    hit: Step | None = None  # its damage, which is waiting

    def target(self, rule: Rule) -> Character | None:
        return self.attacker if rule.aim.side == "foe" else self.defender


def aims_at_its_moment(rule: Rule) -> bool:
    """A reaction's one foe is the attacker, and its one ally is whoever was hit."""
    return rule.is_reaction and rule.aim.most == 1 and rule.aim.side in ("foe", "ally")


def moments(table: Table, who: Character, rule: Rule, power: Power | None = None) -> list[Moment]:
    """A hit can be answered while its damage waits, and a miss until it is forgotten. With
    `power`, the hits that it has answered already are left out."""
    if rule.trigger == "when missed":
        return [Moment(who.missed_by, who)] if who.missed_by else []
    waiting = (s for s in table.steps if not (power and power.pk in s.answered_by))
    hits = [Moment(s.other, s.who, s) for s in waiting if s.kind == "damage" and s.who]
    if rule.trigger == "when hit":
        return [hit for hit in hits if hit.defender is who]
    return [hit for hit in hits if hit.defender.is_enemy == who.is_enemy]


def answered(
    table: Table, who: Character, rule: Rule, power: Power | None, targets: Sequence[Character]
) -> Moment | None:
    """The moment that a use on these targets would answer."""
    found = moments(table, who, rule, power)
    if aims_at_its_moment(rule):
        found = [each for each in found if each.target(rule) in targets]
    return next(iter(found), None)


def close(moment: Moment, power: Power | None) -> None:
    if moment.hit is None:
        moment.defender.missed_by = None
    elif power:
        moment.hit.answered_by = [*moment.hit.answered_by, power.pk]
