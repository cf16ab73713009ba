"""Zones in a line: distance, and moving. With no zones, nothing is out of reach."""

from collections.abc import Sequence

from companion import limits
from companion.engine.fight import turns
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.powers import effects
from companion.engine.state import validation
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.powers.rule import DISTANCES
from companion.text.words import counted, listed, loose, tidy


def lay(table: Table, names: Sequence[str], party_zone: int = 0) -> None:
    """Heroes and allies start in the first and enemies in the last. No names removes them."""
    table.scene.zones, table.scene.encounters_zones = checked(names), False
    for who in table.characters:
        who.zone = first_place(table, who, party_zone)
    table.say(Kind.ZONES, "The zones are [{zones}|removed].", zones=table.scene.zones)


def checked(names: Sequence[str]) -> list[str]:
    names = [tidy(name) for name in names]
    validation.require_room(len(names), limits.ZONES, "zones")
    for number, name in enumerate(names):
        validation.require_length(name, limits.NAME, "A zone’s name")
        if not name:
            raise Refused("Each zone needs a name.")
        if name.startswith("@"):  # which is how buttons name a character
            raise Refused("A zone’s name cannot begin with @.")
        if loose(name) in map(loose, names[:number]):
            raise Refused(f"There are two zones called {name}.")
    return list(names)


def first_place(table: Table, who: Character, party_zone: int = 0) -> int:
    last = max(len(table.scene.zones) - 1, 0)
    return last if who.is_enemy else min(party_zone, last)


def name_of(table: Table, who: Character) -> str | None:
    return table.scene.zones[who.zone] if table.scene.zones else None


def distance_word(apart: int) -> str:
    return DISTANCES[apart].title() if apart < len(DISTANCES) else "Distant"


def reaches(table: Table, who: Character, zone: int, reach: str) -> bool:
    if not table.scene.zones or reach not in DISTANCES:
        return True
    return abs(who.zone - zone) <= DISTANCES.index(reach)


def beyond(table: Table, who: Character, other: Character, reach: str) -> bool:
    return not reaches(table, who, other.zone, reach)


def reach_obstacle(
    table: Table, who: Character, zone: int, reach: str, called: object
) -> str | None:
    if reaches(table, who, zone, reach):
        return None
    apart = distance_word(abs(who.zone - zone))
    text = "{target} is out of reach: {apart} from {who}, and this reaches {reach}."
    return phrase(text, target=called, apart=apart, who=who, reach=reach.title())


def steps_left(table: Table, who: Character) -> int:
    """How many zones they can still go in this turn."""
    if table.scene.fighting:
        return max(0, speed(table, who) - who.moved)
    return 0 if _is_stuck(table, who) else limits.ZONES


def speed(table: Table, who: Character) -> int:
    if _is_stuck(table, who):
        return 0
    return max(0, who.speed + sum(each.boost.amount for each in _speed_boosts(table, who)))


def _is_stuck(table: Table, who: Character) -> bool:
    return who.is_unfolding or any(held.kind.stops_movement for held in table.conditions(who))


def go_obstacle(table: Table, who: Character, zone: int, as_group: bool = False) -> str | None:
    """With `as_group`, it is the turn of one who moves with them."""
    if who.is_unfolding:
        return f"{who} is Unfolding, and cannot move."
    if stuck := [held.kind for held in table.conditions(who) if held.kind.stops_movement]:
        return f"{who} is {stuck[0]}, and cannot move."
    if table.scene.fighting and table.scene.turn is not who and not as_group:
        return f"It is not {who}’s turn."
    apart, left = abs(who.zone - zone), steps_left(table, who)
    if apart > left:
        far = f"{table.scene.zones[zone]} is {counted(apart, 'zone')} away"
        return f"{far}, and {who} can go {f'only {left} more' if left else 'no further'} this turn."
    return None


def go(table: Table, group: Sequence[Character], zone: int, force: bool = False) -> None:
    """Their own movement. Copies can move together, on the turn of any of them."""
    moving = [who for who in group if who.zone != zone]
    if not moving:
        raise Refused(f"{listed(group)} cannot go to {table.scene.zones[zone]}, being there now.")
    as_group = table.scene.turn in group and not any(who.is_hero for who in group)
    for who in moving:
        validation.require_in_play(who)
        forced = validation.require_clear(go_obstacle(table, who, zone, as_group), force)
        who.moved = min(who.moved + abs(who.zone - zone), 1_000) if table.scene.fighting else 0
        who.zone = zone
        if not who.is_unfolding:
            turns.take_action(table, who)
        say_moved(table, who, "goes to", forced)
        effects.use_up(table, (each.effect for each in _speed_boosts(table, who)))


def place(table: Table, group: Sequence[Character], zone: int) -> None:
    """The GM's hand, which costs nothing."""
    for who in group:
        who.zone = zone
        say_moved(table, who, "is placed in")


def say_moved(table: Table, who: Character, how: str, override: bool = False) -> None:
    place, text = name_of(table, who), "{who} {how} {place}."
    table.say(Kind.MOVEMENT, text, who=who, how=how, place=place, zone=who.zone, override=override)


def shifted(table: Table, user: Character, who: Character, verb: str, zones: int) -> int:
    """Where a push or a pull would leave them."""
    apart = who.zone - user.zone
    away = (1 if apart > 0 else -1) if apart else (-1 if user.is_enemy else 1)
    if verb == "pull":
        return who.zone - away * min(zones, abs(apart))
    return min(max(who.zone + away * zones, 0), len(table.scene.zones) - 1)


def _speed_boosts(table: Table, who: Character) -> list[effects.Active]:
    return [each for each in effects.boosts(table, who) if each.boost.what == "speed"]
