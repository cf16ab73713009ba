"""Starting checks and attacks. The steps do the drawing."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from companion.engine.fight import economy, turns, zones
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.powers import effects
from companion.engine.state.validation import require_clear, require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character

_ATTACKS = "{who:crowd} {who:attacks/attack} {target:crowd}[{extra}, as an extra action]."


def together(
    table: Table, kind: Kind, template: str, group: Sequence[Character], **values: Any
) -> AbstractContextManager[None]:
    """Several who draw for one thing share a line of the journal, and a table of results."""
    if len(group) < 2:
        return nullcontext()
    return table.under(table.say(kind, template, who=list(group), **values))


def check(
    table: Table, group: Sequence[Character], skill: str, of_all: bool, **terms: object
) -> None:
    """A check that the GM asks `of_all` is nobody's action."""
    text = "{who:crowd} {who:makes/make} a check of {skill}."
    with together(table, Kind.CHECK, text, group, skill=skill.title()):
        for who in group:
            require_in_play(who)
            if who.is_unfolding or not of_all:
                turns.take_action(table, who)
            if len(group) == 1:
                table.say(Kind.CHECK, text, who=[who], skill=skill.title())
            table.queue("check", who, modifier=skill, **terms)


def attack(
    table: Table, attacker: Character, defender: Character, force: bool = False, **terms: object
) -> None:
    forced = _start(table, attacker, defender, force)
    forced |= require_clear(economy.plain_obstacle(table, attacker), force)
    extra = economy.spend_or_go_extra(table, attacker, economy.plain_action(table, attacker))
    table.say(
        Kind.ATTACK, _ATTACKS, who=[attacker], target=[defender], extra=extra, override=forced
    )
    queue_attack(table, attacker, defender, **terms)


def group_attack(
    table: Table,
    attackers: Sequence[Character],
    defenders: Sequence[Character],
    force: bool = False,
    **terms: object,
) -> None:
    """It takes each one's Major Action, and the turns of those who are not heroes then pass."""
    pairs = share_out(table, attackers, defenders)
    forced = [_start(table, attacker, defender, force) for attacker, defender in pairs]
    forced += [require_clear(effects.daze(table, attacker), force) for attacker in attackers]
    extra = [economy.spend_or_go_extra(table, attacker, "major") for attacker in attackers]
    attacked = list(dict.fromkeys(defender for _, defender in pairs))
    heading = table.say(
        Kind.ATTACK,
        _ATTACKS,
        who=list(attackers),
        target=attacked,
        extra=any(extra),
        override=any(forced),
    )
    with table.under(heading):
        for attacker, defender in pairs:
            attacker.with_group = table.scene.fighting and not attacker.is_hero
            queue_attack(table, attacker, defender, **terms)


def share_out(
    table: Table, attackers: Sequence[Character], defenders: Sequence[Character]
) -> list[tuple[Character, Character]]:
    """In turn. One who cannot reach theirs takes the next whom they can."""
    pairs = []
    for number, attacker in enumerate(attackers):
        first = number % len(defenders)
        turn = [*defenders[first:], *defenders[:first]]
        able = (who for who in turn if not reach_obstacle(table, attacker, who))
        pairs.append((attacker, next(able, turn[0])))
    return pairs


def reach_obstacle(table: Table, attacker: Character, defender: Character) -> str | None:
    return zones.reach_obstacle(table, attacker, defender.zone, attacker.reach, defender)


def queue_attack(table: Table, attacker: Character, defender: Character, **facts: Any) -> None:
    if warning := charm_warning(table, attacker, defender):
        table.say(Kind.WARNING, "{warning}", warning=warning)
    attacker.attacked = defender
    table.queue("attack", attacker, other=defender, **facts)


def _start(table: Table, attacker: Character, defender: Character, force: bool) -> bool:
    require_in_play(attacker)
    require_in_play(defender)
    if attacker is defender:
        raise Refused(f"{attacker} needs someone else to attack.")
    turns.take_action(table, attacker)
    return require_clear(reach_obstacle(table, attacker, defender), force)


def charm_warning(table: Table, attacker: Character, defender: Character) -> str:
    for held in table.conditions(attacker):
        if held.kind.shields_source and held.source is defender:
            text = "Warning: {who} is {condition} by {target}, and should not attack them."
            return phrase(text, who=attacker, condition=held.kind, target=defender)
    return ""
