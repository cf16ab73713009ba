"""The table that every fight of a forecast starts from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

from django.db import models

from companion import commands
from companion.engine import flow
from companion.engine.fight import enemies, turns, zones
from companion.engine.journal.phrases import crowd
from companion.engine.state import deck, health
from companion.engine.state.blueprints import copies
from companion.engine.state.rows import LIVE, Ids, Model
from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast.lineups import Lineup
from companion.models import (
    BestiaryEntry,
    Campaign,
    Condition,
    Power,
    Proposal,
    SavedPower,
    Use,
    UseTarget,
)
from companion.rules.powers.effects import Add, Become
from companion.rules.powers.parser import parse_rule
from companion.text.words import listed

SMART, PLAIN = TACTICS = ("smart", "plain")


@dataclass(frozen=True)
class Setup:
    """It needs no database, and can be pickled for another process."""

    rows: list[models.Model]
    shelf: Sequence[models.Model]  # the bestiary and its powers, which a fight only reads
    highest: Mapping[str, int]
    now: datetime
    tactics: str
    heroes: tuple[str, ...]
    assumed: tuple[str, ...]

    def table(self, rng: Random) -> Table:
        ids = Ids(lambda: self.highest)
        return Table(copies(self.rows), ids, lambda: self.now, rng, self._records)

    def _records(
        self, model: type[Model], where: Mapping[str, Any], newest: bool = False
    ) -> Iterable[Model]:
        alike = (row for row in self.shelf if isinstance(row, model))
        return [row for row in alike if where.items() <= row.__dict__.items()]


def prepare(
    table: Table,
    against: Lineup | Sequence[str] | None = None,
    tactics: str = SMART,
    rested: bool = False,
) -> Setup:
    """Against a line-up, whoever some typed commands add, or else the enemies on the table."""
    table = Table(table.copied_rows(), table.ids.copy(), table.clock, Random(0), table.records)
    # Tactics answer the steps themselves, and so get their chance to react.
    table.campaign.real_cards, table.campaign.pace, table.scene.auto = False, Campaign.Pace.STEP, ""
    if isinstance(against, Lineup):
        _clear(table)
        _line_up(table, against)
    elif against is not None:
        _clear(table)
        _play_block(table, against)
    if table.party and not any(who.is_enemy and who.in_play for who in table.others):
        raise Refused("There is nobody to fight. Add enemies, or name a saved encounter.")
    if rested:
        _rest(table)
    assumed = tuple(_assumptions(table, tactics, rested))
    _simplify(table, tactics)
    return _setup(table, tactics, assumed, with_shelf=_summons(table))


def party(table: Table, tactics: str = SMART, rested: bool = False) -> Setup:
    """With nobody to fight yet, but a bestiary from which line-ups can be prepared."""
    table = Table(table.copied_rows(), table.ids.copy(), table.clock, Random(0), table.records)
    _clear(table)
    if rested:
        _rest(table)
    return _setup(table, tactics, (), with_shelf=True)


def _setup(table: Table, tactics: str, assumed: tuple[str, ...], with_shelf: bool) -> Setup:
    if not table.party:
        raise Refused("A forecast needs at least one hero present.")
    kept: tuple[type[models.Model], ...] = (Campaign, *LIVE, Use, UseTarget)
    shelf = [*table.fetch(BestiaryEntry), *table.fetch(SavedPower)] if with_shelf else []
    for model in (Use, UseTarget):
        table.fetch(model)
    rows = [row for model in kept for row in table.all(model)]
    heroes = tuple(hero.name for hero in sorted(table.party, key=lambda hero: hero.pk))
    return Setup(rows, shelf, table.ids.highest(), table.clock(), tactics, heroes, assumed)


def _clear(table: Table) -> None:
    """The party and its allies, with no fight on and nobody to fight."""
    turns.stop_turns(table)
    for step in table.steps:
        table.drop(step)
    for who in table.others:
        if who.is_enemy or not who.in_play:
            enemies.clear(table, who)


def _line_up(table: Table, lineup: Lineup) -> None:
    zones.lay(table, lineup.zones, lineup.party_zone)
    for squad in lineup.squads:
        if squad.copies:
            enemies.add(table, squad.sheet(table), squad.copies, zone=squad.zone)


def _play_block(table: Table, lines: Sequence[str]) -> None:
    """A fight that the block starts is taken back, so that each one deals its own cards."""
    lines = [line for line in map(str.strip, lines) if line]
    if lines and lines[-1].lower() == "fight":  # or what fires as it starts would do so twice
        lines.pop()
    for line in lines:
        try:
            action: Callable[[Table], None] | None = commands.read(line).action
            if action:
                flow.perform(table, action)
        except Refused as refusal:
            raise Refused(f"“{line}” cannot be played: {refusal}") from None
    if table.scene.fighting:
        turns.stop_turns(table)
        for who in table.others:
            deck.release_target(table, who)


def _rest(table: Table) -> None:
    health.rest(table)
    for held in table.all(Condition):
        if held.character.is_hero:
            table.drop(held)


def _simplify(table: Table, tactics: str) -> None:
    for who in table.others:
        who.hidden = False
    for proposal in table.all(Proposal):
        table.drop(proposal)
    if tactics == PLAIN:
        zones.lay(table, [])
        for power in table.all(Power):
            table.drop(power)


def _summons(table: Table) -> bool:
    rules = [power.rule for power in table.all(Power)] + [use.rule for use in table.fetch(Use)]
    return any(parse_rule(rule).names((Add, Become)) for rule in rules if rule)


def _assumptions(table: Table, tactics: str, rested: bool) -> Iterable[str]:
    present = [who for who in table.characters if who.in_play]
    side = listed(who for who in present if not who.is_enemy)
    yield f"{side}, {'rested and free of conditions' if rested else 'as they are now'}."
    if table.scene.fighting:
        yield f"The fight goes on from this moment of round {table.scene.round}."
    if tactics == PLAIN:
        yield "Plain tactics: one attack a turn on any foe, with no powers, payments or zones."
    else:
        yield "Both sides pick targets, move, and use powers and reactions."
        by_hand = [p for p in table.all(Power) if not p.rule and p.owner in present]
        if by_hand:
            names = listed(dict.fromkeys(f"{p.owner}’s {p.name}" for p in by_hand))
            yield f"Left out, having no rule: {names}."
    timid = [who for who in present if who.morale != "never" and not who.is_hero]
    yield f"Morale can make {crowd(timid)} flee." if timid else "Nobody flees."
    if house := [name for name in ("spill", "criticals") if getattr(table.campaign, name)]:
        yield f"House rules: {listed(house)}."
    if any(who.hidden for who in present):
        yield "Those who are hidden fight in the open."
