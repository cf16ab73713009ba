"""The typed language of the command bar, the GM screen's buttons and `companion run`.

A command reads its line and calls an action. It has no rules of its own. Every module here is
imported, which registers its commands.
"""

from importlib import import_module
from pkgutil import iter_modules

from companion.commands.dispatch import Expected, prepare, read
from companion.commands.registry import COMMANDS

__all__ = ["COMMANDS", "Expected", "prepare", "read"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
