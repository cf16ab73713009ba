"""Companion: an unofficial game master's screen for Deck of Adventures."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
FIXTURES = _ASSETS / "fixtures"
