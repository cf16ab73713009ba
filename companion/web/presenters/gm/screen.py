"""The GM screen."""

import json
from collections.abc import Container, Hashable, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from companion.adventures import sections
from companion.cards import Card
from companion.commands.dispatch import turn_mark
from companion.engine.campaign import applicants, levels, sessions
from companion.engine.journal.kinds import Kind
from companion.engine.journal.reading import MOMENT_KINDS
from companion.engine.table import Table
from companion.models import Character, Clock, ConditionKind, JournalEntry, Power
from companion.store import journal, undo
from companion.store.moments import recent
from companion.store.transactions import reading
from companion.store.undo import Undoable
from companion.text.links import unlinked
from companion.web.presenters import parts, story
from companion.web.presenters.gm import (
    acting,
    asked,
    happened,
    mover,
    now,
    results,
    rows,
    scene,
    zones,
)
from companion.web.presenters.gm.mover import Mover
from companion.web.presenters.parts import JournalLine, PoolCard, Result
from companion.web.presenters.players import reel

JOURNAL_LINES = 20


class Status(NamedTuple):
    campaign: str
    session: int | None
    scene: str
    round: int
    real_cards: bool
    quick: bool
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
    powers: tuple[acting.PowerButton, ...]
    reactions: tuple[acting.PowerButton, ...]
    proposals: tuple[now.Proposed, ...]
    mover: Mover | None
    heroes: bool
    enemies: bool
    enemies_linger: bool  # from a fight that was ended
    next_session: int  # while none is open
    won: bool
    paused: bool  # someone is Unfolding, and the GM has stopped the turns
    fight_waits: bool  # an Unfolding has the turns, and there are enemies to fight
    idle: bool
    lost_redo: str
    sheets: tuple[tuple[int, str], ...]  # the heroes whose players propose a change
    successors: tuple[str, ...]  # who wait to be accepted


class UndoButtons(NamedTuple):
    undo: Undoable | None
    redo: Undoable | None


_TEMPLATES: dict[type, str] = {
    Status: "table/status.html",
    UndoButtons: "table/undo.html",
    story.Clocks: "story/clocks.html",
    rows.CharacterRow: "table/row.html",
    rows.GroupRow: "table/group_row.html",
    Pool: "table/pool.html",
    Now: "table/now.html",
    happened.Happened: "table/happened.html",
    Result: "table/result.html",
    results.Results: "table/results.html",
    JournalLine: "table/line.html",
    results.Folded: "table/folded.html",
}


def render(table: Table, news: Sequence[str] = (), held: Container[str] = ()) -> SafeString:
    """The part of the page that follows the table. `held` has the marks of parts to leave out."""
    pk = table.campaign.pk

    def part(it: Hashable, template: str = "") -> SafeString:
        return parts.unless_held(parts.render(template or _TEMPLATES[type(it)], it, pk), held)

    with reading():
        lines = journal.latest_lines(pk, JOURNAL_LINES)
        result = _result(table)
        undoable = UndoButtons(undo.next_entry(pk), undo.next_entry(pk, redo=True))
        newest = journal.latest(pk, 1)
        now_due, moments = _now(table, *newest), _moments(table, lines, *newest)
        script_key, answers = scene.key(table), asked.of(table, lines)
    context = {
        "campaign_id": pk,
        "version": table.campaign.version,
        "turn": turn_mark(table),
        "news": unlinked(" ".join(news)),
        "words": _words(table),
        "script_key": script_key,
        "has_zones": bool(table.scene.zones),
        "stage": _stage(table, bool(script_key)),
        "status": part(_status(table)),
        "undo": part(undoable),
        "clocks": part(story.gm_clocks(table)),
        "rows": mark_safe("".join(map(part, rows.of(table)))),
        "banner": parts.render("table/banner.html", None),
        "zones": part(zones.of(table), "table/zones.html"),
        "pool": part(Pool(parts.pool(table), table.pool_limit, table.scene.target)),
        "now": part(now_due),
        "asked": part(answers, "table/asked.html") if answers else "",
        "result": part(result, "" if result else "table/result.html"),
        "acting": part(acting.of(table), "table/acting.html"),
        "journal": mark_safe("".join(map(part, results.fold(lines)))),
    }
    return render_to_string("table/table.html", context) + moments


def _moments(
    table: Table, lines: Sequence[journal.BriefEntry], newest: JournalEntry | None = None
) -> SafeString:
    """Most actions have none, and then this costs no query."""
    at = newest.at if newest else None
    any_lately = len(table.said) > JOURNAL_LINES or any(each.kind in MOMENT_KINDS for each in lines)
    entries = recent(table.campaign.pk, at, only_moments=True) if at and any_lately else []
    return reel.of(table, at, entries).html(lambda beat: False)


def _stage(table: Table, maybe_adventure: bool) -> str:
    """What has the most room, if it is not the characters, and where else the scene is found."""
    adventure = maybe_adventure and sections.open_adventure(table)
    if table.scene.round:
        return "aside" if adventure else ""
    if table.last_session and not table.session:
        return "previously"
    return "script" if adventure else ""


def _result(table: Table) -> happened.Happened | Result | results.Results | None:
    """The list of what just happened, unless that was one draw, or nothing, outside a fight."""
    pk, first = table.campaign.pk, table.scene.listed_from_id
    lines = journal.since(pk, first, happened.MOST_LINES) if first else []
    listed, drawn = happened.of(lines), [line for line in lines if line.tone]
    dramatic = any(line.kind == Kind.FOUR_CARDS for line in drawn[-1:])
    if listed.rows and not dramatic and (table.scene.round or (drawn and listed.rows[1:])):
        return listed
    draw = journal.last_draw(pk)
    draws = journal.draws_under(draw.heading_id) if draw and draw.heading_id else []
    if len(draws) > 1 and draw in draws:
        return results.Results.of(draws)
    return Result.of(draw) if draw else None


def _status(table: Table) -> Status:
    campaign, session = table.campaign, table.session.number if table.session else None
    where = session, table.scene.name, table.scene.round
    return Status(
        campaign.name, *where, campaign.real_cards, campaign.is_quick, bool(table.unfolding)
    )


def _now(table: Table, newest: JournalEntry | None = None) -> Now:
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
        None if due else mover.of(table),
        heroes=bool(table.party),
        enemies=standing,
        enemies_linger=any(each.in_play and each.target for each in enemies),
        next_session=0 if table.session else sessions.next_number(table),
        won=table.scene.fighting and bool(enemies) and not standing and not table.unfolding,
        paused=bool(table.unfolding) and not table.scene.round,
        fight_waits=standing and bool(table.unfolding) and not table.scene.fighting,
        idle=bool(table.session and newest and sessions.is_idle(table, newest.at)),
        lost_redo=newest.text if newest and newest.kind == Kind.REDO_LOST else "",
        sheets=tuple((hero.pk, hero.name) for hero in table.heroes if _proposes(hero)),
        successors=tuple(map(str, applicants.waiting_successors(table))),
    )


def _proposes(hero: Character) -> bool:
    return bool(hero.proposed or (hero.proposed_gain and levels.owed(hero)))


def _words(table: Table) -> str:
    """For the command bar's completion, by the placeholder that each list fills."""
    words = {
        "NAME": [who.name for who in table.characters if not who.retired],
        "CONDITION": [kind.name.lower() for kind in table.all(ConditionKind)],
        "POWER": list(
            dict.fromkeys([*(power.name for power in table.all(Power)), "Dash", "Shove"])
        ),
        "CLOCK": [clock.name for clock in table.all(Clock)],
        "ZONE": table.scene.zones,
    }
    return json.dumps(words)
