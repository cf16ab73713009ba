"""Who came and who fell, read back from the journal's sentences.

Enemies leave no rows behind them, so the journal is all that remembers them.
"""

import re
from collections.abc import Iterable

from companion.text.words import listed

_CAME = re.compile(r"(.+?)(?: \(ally\))? (?:arrives|lurks, hidden|is revealed)\.")
_SEVERAL_CAME = re.compile(r"(.+?)(?: \(allies\))? (?:arrive|lurk, hidden|are revealed)\.")
_FELL = re.compile(r"(.+?)(?: \(ally\))? is defeated\.")
_ALLIES = re.compile(r" \((?:ally|allies)\) ")
_RANGE = re.compile(r"(.+) ([0-9]{1,5}) to \1 ([0-9]{1,5})")


def arrived(sentence: str) -> list[str]:
    if found := _SEVERAL_CAME.fullmatch(sentence):
        return _several(found[1])
    return [found[1]] if (found := _CAME.fullmatch(sentence)) else []


def defeated(sentence: str) -> list[str]:
    return [found[1]] if (found := _FELL.fullmatch(sentence)) else []


def is_of_allies(sentence: str) -> bool:
    return bool(_ALLIES.search(sentence) and (arrived(sentence) or defeated(sentence)))


def kind(name: str) -> str:
    """Sentry, for Sentry 3."""
    return re.sub(r" [0-9]{1,5}$", "", name)


def grouped(names: Iterable[str]) -> str:
    """Such as `Sentry ×3 and Gum`."""
    kinds: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        kinds.setdefault(kind(name), []).append(name)
    return listed(f"{base} ×{len(same)}" if same[1:] else same[0] for base, same in kinds.items())


def _several(names: str) -> list[str]:
    if run := _RANGE.fullmatch(names):
        return [f"{run[1]} {number}" for number in range(int(run[2]), int(run[3]) + 1)]
    # Copies end in their numbers, which tells a list's "and" from that of Rank and File.
    copies = re.split(r"(?<=[0-9])(?:, | and )", names)
    alike = copies[1:] and len(set(map(kind, copies))) == 1
    return copies if alike else re.split(r", | and ", names)
