"""Making up a person, a place, a reward or a complication, and keeping it."""

from companion.adventures import people, rolling, writing
from companion.cards import Card
from companion.commands import reading
from companion.engine.campaign import asking, items
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure
from companion.rules import draws
from companion.text.line import Line

_TABLES = {
    "person": ("Names", "Looks", "Wants"),
    "place": ("Places",),
    "reward": ("Rewards",),
    "complication": ("Complications",),
}
_TRIES = 20  # for a name that no note has


def deal(table: Table, line: Line) -> None:
    """The command. A note called Deal me takes the place of our tables, heading by heading."""
    kind = line.word("").lower()
    found, real = [_table(table, name) for name in _TABLES[kind]], line.cards()
    if real:
        draws.check_drawn(real, len(found), None)
    for _ in range(_TRIES):
        rolled, (title, *rest) = _rolled(table, found, real)
        if real or not writing.titled(table.campaign.pk, title):
            break
    # What a person wants is for the players to find out.
    shown = " ".join([f"{title}.", *(rest[:1] if kind == "person" else rest)])
    facts = {"title": title, "text": "\n\n".join(rest), "kind": kind, "shown": shown}
    rolled.tell(f"A {kind}", " ".join([f"{title}.", *rest]), **facts)


def keep(table: Table, line: Line) -> None:
    """The command."""
    dealt = asking.latest_to_keep(table)
    title, text, kind = (asking.fact(dealt, name) for name in ("title", "text", "kind"))
    if not title:
        raise Refused("There is nothing to keep. First deal a person, a place or a reward.")
    if line:
        items.give(table, reading.one(table, line), title)
    else:
        people.meet(table, title, text, "First met" if kind == "person" else "First came up")


def copy_ours(table: Table) -> Adventure:
    """An action, so that the GM can change them."""
    pk = writing.titled(table.campaign.pk, rolling.OURS)
    return table.get(Adventure, pk) if pk else writing.start(table, rolling.ours().text)


def _table(table: Table, heading: str) -> rolling.Found:
    pk = writing.titled(table.campaign.pk, rolling.OURS)
    own = rolling.under(table.get(Adventure, pk), heading) if pk else None
    found = own or rolling.under(rolling.ours(), heading)
    assert found
    return found


def _rolled(
    table: Table, found: list[rolling.Found], real: tuple[Card, ...]
) -> tuple[rolling.Roll, list[str]]:
    rolled, given = rolling.Roll(table), [card.code for card in real] or [""] * len(found)
    cells = [cell for pair in zip(found, given, strict=True) for cell in rolled.cells(*pair)]
    title, *rest = cells or ["Nothing"]
    return rolled, [title.rstrip("."), *rest]
