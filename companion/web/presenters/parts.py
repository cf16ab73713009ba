"""Parts that the GM's screen and the players' have in common.

A part is a plain tuple of what it shows. So it is rendered only when that changes, and the
browser skips it when its `data-same` mark has not.
"""

import re
import zlib
from collections.abc import Container, Hashable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from companion.cards import Card, Suit
from companion.engine.journal.kinds import Kind
from companion.engine.state.unfolding import deepening_scar
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.amounts import show_amount
from companion.rules.health import HP, WEAR_WARNING
from companion.rules.scars import UNFOLDING_TURNS, Severity

_SUITS = tuple(Suit)  # going through an enum is slow


@lru_cache(maxsize=600)
def render(template: str, part: Hashable, campaign_id: int | None = None) -> SafeString:
    html = " ".join(render_to_string(template, {"it": part, "campaign_id": campaign_id}).split())
    return mark_safe(html.replace(" data-same", f' data-same="{zlib.crc32(html.encode()):x}"', 1))


@lru_cache(maxsize=600)
def _stand_in(html: str) -> tuple[str, SafeString]:
    """A part's mark, and an empty element with the same id and mark."""
    found = re.match(r'<(\w+) id="([\w-]+)"[^>]*? data-same="(\w+)"', html)
    assert found, html
    tag, name, mark = found.groups()
    return mark, mark_safe(f'<{tag} id="{name}" data-same="{mark}"></{tag}>')


def unless_held(html: SafeString, held: Container[str]) -> SafeString:
    """A part that the browser says it has need not be sent again."""
    mark, stand_in = _stand_in(html)
    return stand_in if mark in held else html


class Gauge(NamedTuple):
    suit: Suit
    hp: HP

    @property
    def rounds_left(self) -> int:
        """Until an empty suit has worn away, once that is near enough to matter."""
        rounds = self.hp.rounds_left or 0
        return rounds if rounds <= WEAR_WARNING else 0

    @property
    def face(self) -> SafeString:
        """A part of its own, since a row that changes keeps most of its gauges."""
        return render("table/gauge.html", self)

    @property
    def classes(self) -> str:
        """The fill is in tenths of the sheet's maximum, rounded up so that ½ HP still shows."""
        current, maximum, sheet = self.hp
        fill = f"fill-{-(-10 * current // sheet)}" if sheet else "fill-0 lacking"
        fill += " wears" * bool(self.rounds_left)
        digits = len(show_amount(current) + show_amount(maximum))
        return f"gauge {self.suit.word} {fill}" + (
            f" digits-{min(digits, 6)}" if digits > 3 else ""
        )


def gauges(table: Table, who: Character) -> tuple[Gauge, ...]:
    return tuple(map(Gauge, _SUITS, table.health(who)))


class Unfolding(NamedTuple):
    turn: int
    scar: Severity | None

    @property
    def cards(self) -> list[bool]:
        return [turn < self.turn for turn in range(UNFOLDING_TURNS)]


def unfolding(table: Table, who: Character) -> Unfolding | None:
    if not who.is_unfolding:
        return None
    scar = deepening_scar(table, who)
    return Unfolding(who.unfolding_turn, scar.severity if scar else None)


class PoolCard(NamedTuple):
    card: Card | None  # none while it is face-down
    rank: str  # that a face-down card keeps


def pool(table: Table) -> tuple[PoolCard, ...]:
    keeps_rank = table.campaign.face_down_rank
    return tuple(
        PoolCard(None, power.card.label * keeps_rank)
        if power.face_down
        else PoolCard(power.card, "")
        for power in table.pool
    )


class Result(NamedTuple):
    """The last draw, in cards and in one sentence."""

    text: str
    tone: str
    cards: tuple[Card, ...]
    against: Card | None
    closest: Card | None
    thrown_out: Card | None
    dramatic: bool

    @classmethod
    def of(cls, entry: JournalEntry) -> "Result":
        draw = entry.cards, entry.against, entry.closest, entry.thrown_out
        return cls(entry.text, entry.tone, *draw, dramatic=entry.kind == Kind.FOUR_CARDS)


class JournalLine(NamedTuple):
    pk: int
    text: str
    topic: str
    override: bool = False
