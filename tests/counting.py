"""The example's heroes against four Bent Jacks, with every action counted by whose it is."""

from collections import Counter
from random import Random

from companion import commands
from companion.engine import flow, tactics
from companion.engine.fight import moves, options
from companion.engine.steps.damage import Damage
from companion.engine.tactics import smart
from companion.models import BestiaryEntry
from companion.store import tables

SET_UP = ("zones Gate, Yard, Wall", "add Bent Jack x4")
GM, PLAYER = "GM", "player"


def count(campaign_id, seed, *rules):
    """The heroes' choices are those of the smart tactics. A player's could come from a phone."""
    table = tables.Stored(campaign_id).table(Random(seed))
    table.fetch(BestiaryEntry)
    for line in (*rules, *SET_UP):
        flow.perform(table, _action(line))
    actions = Counter()
    for whose, action in _fight(table):
        flow.perform(table, _action(action))
        actions[whose] += 1
    return actions


def _action(line):
    return commands.read(line).action if isinstance(line, str) else line


def _fight(table):
    yield GM, "fight"
    while table.steps or not is_decided(table):
        yield from _next_actions(table)
    yield GM, "fight end force"


def is_decided(table):
    return len({who.is_enemy for who in table.order}) < 2 and not table.unfolding


def next_plan(table):
    """Someone's reaction, or a hero's moves. With neither, the plan is empty."""
    for option in options.reactions(table):
        if plan := smart.reaction(option):
            return option.who, plan
    who = table.scene.turn
    return who, smart.plan(table, who) if not table.steps and who.is_hero else ()


def _next_actions(table):
    """Each is whose it is, and a typed line or an action."""
    who, plan = next_plan(table)
    if plan:
        return _moves(who, plan)
    if table.steps:
        return [_answer(table)]
    if table.campaign.is_quick:
        return [(GM, "auto all")]
    return [(GM, "next" if tactics.suggestion(table).ends_turn else "auto")]


def _moves(who, plan):
    whose = PLAYER if who.is_hero else GM
    return [(whose, lambda table, move=move: moves.play(table, who, move)) for move in plan]


def _answer(table):
    step = flow.due(table)
    if isinstance(step, Damage):
        reactors = step.reactors
        return (PLAYER if reactors and all(each.is_hero for each in reactors) else GM), "ok"
    return (PLAYER if any(flow.due_from(table, hero) for hero in table.party) else GM), "ok all"
