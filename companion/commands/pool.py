"""Into and out of the pool."""

from companion.commands import reading
from companion.commands.registry import command
from companion.engine.state import conditions, pool
from companion.engine.table import Table
from companion.text.line import Line


@command("award [CARD]", "Adds a Power Card to the pool", plays=False)
def award(table: Table, line: Line) -> None:
    if not line:
        pool.award_unseen(table)
    for card in line.cards():
        pool.award(table, card)


@command("spend CARDS [joker:NAME]", "Spends Power Cards and Jokers")
def spend(table: Table, line: Line) -> None:
    pool.spend(table, reading.hand(table, line))


@command(
    "pay NAME CONDITION [CARDS] [joker:NAME]", "Pays a condition off; alone, with the best hand"
)
def pay(table: Table, line: Line) -> None:
    conditions.pay_off(table, reading.condition(table, line), reading.hand(table, line))


@command("flip CARDS", "Turns Power Cards face-down, or back up", plays=False)
def flip(table: Table, line: Line) -> None:
    for card in [line.card(), *line.cards()]:
        pool.turn_over(table, card)


@command("swap CARD CARD", "Corrects a Power Card in place", plays=False)
def swap(table: Table, line: Line) -> None:
    pool.correct(table, line.card(), line.card())
