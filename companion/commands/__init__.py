"""The typed language of the command bar, the GM screen's buttons and `companion run`.

A command reads its line and calls an action. It has no rules of its own.
"""

from companion.commands import characters, fights, overrides, pool, steps, table
from companion.commands.dispatch import Expected, read
from companion.commands.registry import COMMANDS

__all__ = [
    "COMMANDS",
    "Expected",
    "characters",
    "fights",
    "overrides",
    "pool",
    "read",
    "steps",
    "table",
]  # fmt: skip
