"""The journal's end on the GM screen, where the draws of one move are read together."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.cards import Card
from companion.models import JournalEntry
from companion.store.journal import BriefEntry, final_draws
from companion.web.presenters.parts import JournalLine


class ResultRow(NamedTuple):
    verdict: str
    tone: str
    cards: tuple[Card, ...]
    closest: Card | None
    against: Card | None


class Results(NamedTuple):
    rows: tuple[ResultRow, ...]

    @classmethod
    def of(cls, draws: Sequence[JournalEntry]) -> "Results":
        return cls(
            tuple(ResultRow(e.verdict, e.tone, e.cards, e.closest, e.against) for e in draws)
        )


class Folded(NamedTuple):
    """One line that opens to its detail."""

    pk: int
    text: str
    override: bool
    draws: int
    successes: int
    parts: tuple[JournalLine, ...]


def fold(newest_first: Sequence[BriefEntry]) -> list[JournalLine | Folded]:
    """A move of several draws is folded. What has a topic, such as a fall, stays in sight."""
    parts: dict[int | None, list[BriefEntry]] = {}
    for line in reversed(newest_first):
        if line.heading and not line.topic:
            parts.setdefault(line.heading, []).append(line)
    folds = {line.pk for line in newest_first if _tones(parts.get(line.pk, []))[1:]}
    return [
        _folded(line, parts[line.pk]) if line.pk in folds else _plain(line)
        for line in newest_first
        if line.topic or line.heading not in folds
    ]


def _plain(line: BriefEntry) -> JournalLine:
    return JournalLine(line.pk, line.text, line.topic, line.override)


def _tones(parts: list[BriefEntry]) -> list[str]:
    return [draw.tone for draw in final_draws([part for part in parts if part.tone])]


def _folded(heading: BriefEntry, parts: list[BriefEntry]) -> Folded:
    tones = _tones(parts)
    successes = len(tones) - tones.count("bad")
    details = tuple(map(_plain, parts))
    return Folded(heading.pk, heading.text, heading.override, len(tones), successes, details)
