"""Characters as players see them. The filter in `players` hands over only those in sight."""

from fractions import Fraction
from typing import NamedTuple

from companion.cards import Card
from companion.engine.fight import groups
from companion.engine.journal import secrets
from companion.engine.journal.phrases import by_stem
from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Campaign, Character
from companion.text.words import natural
from companion.web.presenters import parts
from companion.web.presenters.gm.rows import Chip, chips
from companion.web.presenters.parts import Gauge, Unfolding
from companion.web.templatetags.adventures import portrait_address


class Seen(NamedTuple):
    """A character. There is no id, since gaps in the ids would count the hidden."""

    name: str
    stem: str
    classes: str
    target: Card | None
    gauges: tuple[Gauge, ...]
    state: str
    conditions: tuple[str, ...]
    unfolding: Unfolding | None
    jokers: range
    joker_offered: bool
    effects: tuple[Chip, ...] = ()
    portrait: str = ""
    copies: tuple["Seen", ...] = ()  # of a crowd, for which this one stands

    @property
    def number(self) -> str:
        return self.name.removeprefix(self.stem).strip() or "1"

    @property
    def hp(self) -> int:
        return sum(gauge.hp.current for gauge in self.gauges)


class SeenZone(NamedTuple):
    name: str
    tokens: tuple[tuple[str, str], ...]  # a label, and its classes


def rows(table: Table, characters: list[Character], turn: Character | None) -> tuple[Seen, ...]:
    rows = []
    for crowd in _crowds(characters):
        leader = turn if turn in crowd else next((w for w in crowd if w.in_play), crowd[0])
        row = of(table, leader, turn)
        if crowd[1:]:
            copies = sorted((of(table, who, turn) for who in crowd), key=lambda s: natural(s.name))
            row = row._replace(name=_called(crowd), copies=tuple(copies), conditions=())
            row = row._replace(effects=_crowd_chips(copies))
        rows.append(row)
    return tuple(rows)


def zones(table: Table, standing: list[Character], turn: Character | None) -> tuple[SeenZone, ...]:
    def tokens(zone: int) -> tuple[tuple[str, str], ...]:
        crowds = _crowds([who for who in standing if who.zone == zone])
        return tuple((_called(each), each[0].kind + " turn" * (turn in each)) for each in crowds)

    return tuple(SeenZone(name, tokens(zone)) for zone, name in enumerate(table.scene.zones))


def of(table: Table, who: Character, turn: Character | None) -> Seen:
    knows = table.campaign.enemy_hp if who.is_enemy else Campaign.EnemyHP.EXACT
    state = _roughly(table, who) if knows == Campaign.EnemyHP.ROUGH else ""
    down = who.is_down
    return Seen(
        who.public_name,
        who.stem,
        f"{who.kind} {who.status}" + " turn" * (who is turn) + " out" * down,
        who.target,
        parts.gauges(table, who) if knows == Campaign.EnemyHP.EXACT and not down else (),
        who.fate if down else state,
        tuple(held.kind.name for held in table.conditions(who)),
        parts.unfolding(table, who),
        range(0 if down else who.jokers),
        who.joker_offered and not down,
        _chips(table, who),
        portrait_address(who),
    )


def in_sight(table: Table, pk: int | None) -> Character | None:
    return next((who for who in table.all(Character) if who.pk == pk and not who.hidden), None)


def _crowds(characters: list[Character]) -> list[list[Character]]:
    """The GM screen groups only small copies, which here would give their HP away."""
    return groups.in_crowds(characters, by_stem(characters).values())


def _called(crowd: list[Character]) -> str:
    first = crowd[0]
    return f"{first.stem} ×{sum(who.in_play for who in crowd)}" if crowd[1:] else first.public_name


def _roughly(table: Table, who: Character) -> str:
    health = table.health(who)
    left = Fraction(sum(hp.current for hp in health), sum(hp.sheet for hp in health) or 1)
    if left == 1:
        return "unhurt"
    return "hurt" if left > Fraction(1, 2) else "badly hurt"


def _chips(table: Table, who: Character) -> tuple[Chip, ...]:
    return chips(filter(secrets.known, effects.on(table, who)), secrets.for_players)


def _crowd_chips(copies: list[Seen]) -> tuple[Chip, ...]:
    """Each effect once, with the numbers of those who have it."""
    holders: dict[Chip, list[str]] = {}
    for copy in copies:
        for chip in copy.effects:
            holders.setdefault(chip, []).append(copy.number)
    return tuple(
        chip._replace(name=f"{', '.join(numbers)}: {chip.name}")
        for chip, numbers in holders.items()
    )
