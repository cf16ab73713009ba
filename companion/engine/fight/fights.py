"""Fights and scenes, begun and ended."""

from collections.abc import Mapping

from companion import limits
from companion.cards import Card
from companion.engine.campaign import adventures, bound_cards, clocks
from companion.engine.fight import economy, enemies, target_cards, turns
from companion.engine.journal.kinds import Kind
from companion.engine.powers import effects
from companion.engine.state import deck, pool
from companion.engine.state.deck import Holder
from companion.engine.state.validation import require_in_play, require_length
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Heading
from companion.text.words import listed


def start(table: Table, given: Mapping[Character, Card]) -> None:
    if table.scene.fighting:
        raise Refused("A fight is already on. End it first.")
    if not table.party:
        raise Refused("A fight needs at least one hero present.")
    table.scene.fighting = True
    table.say(Kind.FIGHT_START, "A fight begins.")
    economy.new_fight(table)
    _return_heroes_cards(table)
    for who in given:
        require_in_play(who)
        deck.release_target(table, who)
    # Real cards come out of the Table Deck first, so that none is dealt to someone else.
    for who in sorted(table.order, key=lambda each: not each.is_hero and each not in given):
        if who in given:
            target_cards.draw(table, who, given[who])
        elif not who.target:
            target_cards.provide(table, who)
    turns.start_turns(table)


def end(table: Table, force: bool = False) -> None:
    if not table.scene.round:
        raise Refused("No fight is on.")
    forced = _require_nobody_unfolding(table, force, "fight")
    kind = Kind.FIGHT_END if table.scene.fighting else Kind.TURNS_END
    what = "The fight ends" if table.scene.fighting else "The turns end"
    text = what + " after {rounds} {rounds:round/rounds}."
    table.say(kind, text, rounds=table.scene.round, won=_looks_won(table), override=forced)
    turns.stop_turns(table)
    for hero in table.heroes:
        hero.joker_offered = False
    for who in table.others:
        if who.status == Character.DEFEATED:
            enemies.clear(table, who)


def name_scene(table: Table, name: str) -> None:
    if not name:
        raise Refused("Say what this scene is called.")
    table.scene.name = _fitting(name)
    table.say(Kind.SCENE_NAME, "This scene is called {scene}.", scene=name)


def change_scene(
    table: Table, name: str, force: bool = False, heading: Heading | None = None
) -> None:
    forced = _require_nobody_unfolding(table, force, "scene")
    if table.scene.round:
        end(table, force)
    clocks.end_scene(table)
    table.scene.name = _fitting(name)
    table.label = f"New scene: {name}" if name else "A new scene"
    table.say(Kind.NEW_SCENE, "[New scene: {scene}|A new scene].", scene=name, override=forced)
    adventures.follow(table, heading)
    bound_cards.new_scene(table)
    holders: list[Holder] = [*table.others, table.scene]
    for holder in holders:
        if card := holder.target:
            holder.target = None
            pool.gain(table, card, "{card}, a Target Card still in play, joins the pool.")
    for who in table.others:
        enemies.clear(table, who)
    _return_heroes_cards(table)
    for hero in table.heroes:
        hero.trick_used, hero.zone = False, 0
    table.scene.zones, table.scene.encounters_zones = [], False
    effects.scene_ends(table)
    economy.new_fight(table)
    economy.restore_uses(table, "scene")
    economy.restore_uses(table, "recharge")


def _looks_won(table: Table) -> bool:
    """To the players, who do not know of any who are hidden."""
    seen = [who for who in table.others if who.is_enemy and not who.hidden]
    standing = any(not hero.is_unfolding for hero in table.party)
    return standing and bool(seen) and not any(who.in_play for who in seen)


def _fitting(name: str) -> str:
    require_length(name, limits.LINE, "A scene’s name")
    return name


def _return_heroes_cards(table: Table) -> None:
    """An Unfolding hero keeps theirs, since the scar is deepening on it."""
    for hero in table.heroes:
        if not hero.is_unfolding:
            hero.target = None


def _require_nobody_unfolding(table: Table, force: bool, what: str) -> bool:
    """Returns whether that had to be overridden."""
    if table.unfolding and not force:
        raise Refused(
            f"The {what} cannot end while {listed(table.unfolding)} is Unfolding. "
            f"To override that: {'fight end force' if what == 'fight' else 'scene NAME, force'}"
        )
    return bool(table.unfolding)
