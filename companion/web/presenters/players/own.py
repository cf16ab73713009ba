"""What only a hero's own player is shown. It is a part of the filter in `players`."""

from typing import NamedTuple

from companion.cards import Card
from companion.engine import flow
from companion.engine.fight import moves, proposals, turns
from companion.engine.journal import secrets
from companion.engine.journal.kinds import Kind
from companion.engine.powers import abilities
from companion.engine.table import Table
from companion.models import Character, JournalEntry
from companion.rules.sheets import DRAWN
from companion.web.presenters import story
from companion.web.presenters.gm import acting, now
from companion.web.presenters.players import phone_moves, prompts, seen
from companion.web.presenters.players.seen import Seen


class OwnScar(NamedTuple):
    card: Card
    severity: str
    effect: str
    story: str


class Own(NamedTuple):
    seen: Seen
    about: str
    has_turn: bool
    may_act: bool
    due: now.Due | None
    armor: int
    numbers: tuple[tuple[str, int], ...]
    texts: tuple[tuple[str, str], ...]
    powers: tuple[tuple[str, str, str], ...]
    scars: tuple[OwnScar, ...]
    things: tuple[story.Thing, ...]
    moves: phone_moves.Moves
    proposal: str  # the move that waits for the GM
    turned_down: str


def by_hero(table: Table, turn: Character | None, lately: list[JournalEntry]) -> dict[int, Own]:
    """`turn` is whose turn players believe it to be, and `lately` is their newest journal lines."""
    believed = turns.as_players_see(table)
    offered = {hero.pk: phone_moves.of(believed, hero) for hero in believed.heroes}
    return {hero.pk: _of(table, hero, turn, lately, offered[hero.pk]) for hero in table.heroes}


def _of(
    table: Table,
    hero: Character,
    turn: Character | None,
    lately: list[JournalEntry],
    offered: phone_moves.Moves,
) -> Own:
    about = [f"Level {hero.level} {hero.role}".strip(), hero.pronouns, hero.materials, hero.finish]
    texts = {"Knack": hero.knack, "Weapon": hero.weapon, "Gear": hero.gear, "Notes": hero.notes}
    return Own(
        seen.of(table, hero, turn),
        " · ".join(filter(None, about)),
        hero is turn,
        table.campaign.phones_act,
        _due(table, hero),
        hero.armor,
        tuple((name.title(), hero.modifier(name)) for name in DRAWN),
        tuple((label, text) for label, text in texts.items() if text),
        tuple((a.name, acting.terms(hero, a), acting.does(a)) for a in abilities.own(table, hero)),
        tuple(
            OwnScar(scar.card, str(scar.severity), scar.severity.effect, scar.story)
            for scar in table.scars(hero).values()
        ),
        story.things(table, hero),
        offered,
        _proposal(table, hero),
        _turned_down(hero, lately),
    )


def _due(table: Table, hero: Character) -> now.Due | None:
    step = flow.due_from(table, hero)
    if not step or not (prompt := prompts.public(step)):
        return None
    skip = step.skip_label if step.player_may_skip else ""
    return now.Due(step.step.pk, step.name, "", prompt, skip, False, (), 1, ())


def _proposal(table: Table, hero: Character) -> str:
    if not (waiting := proposals.of(table, hero)):
        return ""
    return secrets.for_players(moves.described(table, proposals.move_of(table, waiting)))


def _turned_down(hero: Character, lately: list[JournalEntry]) -> str:
    """The news that their move was declined or lapsed, until the journal next mentions them."""
    newest = next((entry for entry in lately if entry.hero_id == hero.pk), None)
    return newest.public if newest and newest.kind in (Kind.DECLINED, Kind.LAPSED) else ""
