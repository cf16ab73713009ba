"""Answering what is due."""

from companion.commands import reading
from companion.commands.registry import command
from companion.engine import flow
from companion.engine.fight import hits, turns
from companion.engine.journal.kinds import Kind
from companion.engine.steps import StepKind
from companion.engine.steps.damage import Damage
from companion.engine.steps.drawing import Drawing
from companion.engine.steps.powers import Targets
from companion.engine.table import Table
from companion.errors import Refused
from companion.text.line import Line
from companion.text.words import counted


@command(
    "ok [all] [ANSWER] | pass [one] | fail [one]",
    "Answers the step; alone, deals or takes the suggestion",
)
def ok(table: Table, line: Line) -> None:
    step = flow.due(table)
    everyone = _takes_all(line, step)
    if isinstance(step, Damage) and (everyone or ";" in line.text):
        _revise(table, line.rest().split(";"))
    if everyone:
        flow.deal_for_everyone(table, first=line)
    elif line.text.lower() in ("pass", "fail", "pass one", "fail one"):
        flow.decide(step, line.word("").lower() == "pass", alone=line.take("one"))
    else:
        flow.answer(step, line)


def _takes_all(line: Line, step: StepKind) -> bool:
    """A phase's targets can be `all scrap`."""
    return (line.text.lower() == "all" or not isinstance(step, Targets)) and line.take("all")


def _revise(table: Table, typed: list[str]) -> None:
    """Hits that are due together take amounts each, with semicolons between."""
    due = [each for each in flow.due_together(table) if isinstance(each, Damage)]
    if len(typed) > len(due):
        raise Refused(f"That is {len(typed)} sets of amounts, for {counted(len(due), 'hit')}.")
    for hit, amounts in zip(due, typed, strict=False):
        hit.revise(amounts)


@command("skip [all]", "Passes over the step that is due, or all in a row of its kind")
def skip(table: Table, line: Line) -> None:
    if line.take("all"):
        flow.skip_all(table)
    else:
        flow.skip(flow.due(table))


@command("draw [ATTRIBUTE] [upper] [lower] [far] [+N] [-N]", "Changes the draw that is due")
def draw(table: Table, line: Line) -> None:
    step = flow.due(table)
    if not isinstance(step, Drawing):
        raise Refused(f"{step.summary} is not a draw that can be changed.")
    if not line:
        raise Refused("Say what changes: upper, lower, far, +1 or -1.")
    step.adjust(line, toggle=True)
    table.say(
        Kind.TERMS, "{step} is now {terms}.", who=step.who, step=step.summary, terms=step.terms
    )


@command("next", "Ends the turn")
def next_turn(table: Table, line: Line) -> None:
    if table.steps:
        step = flow.due(table)
        advice = "Answer it, or skip it." if step.skip_label else "It needs an answer."
        raise Refused(f"{step.summary} is due first. {advice}")
    turns.end_turn(table)


@command(
    "land [NAMES] [round]", "Lets a hit land with no reaction, or all hits in this round", span=".*"
)
def land(table: Table, line: Line) -> None:
    named = [] if line.text.lower() in ("", "round") else reading.names(table, line, until="round")
    hits.let_land(table, named, for_the_round=line.take("round"))
