"""The typed language of the command bar, the GM screen's buttons and `companion run`.

A command reads its line and calls an action. It has no rules of its own.
"""

from companion.commands import characters, fights, overrides, pool, steps, table
from companion.commands.dispatch import Meant, run
from companion.commands.registry import COMMANDS

__all__ = [
    "COMMANDS",
    "Meant",
    "characters",
    "fights",
    "overrides",
    "pool",
    "run",
    "steps",
    "table",
]  # fmt: skip
