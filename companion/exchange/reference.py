"""The text of the game's rules, for the Rules pages, the search and adventures' links."""

import tomllib
from functools import cache
from typing import Any

from companion import FIXTURES


def topics() -> list[dict[str, Any]]:
    return list(_reference()["topic"])


def other_words(text: str) -> str:
    """What else people call the things that this text of the rules speaks of."""
    text, known = text.lower(), _reference()["other_words"]
    return " ".join(others for ours, others in known.items() if ours in text)


@cache
def _reference() -> dict[str, Any]:
    return tomllib.loads((FIXTURES / "rules.toml").read_text(encoding="utf-8"))
