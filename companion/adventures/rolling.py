"""Drawing from a table in the notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from companion import FIXTURES, limits
from companion.adventures import catalogue, documents, random_tables, syntax
from companion.adventures.random_tables import RandomTable
from companion.cards import Card, find_card
from companion.engine.campaign import adventures, asking
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Heading
from companion.rules import random_tables as rules
from companion.text.line import Line
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

OURS = "Deal me"
_LOOKED_IN = 50  # notes that have the heading


class Found(NamedTuple):
    note: Adventure
    table: RandomTable


@dataclass
class Roll:
    """One row, with the rows of any tables that it rolls on in turn."""

    table: Table
    cards: list[Card] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    plays: list[str] = field(default_factory=list)  # the commands of its other buttons
    links: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)  # the words that Show leaves out

    def cells(self, found: Found, given: str = "", depth: int = 1) -> list[str]:
        row = found.table.rows[self._row(found.table, given)]
        cells = [self._words(cell, found.note, depth) for cell in row.cells]
        self.secrets += [cells[number] for number in row.secret]
        return list(filter(None, cells))

    def tell(self, over: str, words: str, **facts: str) -> None:
        words = words or "; ".join(self.plays) or "Nothing"
        over += f" ({self.numbers[0]})" if self.numbers else ""
        shown = facts.get("shown", words)
        for secret in filter(None, self.secrets):
            shown = shown.replace(f" · {secret}", "").replace(secret, "").strip(" ·")
        words = words[: limits.TEXT]
        facts |= {"answer": words, "shown": shown[: limits.TEXT]}
        cards = tuple(self.cards)
        asking.tell(self.table, over, cards, words, plays=self.plays, links=self.links, **facts)

    def _row(self, table: RandomTable, given: str) -> int:
        chances = table.chances
        for number in chances.unreadable:
            raise Refused(f"Line {table.rows[number].line}: {table.fault(number)}")
        outcome = _typed(table, given) if given else self._drawn(chances)
        if (row := chances.row_for(outcome)) is None:
            raise Refused(f"{table.name} has no row for {outcome}.")
        if isinstance(outcome, int):
            self.numbers.append(outcome)
        else:
            self.cards.append(outcome)
        return row

    def _drawn(self, chances: rules.Chances) -> rules.Outcome:
        """One that falls in a gap is drawn again."""
        rng, die, gaps = self.table.rng, chances.die, set(chances.gaps)
        if die and die.dice > 1:
            for _ in range(100):
                if (total := sum(rng.randint(1, die.sides) for _ in range(die.dice))) not in gaps:
                    return total
        possible = [each for each in chances.outcomes if each not in gaps]
        return rng.choice([each for each in possible if each not in self.cards] or possible)

    def _words(self, cell: list["Token"], note: Adventure, depth: int) -> str:
        self.links += [each.info for each in cell if each.type == "wikilink" and each.info]
        pieces = (self._in_place(token, note, depth) for token in cell)
        return tidy(syntax.plain(pieces))

    def _in_place(self, token: "Token", note: Adventure, depth: int) -> "Token":
        button = token.meta.get("button")
        if not button or button.kind != "play":
            return token
        verb, _, name = button.commands[0].text.partition(" ")
        if verb.lower() != "roll":
            self.plays.append(button.commands[0].text)
            return token
        has_room = depth < limits.ROLL_DEPTH and len(self.cards + self.numbers) < limits.ROLLS
        inner = find(self.table, name, note) if has_room else None
        words = " · ".join(self.cells(inner, depth=depth + 1)) if inner else token.content
        return token.copy(type="text", content=words, meta={})


def roll(table: Table, line: Line) -> None:
    """The command. A table's name may itself end with a number."""
    if not (text := line.rest()):
        raise Refused("Name the heading that the table is under, as in: roll Weather")
    name, _, given = text.rpartition(" ")
    note = table.note or _open_note(table)
    if found := find(table, text, note):
        return draw(table, found, away=found.note != note)
    has_outcome = name and (find_card(given) or given.isdecimal())
    if not (has_outcome and (found := find(table, name, note))):
        name = name if has_outcome else text
        raise Refused(f"No table or list is under a heading called {Line(name).phrase()}.")
    return draw(table, found, given, away=found.note != note)


def draw(table: Table, found: Found, given: str = "", away: bool = False) -> None:
    """One that is `away` from the open note says where it is."""
    rolled = Roll(table)
    cells = rolled.cells(found, given)
    title = cells[0].rstrip(".") if cells and len(cells[0]) <= limits.NAME else ""
    name = found.table.name or found.note.title
    name += f", in {found.note.title}" * (away and found.note.title not in (name, OURS))
    rolled.tell(name, " · ".join(cells), title=title, text="\n\n".join(cells[1:]), kind="row")


def find(table: Table, name: str, note: Adventure | None) -> Found | None:
    """In this note, then in a note of that name, then in any other, and last among our own."""
    name = Line(name).phrase().removeprefix("[[").removesuffix("]]")
    file, mark, heading = name.partition("#")
    named = catalogue.of(table.campaign.pk).find(file, note.path if note else "")
    if mark and (home := table.get(Adventure, named.pk) if named else None if file else note):
        is_title = adventures.key(heading) == adventures.key(documents.or_empty(home).title)
        return under(home, heading) or (under(home, "") if is_title else None)
    places = _places(table, name, note, named.pk if named and not mark else None)
    first_list = None  # which in another note is more often prose than something to draw from
    for found in filter(None, (under(*place) for place in places)):
        if found.table.key or found.note == note:
            return found if found.note.pk or not first_list else first_list
        first_list = first_list or found
    return first_list


def under(note: Adventure, heading: str) -> Found | None:
    """With no heading, anywhere in the note."""
    document = documents.or_empty(note)
    parts = document.named.get(adventures.key(heading.split("#")[-1]), []) if heading else []
    sections = (
        [(document.section(p), p.name) for p in parts]
        if heading
        else [(document.tokens, note.title)]
    )
    table = next(filter(None, (random_tables.first(*each) for each in sections)), None)
    return Found(note, table) if table else None


@cache
def ours() -> Adventure:
    return Adventure(title=OURS, text=(FIXTURES / "deal-me.md").read_text("utf-8"))


def _places(
    table: Table, name: str, note: Adventure | None, named: int | None
) -> Iterator[tuple[Adventure, str]]:
    if note:
        yield note, name
    if named:
        yield table.get(Adventure, named), ""
    alike = Heading.objects.filter(campaign=table.campaign.pk, anchor=adventures.anchor_of(name))
    for pk in islice(alike.order_by("pk").values_list("adventure", flat=True), _LOOKED_IN):
        yield table.get(Adventure, pk), name
    yield ours(), name


def _open_note(table: Table) -> Adventure | None:
    mark = adventures.bookmark(table)
    return table.get(Adventure, mark.adventure_id) if mark and mark.adventure_id else None


def _typed(table: RandomTable, given: str) -> rules.Outcome:
    die, card = table.chances.die, find_card(given)
    if not die and card:
        return card
    if not die:
        raise Refused(f"{table.name} takes a card, such as 7h.")
    if not re.fullmatch(r"[0-9]{1,4}", given) or rules.number_of(given, die) not in die.numbers:
        raise Refused(f"{table.name} takes a number from {die.numbers[0]} to {die.numbers[-1]}.")
    return rules.number_of(given, die)
