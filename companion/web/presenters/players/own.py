"""What only a hero's own player is shown. It is a part of the filter in `players`."""

from typing import NamedTuple

from companion.engine import flow
from companion.engine.fight import options, proposals, turns
from companion.engine.journal import secrets
from companion.engine.journal.kinds import Kind
from companion.engine.journal.phrases import phrase
from companion.engine.state import unfolding
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.scars import UNFOLDING_TURNS
from companion.web.presenters.gm import now
from companion.web.presenters.players import phone_moves, prompts, seen, sheet
from companion.web.presenters.players.seen import Seen
from companion.web.presenters.players.sheet import OwnSheet


class Own(NamedTuple):
    seen: Seen
    sheet: OwnSheet
    has_turn: bool
    may_act: bool
    may_move: bool
    due: now.Due | None
    hit: int | None  # the step of one that waits for their reaction
    unfolding: tuple[str, ...]  # how things stand, on their turn
    moves: phone_moves.Moves
    proposal: str  # the move that waits for the GM
    news: tuple[str, ...]


def by_hero(table: Table, turn: Character | None, lately: list[JournalEntry]) -> dict[int, Own]:
    """`turn` is whose turn players believe it to be, and `lately` is their newest journal lines."""
    believed = turns.as_players_see(table)
    return {
        hero.pk: _of(table, believed, hero, turn, lately)
        for hero in table.heroes
        if not hero.retired
    }


def _of(
    table: Table,
    believed: Table,
    hero: Character,
    turn: Character | None,
    lately: list[JournalEntry],
) -> Own:
    twin = believed.get(Character, hero.pk)
    return Own(
        seen.of(table, hero, turn),
        sheet.of(table, hero),
        hero is turn,
        table.campaign.phones_act,
        proposals.phones_may_move(table),
        _due(table, hero),
        next((s.step.pk for s in flow.waiting(table)[:1] if hero in prompts.reactors(s)), None),
        _unfolding(believed, twin) if hero is turn and hero.is_unfolding else (),
        phone_moves.of(believed, twin),
        _proposal(table, hero),
        _news(hero, lately),
    )


def _due(table: Table, hero: Character) -> now.Due | None:
    step = flow.due_from(table, hero)
    if not step or not (prompt := prompts.public(step)):
        return None
    skip = step.skip_label if step.player_may_skip else ""
    return now.Due(step.step.pk, step.name, "", prompt, skip, False, (), 1, ())


def _unfolding(table: Table, hero: Character) -> tuple[str, ...]:
    payments = options.of(table, hero, "pay", by_player=True)
    values = {
        "laid": hero.unfolding_turn,
        "left": UNFOLDING_TURNS - hero.unfolding_turn,
        "payable": [each.move.subject for each in payments if not each.obstacle],
        "helpers": unfolding.helpers(table, hero),
    }
    state = (
        "You are Unfolding: {laid} of 4 cards {laid:is/are} down, and you have {left} "
        "{left:turn/turns} left. On the last, only four different suits can save you."
    )
    may = "You cannot act or move.[ You can still pay off {payable}.]"
    rescue = (
        "[When your turn ends, {helpers} {helpers:draws/draw} Medicine to stabilize you."
        "|Nobody is left to draw Medicine for you.]"
    )
    if not hero.unfolding_turn:
        rescue = "Medicine Draws begin once the first card is down."
    return tuple(secrets.for_players(phrase(text, **values)) for text in (state, may, rescue))


def _proposal(table: Table, hero: Character) -> str:
    waiting = proposals.of(table, hero)
    return secrets.for_players(proposals.described(table, waiting)) if waiting else ""


def _news(hero: Character, lately: list[JournalEntry]) -> tuple[str, ...]:
    """What became of their move, until the journal next mentions them, and of their numbers."""
    theirs = [entry for entry in lately if entry.hero_id == hero.pk]
    move = [each for each in theirs[:1] if each.kind in (Kind.DECLINED, Kind.LAPSED, Kind.REPLACED)]
    numbers = [each for each in theirs if each.kind == Kind.SHEET_DECISION]
    return tuple(each.public for each in move + numbers[:1])
