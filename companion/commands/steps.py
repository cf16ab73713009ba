"""Answering what is due."""

from companion.commands.registry import command
from companion.engine import flow
from companion.engine.fight import turns
from companion.engine.journal.kinds import Kind
from companion.engine.steps.drawing import Drawing
from companion.engine.table import Table
from companion.errors import Refused
from companion.text.line import Line


@command(
    "ok [ANSWER | all | pass [one] | fail [one]]",
    "Answers the step; alone, deals or takes the suggestion",
)
def ok(table: Table, line: Line) -> None:
    step = flow.due(table)
    if line.text.lower() == "all":
        line.rest()
        flow.deal_for_everyone(table)
    elif line.text.lower() in ("pass", "fail", "pass one", "fail one"):
        flow.decide(step, line.word("").lower() == "pass", alone=line.take("one"))
    else:
        flow.answer(step, line)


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
