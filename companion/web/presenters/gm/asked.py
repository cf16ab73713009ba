"""What the cards have just said. It takes no room until then, and goes as play goes on."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from companion.cards import Card, show
from companion.engine.campaign.asking import fact
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.store import journal
from companion.text.links import unlinked

_KINDS = (Kind.DEALT, Kind.BOUND_CARD)
_IN_PASSING = (Kind.SHOWN, Kind.REMARK, Kind.SESSION_START, Kind.BINDING)
_LOOK_BACK = 60  # lines


class Answer(NamedTuple):
    over: str
    cards: tuple[Card, ...]
    title: str
    lines: tuple[str, ...]
    shown: str  # what Show puts before the players
    kind: str = ""  # of what can be kept
    plays: tuple[str, ...] = ()
    links: tuple[str, ...] = ()


class Asked(NamedTuple):
    answers: tuple[Answer, ...]
    heroes: tuple[tuple[int, str], ...]  # who could carry a reward


def of(table: Table, lines: Sequence[journal.BriefEntry]) -> Asked | None:
    """Most actions have nothing of the kind near them, and then this costs no query."""
    if not any(line.kind in _KINDS for line in lines):
        return None
    entries = journal.latest(table.campaign.pk, _LOOK_BACK)
    entries = list(dropwhile(lambda entry: entry.kind in _IN_PASSING, entries))
    said = [each for each in reversed(entries) if each.at == entries[0].at and each.kind in _KINDS]
    run = takewhile(lambda entry: entry.kind in (*_KINDS, *_IN_PASSING), entries)
    new = next((each for each in run if fact(each, "title")), None)
    if new and new not in said:  # A question about someone new leaves them there to be kept.
        said.append(new)
    heroes = tuple((hero.pk, hero.name) for hero in table.party)
    return Asked(tuple(map(_answer, said)), heroes) if said else None


def _answer(entry: JournalEntry) -> Answer:
    if entry.kind == Kind.BOUND_CARD:
        cards, words = tuple(filter(None, [reading.card(entry)])), fact(entry, "quote")
        return Answer("The deck remembers", cards, words, (), unlinked(words))
    title, text, words = (fact(entry, name) for name in ("title", "text", "words"))
    lines = tuple(filter(None, text.split("\n\n"))) if title else ()
    shown = fact(entry, "shown") or show(entry.cards)
    kind = fact(entry, "kind") if title else ""
    more = reading.words(entry, "plays"), reading.words(entry, "links")
    return Answer(fact(entry, "over"), entry.cards, title or words, lines, shown, kind, *more)
