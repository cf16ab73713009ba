"""The GM screen's list of characters. Copies of a minion share a row."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.cards import Card
from companion.engine.fight import groups
from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character, Effect
from companion.rules.powers.effects import Mark
from companion.rules.powers.parser import parse_lasting
from companion.text.words import natural
from companion.web.presenters import parts
from companion.web.presenters.parts import Gauge, Unfolding


class Chip(NamedTuple):
    """An effect that lasts."""

    name: str
    does: str
    ending: str
    tone: str
    reminder: str  # a mark's words, which it shows in place of its name


class CharacterRow(NamedTuple):
    pk: int
    name: str
    classes: str
    target: Card | None
    gauges: tuple[Gauge, ...]
    conditions: tuple[str, ...]
    effects: tuple[Chip, ...]
    unfolding: Unfolding | None
    notes: tuple[str, ...]
    armor: int
    jokers: range
    joker_offered: bool
    in_play: bool
    has_turn: bool
    boss: tuple[int, int] | None  # total HP, now and on the sheet


class Copy(NamedTuple):
    pk: int
    name: str
    number: str
    classes: str
    hp: int
    fill: int  # in tenths
    marks: tuple[str, ...]


class GroupRow(NamedTuple):
    """It stands for the copy whose turn it is, or else for the first who is standing."""

    pk: int
    name: str
    stem: str
    classes: str
    target: Card | None
    standing: int
    copies: tuple[Copy, ...]
    has_turn: bool


def of(table: Table) -> list[CharacterRow | GroupRow]:
    asked = table.steps[0].who if table.steps else None
    shown = [who for who in table.characters if not _off_stage(who)]
    return [
        _group_row(table, copies, asked) if copies[1:] else _row(table, copies[0], asked)
        for copies in groups.in_rows(table, shown)
    ]


def chips(held: Iterable[Effect], words: Callable[[object], str] = str) -> tuple[Chip, ...]:
    """One for each power, however many things it changes. `words` are the audience's."""
    alike: dict[tuple[str, str], list[Effect]] = {}
    for effect in held:
        alike.setdefault((words(effect), words(effects.ending(effect))), []).append(effect)

    def does(each: list[Effect]) -> str:
        return ", ".join(filter(None, (words(effects.what_it_does(one)) for one in each)))

    def chip(name: str, ending: str, each: list[Effect]) -> Chip:
        marks = [one for one in each if isinstance(parse_lasting(one.line), Mark)]
        ending = ", ".join([*filter(None, map(effects.gist, each)), ending])
        return Chip(name, does(each), ending, parse_lasting(each[0].line).tone, does(marks))

    return tuple(chip(name, ending, each) for (name, ending), each in alike.items())


def _off_stage(who: Character) -> bool:
    """The Unfolded stay in sight until the scene or the next fight takes their Target Card."""
    return who.retired or (who.status == Character.UNFOLDED and not who.target)


def _classes(table: Table, who: Character, asked: Character | None) -> str:
    has_turn = table.scene.turn is who
    marks = {
        "turn": has_turn,
        "acted": table.scene.round and who.acted and not has_turn,
        "out": not who.in_play,
        "unseen": who.hidden,
        "asked": who is asked and not has_turn,
    }
    return " ".join([who.kind, who.status, *(mark for mark, on in marks.items() if on)])


def _row(table: Table, who: Character, asked: Character | None) -> CharacterRow:
    notes = {
        "ally": who.kind == Character.ALLY,
        "hidden": who.hidden,
        f"seen as {who.alias}": who.alias and not who.hidden,
        "absent": who.absent,
        who.fate: who.is_down,
        "trick used": who.trick_used and who.in_play,
    }
    return CharacterRow(
        who.pk,
        who.name,
        _classes(table, who, asked),
        who.target,
        parts.gauges(table, who),
        tuple(held.kind.name for held in table.conditions(who)),
        chips(effects.on(table, who)),
        parts.unfolding(table, who),
        tuple(note for note, on in notes.items() if on),
        who.armor,
        range(who.jokers if who.in_play else 0),
        who.joker_offered,
        who.in_play,
        table.scene.turn is who,
        _total(table, who) if who.in_play and groups.is_boss(table, who) else None,
    )


def _group_row(table: Table, copies: list[Character], asked: Character | None) -> GroupRow:
    standing = [who for who in copies if who.in_play]
    waiting = [who for who in standing if not who.acted]
    leader = next((w for w in (table.scene.turn, asked) if w in copies), None)
    leader = leader or [*waiting, *standing, *copies][0]
    return GroupRow(
        leader.pk,
        leader.name,
        leader.stem,
        _classes(table, leader, asked),
        leader.target,
        len(standing),
        tuple(_copy(table, who, asked) for who in sorted(copies, key=lambda w: natural(w.name))),
        table.scene.turn is leader,
    )


def _copy(table: Table, who: Character, asked: Character | None) -> Copy:
    now, full = _total(table, who)
    marks = [held.kind.name for held in table.conditions(who)]
    marks += [
        f"{chip.reminder or chip.name} {chip.ending}" for chip in chips(effects.on(table, who))
    ]
    number = who.name.removeprefix(who.stem).strip() or "1"
    fill = -(-10 * now // max(full, 1))
    return Copy(who.pk, who.name, number, _classes(table, who, asked), now, fill, tuple(marks))


def _total(table: Table, who: Character) -> tuple[int, int]:
    health = table.health(who)
    return sum(hp.current for hp in health), sum(hp.sheet for hp in health)
