"""Working through the queue of steps, and on to the next turn, until someone must answer."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from companion import limits
from companion.engine import tactics
from companion.engine.campaign import clocks
from companion.engine.fight import moves, proposals, turns
from companion.engine.fight.moves import Move
from companion.engine.journal.kinds import HELD
from companion.engine.state import health
from companion.engine.steps import StepKind, kind_of
from companion.engine.table import Table
from companion.engine.tactics import smart
from companion.errors import Refused, Runaway
from companion.models import Character, Step
from companion.text.line import Line
from companion.text.words import counted


def perform(table: Table, action: Callable[[Table], object]) -> None:
    """One action, and all that follows by itself. A refusal can leave the table half changed."""
    table.begin_action()
    zones, waited = table.scene.zones, bool(table.steps)
    action(table)
    hurried = table.hurried
    play_on(table)
    proposals.drop_lapsed(table, new_zones=table.scene.zones != zones)
    if held := [entry.pk for entry in table.said if entry.kind in HELD and table.campaign.moments]:
        table.scene.held_moment = held[0]
    # The answer to a step belongs with whatever asked for it.
    if table.said and not (table.scene.listed_from_id and (waited or table.adds_to_list)):
        table.scene.listed_from_id = table.said[0].pk if hurried else None


def play_on(table: Table) -> None:
    """Settles what is due, and plays the turns that the GM has left to the app."""
    settle(table)
    label, start = table.label, len(table.said)
    while table.scene.auto and not tactics.obstacle(table):
        take_suggestion(table)
        settle(table)
        _require_an_end(table, start)
    table.label = label


def settle(table: Table) -> None:
    start = len(table.said)
    while _move_on(table):
        _require_an_end(table, start)


def take_suggestion(table: Table) -> None:
    if why := tactics.obstacle(table):
        raise Refused(why)
    assert table.scene.turn
    play(table, table.scene.turn, smart.plan(table, table.scene.turn))


def play(table: Table, who: Character, plan: Sequence[Move]) -> None:
    for number, move in enumerate(plan):
        if number:
            settle(table)
        moves.play(table, who, move)


def waiting(table: Table) -> list[StepKind]:
    return [kind_of(table, step) for step in table.steps]


def due(table: Table) -> StepKind:
    if not table.steps:
        raise Refused("No step is due.")
    return kind_of(table, table.steps[0])


def due_together(table: Table) -> list[StepKind]:
    """The step that is due, with those behind it that can be drawn at the same time."""
    steps = waiting(table)
    return steps[:1] + list(takewhile(lambda each: each.goes_with(steps[0]), steps[1:]))


def due_from(table: Table, hero: Character) -> StepKind | None:
    """The step that this hero's player may answer now."""
    own = (each for each in due_together(table) if each.step.who is hero)
    return next((each for each in own if each.for_player and not each.automatic), None)


def answer(step: StepKind, line: Line) -> None:
    _take(step).answer(line)


def decide(step: StepKind, passed: bool, alone: bool = False) -> None:
    (_take(step).decide_one if alone else _take(step).decide)(passed)


def skip(step: StepKind) -> None:
    _take(step).skip()


def skip_all(table: Table) -> None:
    """The step that is due, and those of its kind that come straight after it."""
    kind = type(due(table))
    alike = [each.step for each in takewhile(lambda each: type(each) is kind, waiting(table))]
    table.label = f"{counted(len(alike), 'step')} skipped"
    for step in alike:
        if step in table.steps:
            skip(kind_of(table, step))


def deal_for_everyone(table: Table, first: Line) -> None:
    """`first` is the answer to the step that is due, if it has one.

    It stops short if a draw sets off something that needs an answer first. The damage of several
    attacks waits until all are drawn, so that it can be seen, reacted to and applied together."""
    due(table)
    group = [each.step for each in due_together(table)]
    hits: list[Step] = []
    while table.steps:
        step = table.steps[0]
        ahead = [each for each in table.steps if each in group or each in hits]
        if step in group:
            answer(due(table), first if step is group[0] else Line())
        elif ahead and step.kind == "damage" and group[0].kind == "attack" and step not in hits:
            table.postpone(step, after=ahead[-1])
            hits.append(step)
        else:
            return
        settle(table)


def _require_an_end(table: Table, start: int) -> None:
    if len(table.said) - start > limits.SET_OFF:
        raise Runaway(
            f"That would set off more than {limits.SET_OFF:,} things, so nothing was done. "
            "The command remove sets off no powers."
        )


def _take(step: StepKind) -> StepKind:
    step.table.drop(step.step)
    step.table.go_to_front()
    step.table.heading = step.step.heading_id
    return step


def _move_on(table: Table) -> bool:
    """Do one thing that needs no answer. False when there is none."""
    table.heading = None
    turns.tidy(table)
    steps = waiting(table)
    if pointless := [each for each in steps if each.obsolete]:
        for each in pointless:
            table.drop(each.step)
        return True
    table.go_to_front()
    if table.pool_overflows and all(each.name != "overflow" for each in steps):
        table.queue("overflow")
    elif not steps:
        return _pass_the_turn(table)
    elif holder := (step := steps[0]).lacking():
        for_scene = not isinstance(holder, Character)
        who = holder if isinstance(holder, Character) else step.step.who
        table.queue("target", who, occasion="scene" if for_scene else "")
    elif step.automatic or (table.hurried and step.is_routine):
        answer(step, Line())
    else:
        return False
    return True


def _pass_the_turn(table: Table) -> bool:
    if not table.scene.round or table.scene.turn:
        return False
    if following := next((each for each in table.order if not each.acted), None):
        turns.begin_turn(table, following)
    else:
        health.wear_down(table)
        clocks.end_round(table)
        turns.begin_round(table)
    return True
