"""An ordinary campaign, made by playing it, and one with ten times its history."""

from contextlib import suppress
from random import Random

from companion.engine.campaign import sheets
from companion.errors import Refused
from companion.exchange import example
from companion.models import GameSession, JournalEntry, ScarEvent
from companion.store.transactions import writing
from tests.benchmarks.table.fights import ENEMIES, POWERS
from tests.support import Game

SESSIONS, ENTRIES = 20, 5_000
TURN = ["attack {a} {b}", "inflict {b} slowed by {a}", "check {a} grit", "hurt {b} 1s"]


def ordinary():
    game, rng = Game(example.create().pk), Random(1)
    game.perform(lambda table: sheets.create_hero(table, {"name": "Jot"}, (10, 10, 10, 10)))
    game(*(f"scar Riffle {rank}d major" for rank in range(2, 10)), "rule table-level 10")
    game("rule pace step")  # so that each timed move is one thing
    for number in range(1, SESSIONS + 1):
        game("scene Elsewhere", *["session start"] * (number > 1), ENEMIES, "rest", "fight")
        while JournalEntry.objects.filter(campaign=game.pk).count() < number * ENTRIES // SESSIONS:
            _play_a_turn(game, rng)
    game("clear" if any(map(game.table.conditions, game.table.order)) else "rest", "rest")
    return game


def with_powers():
    game = ordinary()
    game(*POWERS)
    return game


def aged(times=10):
    game = ordinary()
    sessions = list(GameSession.objects.filter(campaign=game.pk))
    with writing():
        for session in reversed(sessions):
            session.number += (times - 1) * SESSIONS
            session.save()
        for copy in range(times - 1):
            for number, session in enumerate(sessions, copy * SESSIONS + 1):
                _repeat(session, number)
    return game


def _play_a_turn(game, rng):
    table = game.table
    with suppress(Refused):
        game(rng.choice(TURN).format(a=table.scene.turn, b=rng.choice(table.order)))
    for line in ("rest", "next"):
        while game.table.steps:
            game("ok")
        game(line)
    while game.table.steps:
        game("ok")


def _repeat(session, number):
    twin = GameSession.objects.create(
        campaign=session.campaign, number=number, ended=session.started
    )
    for model in (JournalEntry, ScarEvent):
        rows = list(model.objects.filter(session=session))
        for row in rows:
            row.pk, row.session = None, twin
        model.objects.bulk_create(rows)
