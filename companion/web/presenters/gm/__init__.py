"""The GM screen and its dialogs."""

from companion.web.presenters.gm.screen import render

__all__ = ["render"]
