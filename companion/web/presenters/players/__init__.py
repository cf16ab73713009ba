"""The display and the phones, which are rendered from what this package gives, and never from a
table: `view` for those who are playing, and `retired.of` for a hero who no longer is."""

from companion.web.presenters.players import retired
from companion.web.presenters.players.screen import View, view

__all__ = ["View", "retired", "view"]
