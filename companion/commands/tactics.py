"""Letting the tactics move."""

from companion.commands.registry import command
from companion.engine import tactics
from companion.engine.table import Table
from companion.text.line import Line


@command("auto", "Takes the suggested move for the enemy or ally whose turn it is")
def auto(table: Table, line: Line) -> None:
    tactics.take_suggestion(table)
