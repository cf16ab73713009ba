"""Starting checks and attacks. The steps do the drawing."""

from collections.abc import Sequence

from companion.engine import turns
from companion.engine.table import Table
from companion.engine.validation import require_in_play
from companion.errors import Refused
from companion.models import Character


def check(
    table: Table, group: Sequence[Character], skill: str, of_all: bool, **terms: object
) -> None:
    """A check that the GM asks `of_all` is nobody's action."""
    for who in group:
        require_in_play(who)
        if who.is_unfolding or not of_all:
            turns.take_action(table, who)
        table.say(f"{who} makes a check of {skill.title()}.", who)
        table.queue("check", who, modifier=skill, **terms)


def attack(table: Table, attacker: Character, defender: Character, **terms: object) -> None:
    require_in_play(attacker)
    require_in_play(defender)
    if attacker is defender:
        raise Refused(f"{attacker} needs someone else to attack.")
    turns.take_action(table, attacker)
    table.say(f"{attacker} attacks {defender}.", attacker, defender)
    if warning := charm_warning(table, attacker, defender):
        table.say(warning, attacker, defender)
    table.queue("attack", attacker, other=defender, **terms)


def charm_warning(table: Table, attacker: Character, defender: Character) -> str:
    for held in table.conditions(attacker):
        if held.kind.shields_source and held.source is defender:
            return f"Warning: {attacker} is {held.kind} by {defender}, and should not attack them."
    return ""
