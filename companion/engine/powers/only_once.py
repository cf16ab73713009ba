"""Carrying out the effects that happen once, whoever the targets are."""

from typing import assert_never

from companion import limits
from companion.engine.campaign import clocks
from companion.engine.fight import enemies
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.state import deck, pool
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character, Clock, PowerCard
from companion.rules.powers import effects as kinds
from companion.text.words import loose


def obstacle(table: Table, user: Character, effect: kinds.OnlyOnce) -> str | None:
    if isinstance(effect, kinds.Award):
        return None if deck.cards_left(table) else "every card of the Table Deck is in play"
    if isinstance(effect, kinds.PoolChange):
        return None if cards_for(table, effect) else "the pool has no such card"
    if isinstance(effect, kinds.Tick):
        return None if _clock(table, effect.name) else "there is no such clock"
    if library.entry_named(table, effect.name) is None:
        return "the bestiary has no such entry"
    if user.generation >= limits.GENERATIONS:
        return f"powers can add or become something {limits.GENERATIONS} times over, and no more"
    if isinstance(effect, kinds.Add):
        full = len(table.others) + effect.count > limits.ENEMIES
        return f"there is room for {limits.ENEMIES} enemies and allies at most" if full else None
    if user.is_hero or not user.in_play:
        return f"{user} is {'a hero' if user.is_hero else 'defeated'}"
    return None


def carry_out(table: Table, user: Character, effect: kinds.OnlyOnce) -> None:
    match effect:
        case kinds.Award():
            pool.award_unseen(table)
        case kinds.Become():
            enemies.become(table, user, _entry(table, effect.name))
            user.generation += 1
        case kinds.Add():
            entry, ally = _entry(table, effect.name), not user.is_enemy
            for newcomer in enemies.add(table, entry, effect.count, user.hidden, ally, user.zone):
                newcomer.generation = user.generation + 1
        case kinds.PoolChange():
            for power in cards_for(table, effect):
                _change_pool(table, effect.verb, power)
        case kinds.Tick():
            clock = _clock(table, effect.name)
            assert clock
            clocks.tick(table, clock, effect.count)
        case _:
            assert_never(effect)


def _entry(table: Table, name: str) -> BestiaryEntry:
    entry = library.entry_named(table, name)
    assert entry
    return entry


def cards_for(table: Table, change: kinds.PoolChange) -> list[PowerCard]:
    """The newest that it can be done to."""
    face_down = {"flip": [False], "unflip": [True]}.get(change.verb, [False, True])
    return [power for power in reversed(table.pool) if power.face_down in face_down][: change.count]


def _change_pool(table: Table, verb: str, power: PowerCard) -> None:
    if verb == "discard":
        called = pool.called(table, power)
        pool.discard(table, power.card)
        table.say(Kind.POOL_LOSS, "The pool loses {called}.", called=called)
    elif verb == "flip":
        power.face_down = True
        pool.say_turned(table, power)
    else:
        power.face_down = False
        table.say(Kind.POOL_CHANGE, "{card} is turned face-up.", card=power)


def _clock(table: Table, name: str) -> Clock | None:
    return next((each for each in clocks.clocks(table) if loose(each.name) == loose(name)), None)
