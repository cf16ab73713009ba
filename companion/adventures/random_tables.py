"""The tables and lists in a note that can be drawn from."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.adventures import finder, syntax
from companion.rules import random_tables
from companion.rules.random_tables import Chances
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token

_SECRET = re.compile(r"(?i)(?:the )?(?:secrets?|gm|dm|hidden|truth)\b")  # as a column's header


class Row(NamedTuple):
    line: int
    label: str
    cells: list[list["Token"]]
    secret: frozenset[int] = frozenset()  # the cells that are not for players


class RandomTable(NamedTuple):
    key: str  # of its button. A list has none
    name: str  # of the heading above it, if there is one
    anchor: str
    line: int
    chances: Chances
    rows: list[Row]

    def fault(self, number: int) -> str:
        die, label = self.chances.die, self.rows[number].label[:40]
        wanted = (
            f"a number of a {die}, or a range of them"
            if die
            else "cards, such as A, 2–5, ♠, red or 7♥"
        )
        row = f"Row {number + 1} of {self.name or 'this table'}"
        return f"{row} begins “{label}”. It must be {wanted}."

    def warnings(self) -> Iterator[finder.Written]:
        chances, name = self.chances, self.name or "This table"
        for number in chances.unreadable:
            yield finder.Written(self.rows[number].line, self.fault(number))
        for number, twice in chances.overlaps:
            text = f"{name} already has a row for {random_tables.in_words(twice)}."
            yield finder.Written(self.rows[number].line, text)
        if chances.gaps and not chances.unreadable:
            text = f"{name} has no row for {random_tables.in_words(chances.gaps)}."
            yield finder.Written(self.line, text)


def tables(tokens: Sequence["Token"]) -> list[RandomTable]:
    """Each one's opening token is marked with it."""
    found, name, anchor = list[RandomTable](), "", ""
    for at, token in enumerate(tokens):
        if "anchor" in token.meta:
            name, anchor = tidy(syntax.plain(tokens[at + 1].children)), token.meta["anchor"]
        elif token.type == "table_open":
            grid = _rows(tokens, at, "tr_open")
            if table := _table(grid, name, anchor, len(found)):
                found.append(table)
                token.meta["table"] = table
    return found


def first(tokens: Sequence["Token"], name: str) -> RandomTable | None:
    """The first table among these, or if they have none, the first list."""
    if marked := next((each.meta["table"] for each in tokens if "table" in each.meta), None):
        table: RandomTable = marked
        return table._replace(name=name)
    for at, token in enumerate(tokens):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            rows = _rows(tokens, at, "list_item_open")
            return RandomTable("", name, "", rows[0].line, random_tables.evenly(len(rows)), rows)
    return None


def _table(grid: list[Row], name: str, anchor: str, number: int) -> RandomTable | None:
    words = [[syntax.plain(cell) for cell in row.cells] for row in grid]
    if not (words[0] and (layout := random_tables.lay_out(words, name))):
        return None
    rows = []
    for places in layout.rows:
        cells = [(place.row, column) for place in places for column in place.cells]
        secret = (n for n, (_, c) in enumerate(cells) if _SECRET.match(words[layout.header][c]))
        row, label, _ = places[0]
        tokens = [grid[r].cells[c] for r, c in cells]
        rows.append(Row(grid[row].line, words[row][label], tokens, frozenset(secret)))
    key = f"t{finder.key_of((anchor, [row.label for row in rows], number))}"
    return RandomTable(key, name, anchor, grid[0].line, layout.chances, rows)


def _rows(tokens: Sequence["Token"], start: int, kind: str) -> list[Row]:
    """Of the table or the list that opens there."""
    level, rows = tokens[start].level, list[Row]()
    for token in (tokens[at] for at in range(start + 1, len(tokens))):
        if token.level == level:
            break
        if token.type == kind and token.level <= level + 2:
            rows.append(Row(token.map[0] + 1 if token.map else 1, "", []))
        elif token.type == "inline" and (kind == "tr_open" or token.level == level + 3):
            rows[-1].cells.append(token.children or [])
    return rows
