"""The text of the game's rules, for the Rules pages, the search and adventures' links."""

import tomllib
from functools import cache
from typing import Any

from companion import FIXTURES


@cache
def topics() -> list[dict[str, Any]]:
    reference = tomllib.loads((FIXTURES / "rules.toml").read_text(encoding="utf-8"))
    return list(reference["topic"])
