"""A note's text as HTML, with its buttons as they stand at this table."""

from companion.web.presenters.script.text import Script

__all__ = ["Script"]
