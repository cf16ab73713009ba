"""Letting the tactics move."""

from companion.commands.registry import command
from companion.engine import flow, tactics
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.errors import Refused
from companion.text.line import Line


@command(
    "auto [turn | all | off]",
    "Plays an enemy’s or an ally’s suggested move, their turn, or all turns until a hero’s",
)
def auto(table: Table, line: Line) -> None:
    extent = line.one_of(["turn", "all", "off"], "kind of auto") if line else ""
    if not extent:
        flow.take_suggestion(table)
    elif extent == "off":
        _stop(table)
    elif why := tactics.obstacle(table):
        raise Refused(why)
    else:
        table.scene.auto = "side" if extent == "all" else "turn"
        table.label = "The whole side’s turns" if extent == "all" else f"{table.scene.turn}’s turn"


def _stop(table: Table) -> None:
    if not table.scene.auto:
        raise Refused("The app is not playing anyone’s turns.")
    table.scene.auto = ""
    table.say(Kind.REMARK, "The GM takes the turns over.")
