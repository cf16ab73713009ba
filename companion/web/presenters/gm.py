"""The GM screen."""

import json
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from companion.cards import Card
from companion.commands.dispatch import turn_mark
from companion.engine import groups, sessions
from companion.engine.table import Table
from companion.models import ConditionKind, JournalEntry, Power
from companion.store import journal, undo
from companion.store.transactions import reading
from companion.store.undo import Undoable
from companion.web.presenters import acting, now, parts, results, rows, zones
from companion.web.presenters.parts import JournalLine, PoolCard, Result

JOURNAL_LINES = 20
_TEMPLATES: dict[type, str] = {
    rows.CharacterRow: "table/row.html",
    rows.GroupRow: "table/group_row.html",
    JournalLine: "table/line.html",
    results.Folded: "table/folded.html",
}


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


class Mover(NamedTuple):
    """Whoever has the turn in a fight, and can act."""

    pk: int
    guided: bool  # Enter goes to their moves, and does not end the turn
    group: str  # what the copies who could attack with them are called


class Now(NamedTuple):
    real_cards: bool
    due: now.Due | None
    turn: str
    turn_unfolds: bool
    reminders: tuple[now.Reminder, ...]
    powers: tuple[acting.Option, ...]
    reactions: tuple[acting.Option, ...]
    proposals: tuple[now.Proposed, ...]
    mover: Mover | None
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
        lines = results.fold(journal.latest_lines(pk, JOURNAL_LINES))
        newest = journal.latest(pk, 1)
        result = _result(journal.last_draw(pk))
        undoable = UndoButtons(undo.next_entry(pk), undo.next_entry(pk, redo=True))
    idle = bool(table.session and newest and sessions.is_idle(table, newest[0].at))
    lost_redo = next((each.text for each in newest if each.text.startswith(undo.REDO_LOST)), "")
    pool = Pool(parts.pool(table), table.pool_limit, table.scene.target)
    context = {
        "campaign_id": pk,
        "version": table.campaign.version,
        "turn": turn_mark(table),
        "news": " ".join(news),
        "words": _words(table),
        "status": parts.render("table/status.html", _status(table), pk),
        "undo": parts.render("table/undo.html", undoable),
        "rows": _each(rows.of(table), pk),
        "zones": parts.render("table/zones.html", zones.of(table)),
        "acting": parts.render("table/acting.html", acting.of(table), pk),
        "pool": parts.render("table/pool.html", pool, pk),
        "now": parts.render("table/now.html", _now(table, idle, lost_redo), pk),
        "result": result,
        "journal": _each(lines),
    }
    return render_to_string("table/table.html", context)


def _result(draw: JournalEntry | None) -> SafeString:
    draws = journal.draws_under(draw.heading_id) if draw and draw.heading_id else []
    if len(draws) > 1 and draw in draws:
        return parts.render("table/results.html", results.Results.of(draws))
    return parts.render("table/result.html", Result.of(draw) if draw else None)


def _each(items: Iterable[Hashable], campaign_id: int | None = None) -> SafeString:
    return mark_safe("".join(parts.render(_TEMPLATES[type(it)], it, campaign_id) for it in items))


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
        () if due or table.scene.fighting else acting.between_fights(table),
        acting.reactions(table),
        now.proposed(table),
        None if due else _mover(table),
        heroes=bool(table.party),
        enemies=standing,
        won=table.scene.fighting and bool(enemies) and not standing and not table.unfolding,
        paused=bool(table.unfolding) and not table.scene.round,
        fight_waits=standing and bool(table.unfolding) and not table.scene.fighting,
        idle=idle,
        lost_redo=lost_redo,
    )


def _mover(table: Table) -> Mover | None:
    who, scene = table.scene.turn, table.scene
    if who is None or who.is_unfolding or not scene.fighting:
        return None
    only_prepared = who.moved or who.minor_spent or not scene.action_taken
    guided = table.campaign.guided_turns and bool(only_prepared) and not who.major_spent
    copies = [] if who.major_spent else acting.attackers(table, who)
    return Mover(who.pk, guided, f"{groups.stem(who.name)} ×{len(copies)}" if copies[1:] else "")


def _words(table: Table) -> str:
    """For the command bar's completion, by the placeholder that each list fills."""
    words = {
        "NAME": [who.name for who in table.characters if not who.retired],
        "CONDITION": [kind.name.lower() for kind in table.all(ConditionKind)],
        "POWER": list(
            dict.fromkeys([*(power.name for power in table.all(Power)), "Dash", "Shove"])
        ),
        "ZONE": table.scene.zones,
    }
    return json.dumps(words)
