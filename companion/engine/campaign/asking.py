"""Asking the cards. They come from a fresh deck, change nothing, and are the GM's secret."""

from collections.abc import Sequence

from companion.cards import DECK, Card
from companion.engine.campaign import bound_cards
from companion.engine.journal import reading
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import JournalEntry
from companion.rules import draws, oracle


def draw(table: Table, count: int, real: Sequence[Card]) -> tuple[Card, ...]:
    if real:
        draws.check_drawn(real, count, None)
    return tuple(real or table.rng.sample(DECK, count))


def deal(table: Table, count: int, real: Sequence[Card]) -> None:
    cards = draw(table, count, real)
    tell(table, "Dealt", cards)
    bound_cards.turn_up(table, cards)


def ask(table: Table, question: str, odds: str, real: Sequence[Card]) -> None:
    cards = draw(table, oracle.CARDS[odds], real)
    answer, asked = oracle.answer(odds, cards), f"{question or 'Yes or no'}?"
    words = answer.capitalize() + ("…" if "," in answer else ".")
    over = f"{odds.capitalize()}. {asked}" if odds else asked
    tell(table, over, cards, words, answer=answer, shown=f"{asked} {words}" if question else words)


def tell(
    table: Table, over: str, cards: tuple[Card, ...], words: str = "", **facts: str | list[str]
) -> None:
    """`facts` are for the GM screen, for `keep` and for `run --json`."""
    table.adds_to_list = True
    text = "{over}[ ({cards})]: {words}" if words else "{over}: {cards}."
    said = table.say(Kind.DEALT, text, over=over, cards=cards, words=words)
    said.facts |= {"over": over, "words": words} | facts


def latest(table: Table) -> JournalEntry | None:
    now = [each for each in table.said if each.kind == Kind.DEALT]
    return now[-1] if now else table.last_said(kind=Kind.DEALT.value)


def latest_to_keep(table: Table) -> JournalEntry | None:
    """A question about someone new does not lose them."""
    dealt = table.fetch(JournalEntry, kind=Kind.DEALT.value)
    return next((each for each in reversed(dealt) if fact(each, "title")), None)


def fact(entry: JournalEntry | None, name: str) -> str:
    return "".join(reading.words(entry, name)) if entry else ""
