"""The GM screen's strip of zones."""

from typing import NamedTuple

from companion.engine.fight import groups, options
from companion.engine.journal.phrases import crowd
from companion.engine.table import Table
from companion.models import Character


class Token(NamedTuple):
    label: str
    classes: str
    pks: str
    line: str  # that moves it, once a zone's name is added


class Zone(NamedTuple):
    name: str
    tokens: tuple[Token, ...]
    open: bool  # to whoever has the turn


def of(table: Table) -> tuple[Zone, ...]:
    turn = table.scene.turn if table.scene.fighting else None
    present = [who for who in table.characters if who.in_play] if table.scene.zones else []
    ways = options.of(table, turn, "go") if turn else []
    within_reach = [way.move.zone for way in ways if not way.obstacle]
    return tuple(
        Zone(
            name,
            tuple(
                _token(copies, turn)
                for copies in groups.in_rows(table, [who for who in present if who.zone == number])
            ),
            number in within_reach,
        )
        for number, name in enumerate(table.scene.zones)
    )


def _token(copies: list[Character], turn: Character | None) -> Token:
    """On their own turn they go, by the rules. At any other time the GM places them."""
    first, names = copies[0], ",".join(f"@{who.pk}" for who in copies)
    marks = {"turn": turn in copies, "unseen": first.hidden, "unfolding": first.is_unfolding}
    return Token(
        crowd(copies),
        " ".join([first.kind, *(mark for mark, on in marks.items() if on)]),
        " ".join(str(who.pk) for who in copies),
        f"{'go' if turn in copies else 'place'} {names}",
    )
