"""Any edits in the app, against any edits to the file, for several imports in a row."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest

from companion.cards import Suit, parse_card
from companion.engine import flow
from companion.engine.campaign import items, prep, sheets, skills
from companion.engine.powers import library
from companion.engine.state import scars
from companion.exchange import roster, roster_file, spreadsheet
from companion.models import BestiaryEntry, RosterRecord
from companion.rules.scars import parse_severity
from tests.support import GameInMemory

KING = parse_card("KS")


class Column(NamedTuple):
    values: list
    read: Callable
    edit: Callable  # as the app would
    cell: str = "{}"


def change(table, who, values):
    if isinstance(who, BestiaryEntry):
        prep.save_entry(table, who, skills.as_fields(who, values))
    else:
        sheets.edit(table, who, values, {})


def field(name, *values):
    return Column(values, lambda t, w: getattr(w, name), lambda t, w, v: change(t, w, {name: v}))


def power(part, *values):
    def edit(table, who, value):
        library.save_power(table, who, library.titled(table, who, "Hex"), {part: value})

    return Column(values, lambda t, w: getattr(library.titled(t, w, "Hex"), part), edit)


def set_arrows(table, hero, count):
    [arrows] = items.carried(table, hero)
    items.give(table, hero, "Arrow", count)
    items.take(table, arrows, arrows.count - count)


EITHER = {
    "level": field("level", 1, 2, 3),
    "strength": field("strength", 0, 1, 2),
    "attack": field("attack", 1, 2, 3),
    "reach": field("reach", "any", "close", "far"),
    "notes": field("notes", "Tall", "Tall\nand thin", "=Short"),
    "grit": Column([0, 1, 2], lambda t, w: w.modifier("grit"), field("grit").edit),
    "power 1 effect": power("effect", "Itches", "Burns", "Glows"),
    "power 1 rule": power("rule", "foe: attack", "self: heal 1", "minor, foe: attack"),
}
HERO = EITHER | {
    "player": field("player", "Sam", "Kim", "Noor"),
    "finish": field("finish", "Matte", "Shiny"),
    "gear": field("gear", "A pin", "A pin\nA key", "A key"),
    "spades": Column(
        [2, 3, 4],
        lambda t, w: t.health(w)[0].sheet // 2,
        lambda t, w, v: sheets.edit(t, w, {}, {Suit.SPADES: v * 2}),
    ),
    "status": Column(
        ["active", "retired"],
        lambda t, w: "retired" if w.retired else "active",
        lambda t, w, v: sheets.set_attendance(t, w, v.replace("active", "present")),
    ),
    "scars": Column(
        ["minor", "major", "severe"],
        lambda t, w: t.scars(w)[KING].severity.word,
        lambda t, w, v: scars.correct(t, t.scars(w)[KING], KING, parse_severity(v)),
        "KS {}",
    ),
    "things": Column([1, 2, 3], lambda t, w: items.carried(t, w)[0].count, set_arrows, "Arrow x{}"),
}


def bring(table, cells, choice):
    row = {"name": "Ada", "spades": 1, "d": 1, "c": 1, "h": 1, "power 1": "Hex"} | cells
    read = roster_file.load(spreadsheet.write([row, row.values()]))
    flow.perform(table, lambda table: roster.import_roster(table, read, choice))
    return [entry.text for entry in table.said]


def ada(table, kind):
    return (table.heroes if kind == "hero" else table.all(BestiaryEntry))[-1]


@pytest.mark.parametrize(("kind", "columns"), [("hero", HERO), ("enemy", EITHER)])
def test_an_update_takes_exactly_what_changed_in_the_file_alone(game, kind, columns):
    start = GameInMemory(game).table
    for seed in range(25):
        play(start.copy(), kind, columns, Random(seed))


def play(table, kind, columns, rng):
    def some(share):
        return {c: rng.choice(each.values) for c, each in columns.items() if rng.random() < share}

    def sheet():
        return {name: column.read(table, who) for name, column in columns.items()}

    def written(values):
        return {"kind": kind} | {c: columns[c].cell.format(v) for c, v in values.items()}

    last = some(1)
    bring(table, written(last), False)
    who = ada(table, kind)
    assert sheet() == last
    for _ in range(4):
        for name, value in some(0.4).items():
            columns[name].edit(table, who, value)
        change(table, who, {"name": rng.choice(["Ada", "Ada", "Adah"])})
        app, everything = sheet(), rng.random() < 0.25
        file = {c: v for c, v in (last | some(0.4)).items() if c == "spades" or rng.random() < 0.8}
        new = {c: v for c, v in file.items() if v != last[c]}
        taken = file if everything else {c: v for c, v in new.items() if app[c] == last[c]}
        both = [c for c in new.keys() - taken.keys() if app[c] != new[c]]
        choice = (lambda change: True) if everything else True

        news = bring(table, written(file), choice)
        assert (ada(table, kind), sheet()) == (who, app | taken)
        assert sum("both have changed" in line for line in news) == len(both)
        made = [line for line in news if "→" in line and ", name: " not in line]
        assert len(made) == sum(app[c] != value for c, value in taken.items())
        rows = [dict(vars(row)) for row in table.every_row()]
        assert bring(table, written(file), choice) == []
        assert [vars(row) for row in table.every_row()] == rows
        last |= file


ENTANGLED = {
    **dict.fromkeys(["strength", "brute", "athletics"], range(4)),
    "materials": ["Metal (Brute)", "Metal (Sway)", "Metal", "Ink"],
    "finish": ["Matte", "Shiny"],
    "attack": [1, 2, "brute"],
}


def test_cells_that_move_one_another_settle_in_one_import(game):
    table, rng = GameInMemory(game).table, Random(1)
    bring(table, {}, False)
    who = ada(table, "hero")
    for _ in range(150):
        file = {c: rng.choice(values) for c, values in ENTANGLED.items() if rng.random() < 0.7}
        change(table, who, {rng.choice(["strength", "brute", "attack"]): rng.randrange(3)})
        if rng.random() < 0.2:
            table.drop(table.all(RosterRecord)[-1])
        choice = rng.choice([True, lambda change: True])
        bring(table, file, choice)
        assert bring(table, file, choice) == []
        numbers = {c: n for c, n in file.items() if isinstance(n, int) and callable(choice)}
        assert {column: who.modifier(column) for column in numbers} == numbers
