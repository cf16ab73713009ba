"""The tables and lists in a note that can be drawn from."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from companion.adventures import finder, syntax
from companion.rules import random_tables
from companion.rules.random_tables import Chances
from companion.text.words import tidy

if TYPE_CHECKING:
    from markdown_it.token import Token


class Row(NamedTuple):
    line: int
    label: str
    cells: list[list["Token"]]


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
            header, *rows = _rows(tokens, at, "tr_open")
            rows = _with_continuations(rows)
            if header.cells and (
                chances := random_tables.read(header.label, [r.label for r in rows])
            ):
                key = f"t{finder.key_of((anchor, [row.label for row in rows], len(found)))}"
                found.append(RandomTable(key, name, anchor, header.line, chances, rows))
                token.meta["table"] = found[-1]
    return found


def first(tokens: Sequence["Token"], name: str) -> RandomTable | None:
    """The first table among these, or if they have none, the first list."""
    if marked := next((each.meta["table"] for each in tokens if "table" in each.meta), None):
        table: RandomTable = marked
        return table._replace(name=name)
    for at, token in enumerate(tokens):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            rows = list(_rows(tokens, at, "list_item_open"))
            return RandomTable("", name, "", rows[0].line, random_tables.evenly(len(rows)), rows)
    return None


def _rows(tokens: Sequence["Token"], start: int, kind: str) -> Iterator[Row]:
    """Of the table or the list that opens there. A table's first cell is the row's label."""
    level, rows = tokens[start].level, list[tuple[int, list[list["Token"]]]]()
    for token in (tokens[at] for at in range(start + 1, len(tokens))):
        if token.level == level:
            break
        if token.type == kind and token.level <= level + 2:
            rows.append((token.map[0] + 1 if token.map else 1, []))
        elif token.type == "inline" and (kind == "tr_open" or token.level == level + 3):
            rows[-1][1].append(token.children or [])
    for line, cells in rows:
        is_table = kind == "tr_open"
        yield Row(line, syntax.plain(cells[0]) if is_table else "", cells[is_table:])


def _with_continuations(rows: list[Row]) -> list[Row]:
    """A row with no label goes on with the one above it."""
    joined: list[Row] = []
    for row in rows:
        if joined and not row.label:
            joined[-1].cells.extend(row.cells)
        else:
            joined.append(row)
    return joined
