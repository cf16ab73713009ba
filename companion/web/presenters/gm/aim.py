"""The dialog that picks the targets of an attack or a power, with the odds against each."""

from itertools import count
from typing import NamedTuple

from companion.engine.fight import chances, draws, zones
from companion.engine.fight.chances import Chance
from companion.engine.powers import targeting
from companion.engine.table import Table
from companion.models import Character
from companion.rules.powers.rule import Rule
from companion.text.words import natural


class Target(NamedTuple):
    who: Character
    chance: Chance | None
    obstacle: str | None
    warning: str = ""
    key: int = 0  # the digit that picks them
    hp: int = 0  # in all


class Column(NamedTuple):
    """A zone, or with no zones everyone."""

    name: str
    distance: str
    targets: list[Target]
    key: int = 0

    @property
    def open(self) -> list[Target]:
        return [target for target in self.targets if not target.obstacle]


def for_attack(table: Table, attackers: list[Character]) -> list[Column]:
    """Of a group, whoever can reach gives the odds."""
    who, targets = attackers[0], []
    for other in table.characters:
        if other.in_play and not targeting.same_side(who, other):
            able = (each for each in attackers if not draws.reach_obstacle(table, each, other))
            attacker = next(able, who)
            chance = Chance(chances.to_hit(table, attacker, other), "to hit")
            warning = "Charmed by them" if draws.charm_warning(table, attacker, other) else ""
            obstacle = draws.reach_obstacle(table, attacker, other)
            targets.append(Target(other, chance, obstacle, warning))
    return _columns(table, who, targets)


def ways_closer(table: Table, attackers: list[Character]) -> list[tuple[str, str]]:
    """The zones that they can all go to, each with its command, the nearest to a foe first."""
    foes = [each for each in table.order if not targeting.same_side(attackers[0], each)]

    def gap(zone: int) -> int:
        return min((abs(foe.zone - zone) for foe in foes), default=0)

    names = ",".join(f"@{who.pk}" for who in attackers)
    return [
        (table.scene.zones[zone], f"go {names} @{zone}")
        for zone in sorted(range(len(table.scene.zones)), key=gap)
        if any(gap(zone) < gap(who.zone) for who in attackers)
        and not any(zones.go_obstacle(table, who, zone, as_group=True) for who in attackers)
    ]


def for_power(table: Table, who: Character, rule: Rule) -> list[Column]:
    """Those on the right side, whether or not anything else stands in the way."""
    targets = [
        Target(
            other,
            chances.of_rule(table, who, rule, other),
            targeting.obstacle(table, who, rule, other),
        )
        for other in table.characters
        if other.in_play and targeting.fits(who, rule, other)
    ]
    return _columns(table, who, targets)


def _columns(table: Table, who: Character, targets: list[Target]) -> list[Column]:
    """Keys go to those who can be picked, from left to right, and to copies by their numbers."""
    columns, keys, zone_keys = [], count(1), count(1)
    for zone, name in enumerate(table.scene.zones or [""]):
        here = [t for t in targets if t.who.zone == zone]
        first = {t.who.stem: n for n, t in reversed(list(enumerate(here)))}
        here.sort(key=lambda t: (first[t.who.stem], natural(t.who.name)))
        here = [t._replace(hp=sum(hp.current for hp in table.health(t.who))) for t in here]
        here = [t if t.obstacle else t._replace(key=next(keys)) for t in here]
        key = next(zone_keys) if any(t.key for t in here) else 0
        columns.append(Column(name, zones.distance_word(abs(zone - who.zone)), here, key))
    return columns
