"""A hero's move as a phone says it: with the names that players know, and no `force`."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from companion.engine.campaign import sessions
from companion.engine.fight import moves, proposals
from companion.engine.fight.moves import Move
from companion.engine.journal import secrets
from companion.engine.powers import abilities, targeting
from companion.engine.state import lookup
from companion.engine.state.pool import Hand
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.text.line import Line

VERBS = ("attack", "use", "go", "retry", "pay", "next")


Thing = TypeVar("Thing")


class _Known(NamedTuple):
    name: str
    pk: int  # its handle, so that no real id finds anything


def run(table: Table, hero: Character, verb: str, line: Line) -> None:
    move = _read(table, hero, verb, line)
    line.end()
    sessions.ensure_open(table)
    try:
        proposals.submit(table, hero, move)
    except Refused as refusal:  # unlike the reading, it has the GM's names
        raise Refused(secrets.for_players(refusal.reason) or "That cannot be done now.") from None


def _read(table: Table, hero: Character, verb: str, line: Line) -> Move:
    match verb:
        case "attack":
            return Move(verb, targets=(_target(table, line),))
        case "go":
            return Move(verb, zone=lookup.zone(table, line))
        case "use":
            return _paid(table, hero, _use(table, hero, line), line)
        case "retry" | "pay":
            names = {held.kind.name: held.kind.name for held in table.conditions(hero)}
            return _paid(table, hero, Move(verb, _pick(table, line, names, "You are not")), line)
    return Move(verb)


def _use(table: Table, hero: Character, line: Line) -> Move:
    known = {each.name: each for each in abilities.every(table, hero)}
    ability = _pick(table, line, known, "You have no power called")
    move, rule = Move("use", ability.name), ability.rule
    if rule is None or not targeting.is_aimed(rule):
        return move
    if not line.take("on"):
        if rule.is_reaction:  # it answers whoever set it off, who may be unseen
            return move
        raise Refused("Choose whom it is used on.")
    if targeting.takes_a_zone(table, rule):
        return move._replace(zone=lookup.zone(table, line))
    targets = []
    while line and line.peek() != "paying":
        targets.append(_target(table, line))
        line.mark(",")
    if not targets:
        raise Refused("Choose whom it is used on.")
    return move._replace(targets=tuple(dict.fromkeys(targets)))


def _target(table: Table, line: Line) -> Character:
    seen = {who.public_name: who for who in table.characters if who.in_play and not who.hidden}
    return _pick(table, line, seen, "No one called")


def _pick(table: Table, line: Line, things: Mapping[str, Thing], nothing: str) -> Thing:
    """By its name as typed, or by the handle that a button sends."""
    known = [
        _Known(name, secrets.handle(table.campaign, each if isinstance(each, Character) else name))
        for name, each in things.items()
    ]
    return things[line.name(known, nothing).name]


def _paid(table: Table, hero: Character, move: Move, line: Line) -> Move:
    """With the face-up cards that the player chose, or else with the best that there is."""
    cost = moves.cost_of(table, hero, move)
    if line.take("paying"):
        cards = line.cards()
        if gone := [card for card in cards if card not in table.face_up]:
            raise Refused(f"{gone[0]} is no longer face-up in the pool. Choose again.")
        return move._replace(hand=Hand(cards, [hero] * (cost.size - len(cards))))
    return move
