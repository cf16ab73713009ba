"""The display and the phones, which are rendered from `view` and never from a table."""

from companion.web.presenters.players.screen import View, view

__all__ = ["View", "view"]
