"""What the first release's scar history held only in its sentences.

A migration and the export format's upgrade both read them here, so this must not change.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

_SUITS = {"♠": 0, "♦": 1, "♣": 2, "♥": 3}
_CARD = r"(10|[2-9JQKA])([♠♦♣♥])"


def facts_in(events: Iterable[tuple[Any, Any, Any, Any]]) -> list[dict[str, Any]]:
    """For each (hero, card, kind, text), oldest first, the fields that it now has."""
    found: list[dict[str, Any]] = []
    removed: Counter[Any] = Counter()
    histories: dict[tuple[Any, Any], list[dict[str, Any]]] = {}
    for hero, card, kind, text in events:
        text = str(text)
        found.append(_cost(text) if kind == "triggered" else {})
        histories.setdefault((hero, card), []).append(found[-1])
        if kind == "corrected" and text.endswith("was removed as a mistake."):
            removed[hero] += 1
            for facts in histories.pop((hero, card)):
                facts["former"] = removed[hero]
        elif kind == "corrected" and (was := re.match(rf"Corrected from \w+ on {_CARD}", text)):
            found[-1]["was_on"] = was[1] + "SDCH"[_SUITS[was[2]]]
    return found


def _cost(text: str) -> dict[str, Any]:
    cost = text.rpartition(": ")[2]
    if fell := re.match(r"the ([♠♦♣♥]) maximum fell", cost):
        return {"suit": _SUITS[fell[1]], "lost": 2}
    if cost.endswith(" damage."):
        amounts = re.findall(r"([0-9]{0,3})(½?) [♠♦♣♥]", cost)
        return {"damage": sum(2 * int(whole or 0) + len(half) for whole, half in amounts)}
    return {"turned": cost.endswith("was turned face-down.")}
