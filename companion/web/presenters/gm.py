"""The GM screen."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from companion.cards import Card
from companion.commands.dispatch import turn_mark
from companion.engine import sessions
from companion.engine.table import Table
from companion.models import Character, ConditionKind, Power
from companion.store import journal, undo
from companion.store.transactions import reading
from companion.store.undo import Undoable
from companion.web.presenters import now, parts
from companion.web.presenters.parts import Gauge, JournalLine, PoolCard, Result, Unfolding

JOURNAL_LINES = 20


class CharacterRow(NamedTuple):
    pk: int
    name: str
    classes: str
    target: Card | None
    gauges: tuple[Gauge, ...]
    conditions: tuple[str, ...]
    unfolding: Unfolding | None
    notes: tuple[str, ...]
    armor: int
    jokers: range
    joker_offered: bool
    in_play: bool
    has_turn: bool


class Status(NamedTuple):
    campaign: str
    session: int | None
    scene: str
    round: int
    real_cards: bool
    any_unfolding: bool


class Pool(NamedTuple):
    cards: tuple[PoolCard, ...]
    limit: int
    scene_target: Card | None

    @property
    def free(self) -> range:
        return range(self.limit - len(self.cards))


class Now(NamedTuple):
    real_cards: bool
    due: now.Due | None
    turn: str
    turn_unfolds: bool
    reminders: tuple[now.Reminder, ...]
    powers: tuple[now.Usable, ...]
    heroes: bool
    enemies: bool
    won: bool
    paused: bool  # someone is Unfolding, and the GM has stopped the turns
    fight_waits: bool  # an Unfolding has the turns, and there are enemies to fight
    idle: bool
    lost_redo: str


class UndoButtons(NamedTuple):
    undo: Undoable | None
    redo: Undoable | None


def render(table: Table, news: Sequence[str] = ()) -> SafeString:
    """The part of the page that follows the table."""
    pk = table.campaign.pk
    with reading():
        lines = [JournalLine(*each) for each in journal.latest_lines(pk, JOURNAL_LINES)]
        newest = journal.latest(pk, 1)
        draw = journal.last_draw(pk)
        undoable = UndoButtons(undo.next_entry(pk), undo.next_entry(pk, redo=True))
    idle = bool(table.session and newest and sessions.is_idle(table, newest[0].at))
    lost_redo = next((each.text for each in newest if each.text.startswith(undo.REDO_LOST)), "")
    asked = table.steps[0].who if table.steps else None
    rows = [
        _row(table, who, who is asked) for who in table.characters if not _off_stage(table, who)
    ]
    pool = Pool(parts.pool(table), table.pool_limit, table.scene.target)
    context = {
        "campaign_id": pk,
        "version": table.campaign.version,
        "turn": turn_mark(table),
        "news": " ".join(news),
        "words": _words(table),
        "status": parts.render("table/status.html", _status(table), pk),
        "undo": parts.render("table/undo.html", undoable),
        "rows": mark_safe("".join(parts.render("table/row.html", row, pk) for row in rows)),
        "pool": parts.render("table/pool.html", pool, pk),
        "now": parts.render("table/now.html", _now(table, idle, lost_redo), pk),
        "result": parts.render("table/result.html", Result.of(draw) if draw else None),
        "journal": mark_safe("".join(parts.render("table/line.html", line) for line in lines)),
    }
    return render_to_string("table/table.html", context)


def _off_stage(table: Table, who: Character) -> bool:
    """The Unfolded stay in sight until the scene or the next fight takes their Target Card."""
    return who.retired or (who.status == Character.UNFOLDED and not who.target)


def _row(table: Table, who: Character, asked: bool) -> CharacterRow:
    has_turn = table.scene.turn is who
    marks = {
        "turn": has_turn,
        "acted": table.scene.round and who.acted and not has_turn,
        "out": not who.in_play,
        "unseen": who.hidden,
        "asked": asked and not has_turn,
    }
    notes = {
        "ally": who.kind == Character.ALLY,
        "hidden": who.hidden,
        f"seen as {who.alias}": who.alias and not who.hidden,
        "absent": who.absent,
        who.status: who.is_down,
        "trick used": who.trick_used and who.in_play,
    }
    return CharacterRow(
        who.pk,
        who.name,
        " ".join([who.kind, who.status, *(mark for mark, on in marks.items() if on)]),
        who.target,
        parts.gauges(table, who),
        tuple(held.kind.name for held in table.conditions(who)),
        parts.unfolding(table, who),
        tuple(note for note, on in notes.items() if on),
        who.armor,
        range(who.jokers if who.in_play else 0),
        who.joker_offered,
        who.in_play,
        has_turn,
    )


def _status(table: Table) -> Status:
    campaign, scene = table.campaign, table.scene
    session = table.session.number if table.session else None
    return Status(
        campaign.name, session, scene.name, scene.round, campaign.real_cards, bool(table.unfolding)
    )


def _now(table: Table, idle: bool, lost_redo: str) -> Now:
    turn, due = table.scene.turn, now.due(table)
    enemies = [each for each in table.others if each.is_enemy]
    standing = any(each.in_play for each in enemies)
    return Now(
        table.campaign.real_cards,
        due,
        turn.name if turn else "",
        bool(turn and turn.is_unfolding),
        () if due else now.reminders(table),
        () if due else now.affordable(table),
        heroes=bool(table.party),
        enemies=standing,
        won=table.scene.fighting and bool(enemies) and not standing and not table.unfolding,
        paused=bool(table.unfolding) and not table.scene.round,
        fight_waits=standing and bool(table.unfolding) and not table.scene.fighting,
        idle=idle,
        lost_redo=lost_redo,
    )


def _words(table: Table) -> str:
    """For the command bar's completion, by the placeholder that each list fills."""
    words = {
        "NAME": [who.name for who in table.characters if not who.retired],
        "CONDITION": [kind.name.lower() for kind in table.all(ConditionKind)],
        "POWER": [power.name for power in table.all(Power)],
    }
    return json.dumps(words)
