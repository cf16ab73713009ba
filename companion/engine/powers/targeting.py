"""Whom a power can be used on."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.fight import zones
from companion.engine.journal.phrases import phrase
from companion.engine.powers import reactions
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.rules.powers.rule import Rule
from companion.text.words import counted, listed, loose


class Aimed(NamedTuple):
    """What was named after `on`: some characters, a zone, or nothing."""

    characters: Sequence[Character] = ()
    zone: int | None = None


def same_side(one: Character, other: Character) -> bool:
    return one.is_enemy == other.is_enemy


def obstacle(table: Table, user: Character, rule: Rule, target: Character) -> str | None:
    if not fits(user, rule, target):
        wanted = {"self": "the user alone", "foe": "a foe", "ally": "an ally"}
        text = "This is for [{side}|others], and not for {target}."
        return phrase(text, side=wanted.get(rule.aim.side), target=target)
    if (involved := _involved(table, user, rule)) is not None and target not in involved:
        role = "the attacker" if rule.aim.side == "foe" else "the one who was hit"
        return phrase("{target} is not {role}.", target=target, role=role)
    held = (loose(each.kind.name) for each in table.conditions(target))
    if rule.needs and loose(rule.needs) not in held:
        return phrase(
            "{target} is not {needs}, as this needs.", target=target, needs=rule.needs.title()
        )
    return zones.reach_obstacle(table, user, target.zone, rule.reach, target)


def candidates(table: Table, user: Character, rule: Rule) -> list[Character]:
    """In turn order; for a reaction, whoever it answers comes first."""
    among = _involved(table, user, rule) or table.characters
    fitting = (who for who in among if who.in_play and fits(user, rule, who))
    return [who for who in fitting if not obstacle(table, user, rule, who)]


def by_zone(table: Table, user: Character, rule: Rule) -> dict[int, list[Character]]:
    """For a power that takes in a zone: whom it would catch in each that it reaches."""
    found: dict[int, list[Character]] = {}
    for who in candidates(table, user, rule):
        found.setdefault(who.zone, []).append(who)
    return dict(sorted(found.items()))


def is_aimed(rule: Rule) -> bool:
    """Whether its user picks the targets, where otherwise it takes the user or a whole side."""
    return rule.aim.side != "self" and bool(rule.aim.most or rule.aim.zone)


def takes_a_zone(table: Table, rule: Rule) -> bool:
    return rule.aim.zone and bool(table.scene.zones)


def without_choice(table: Table, user: Character, rule: Rule) -> list[Character] | None:
    """The targets, if there is only one way to pick them."""
    found = candidates(table, user, rule)
    if takes_a_zone(table, rule):
        return found if len({who.zone for who in found}) < 2 else None
    most = 1 if rule.aim.zone else rule.aim.most or len(found)
    return found if len(found) <= most else None


def choose(
    table: Table, user: Character, rule: Rule, aimed: Aimed
) -> tuple[list[Character], str | None]:
    """The targets, and what is wrong with them."""
    if takes_a_zone(table, rule) and (aimed.characters or aimed.zone is not None):
        return _in_zone(table, user, rule, aimed)
    if aimed.zone is not None:
        raise Refused("This is used on characters, and not on a zone.")
    if aimed.characters:
        return list(aimed.characters), _named_obstacle(table, user, rule, aimed.characters)
    found = without_choice(table, user, rule)
    if found is None:
        options = [table.scene.zones[n] for n in by_zone(table, user, rule) if table.scene.zones]
        among = options if takes_a_zone(table, rule) else candidates(table, user, rule)
        raise Refused(f"Say whom it is used on: on {listed(among, 'or')}.")
    return found, None if found else nobody(table, user, rule)


def nobody(table: Table, user: Character, rule: Rule, zone: int | None = None) -> str:
    if zone is not None:
        return f"There is nobody in {table.scene.zones[zone]} for this."
    who = {"foe": "No foe", "ally": "No ally"}.get(rule.aim.side, "Nobody")
    terms = [rule.needs.title(), "in reach" if rule.reach and table.scene.zones else ""]
    return f"{who} is {listed(filter(None, terms)) or 'here'}."


def fits(user: Character, rule: Rule, target: Character) -> bool:
    if rule.aim.side in ("foe", "ally"):
        return same_side(user, target) == (rule.aim.side == "ally")
    return target is user if rule.aim.side == "self" else not (rule.aim.zone and target is user)


def _involved(table: Table, user: Character, rule: Rule) -> list[Character] | None:
    found = reactions.moments(table, user, rule) if reactions.aims_at_its_moment(rule) else []
    return (
        list(dict.fromkeys(filter(None, (each.target(rule) for each in found)))) if found else None
    )


def _named_obstacle(
    table: Table, user: Character, rule: Rule, named: Sequence[Character]
) -> str | None:
    if rule.aim.most and len(named) > rule.aim.most:
        return f"This takes {counted(rule.aim.most, 'target')} at most, not {len(named)}."
    return next(filter(None, (obstacle(table, user, rule, who) for who in named)), None)


def _in_zone(
    table: Table, user: Character, rule: Rule, aimed: Aimed
) -> tuple[list[Character], str | None]:
    """Naming someone names their zone."""
    named = {who.zone for who in aimed.characters}
    if len(named) > 1:
        apart = list(aimed.characters)
        return apart, phrase("{targets} are not in one zone.", targets=apart)
    zone = named.pop() if aimed.zone is None else aimed.zone
    anywhere = candidates(table, user, rule.from_anywhere)
    caught, name = [who for who in anywhere if who.zone == zone], table.scene.zones[zone]
    empty = None if caught else nobody(table, user, rule, zone)
    return caught, zones.reach_obstacle(table, user, zone, rule.reach, name) or empty
