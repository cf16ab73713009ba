"""Where a character can get to in a turn, and whom a power is best used on from there."""

from collections.abc import Iterator

from companion.engine.fight import moves, zones
from companion.engine.fight.moves import Move
from companion.engine.powers import abilities, targeting
from companion.engine.powers.abilities import DASH
from companion.engine.table import Table
from companion.engine.tactics import plain, tempers, worth
from companion.models import Character
from companion.rules.powers.rule import Rule

Plan = tuple[Move, ...]

_DASH = Move("use", DASH.name)


def aims(
    table: Table, who: Character, name: str, rule: Rule, ways: dict[int, Plan]
) -> Iterator[tuple[float, int, targeting.Aimed]]:
    """From each zone that they can stand in: the worth, that zone, and the targets."""
    spared = tempers.spared(table, who)

    def reached(target: Character, zone: int) -> bool:
        return target is who or zones.reaches(table, target, zone, rule.reach)

    found = targeting.candidates(table, who, rule.from_anywhere)
    found = [each for each in found if any(reached(each, zone) for zone in ways)]
    if all(reached(each, who.zone) for each in found):
        ways = {who.zone: ()}
    sweeps = not rule.aim.most or targeting.takes_a_zone(table, rule)
    if not sweeps and rule.aim.side not in ("self", "ally"):
        found = _singled_out(table, who, rule, [each for each in found if each not in spared])
    gains = {each.id: worth.on_target(table, who, name, rule, each) for each in found}
    picks: list[tuple[list[Character], int | None]]
    for zone in ways:
        near = [each for each in found if reached(each, zone)]
        if targeting.takes_a_zone(table, rule):
            places = sorted({each.zone for each in near if each is not who})
            picks = [([each for each in near if each.zone == place], place) for place in places]
        else:
            picks = [(near if sweeps and not rule.aim.zone else _pick(near, gains, rule), None)]
        for targets, place in picks:
            unseen = not who.is_enemy and all(each.hidden and each.is_enemy for each in targets)
            if targets and not unseen and not any(each in spared for each in targets):
                aimed = targeting.Aimed(targets if place is None else (), place)
                yield sum(gains[each.id] for each in targets), zone, aimed


def _singled_out(
    table: Table, who: Character, rule: Rule, found: list[Character]
) -> list[Character]:
    friends = [each for each in found if targeting.same_side(who, each)]
    foes = [
        each for each in found if not targeting.same_side(who, each) and _is_fair_game(who, each)
    ]
    return friends + (tempers.preferred(table, who, foes) if rule.aim.most == 1 else foes)


def _pick(near: list[Character], gains: dict[int, float], rule: Rule) -> list[Character]:
    """With no zones laid, a zone is taken to hold half of those whom it could catch."""
    most = (len(near) + 1) // 2 if rule.aim.zone else rule.aim.most
    best = sorted(near, key=lambda each: -gains[each.id])[:most]
    return best[:1] + [each for each in best[1:] if gains[each.id] > 0]


def fair_foes(table: Table, who: Character) -> list[Character]:
    spared = tempers.spared(table, who)
    foes = plain.foes_of(table, who)
    return [foe for foe in foes if _is_fair_game(who, foe) and foe not in spared]


def _is_fair_game(who: Character, foe: Character) -> bool:
    """Nobody strikes the Unfolding, and the party does not know of hidden enemies."""
    return not foe.is_unfolding and (who.is_enemy or not foe.hidden)


def ways_to_zones(table: Table, who: Character, dash: bool) -> dict[int, Plan]:
    """The zones that they can get to, and how."""
    ways: dict[int, Plan] = {who.zone: ()}
    if not table.scene.zones:
        return ways
    left = zones.steps_left(table, who)
    for zone in range(len(table.scene.zones)):
        apart = abs(zone - who.zone)
        if 0 < apart <= left:
            ways[zone] = (Move("go", zone=zone),)
        elif dash and apart == left + 1 and _can_dash(table, who):
            ways[zone] = (_DASH, Move("go", zone=zone))
    return ways


def _can_dash(table: Table, who: Character) -> bool:
    """Only one who could move at all is sure to gain a zone by it."""
    mobile = zones.steps_left(table, who) > 0
    return mobile and DASH in abilities.every(table, who) and not moves.obstacle(table, who, _DASH)


def needs_dash(table: Table, who: Character) -> bool:
    if who.major_spent or not table.scene.zones:
        return False
    ways, foes = ways_to_zones(table, who, dash=False), fair_foes(table, who)
    return not any(zones.reaches(table, foe, zone, who.reach) for foe in foes for zone in ways)
