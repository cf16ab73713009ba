"""A forecast copes with any table that the engine allows."""

from random import Random

import pytest

from companion.errors import Refused
from companion.forecast import fight, setups
from tests.moves import random_line, scar_the_party
from tests.support import GameInMemory

CROWDS = [
    ["add Scrap x49"],
    ["add Scrap x60", "fight"],
    ["enemy Queen 20 20 20 20", "power Queen Call minor, self: add Scrap x12", "add Queen"],
]


@pytest.mark.parametrize("lines", CROWDS)
def test_the_table_deck_may_run_out(game, lines):
    game(*lines)
    assert fight.play(setups.prepare(game.table), 1, 0).rounds >= 1


def test_a_fight_that_sets_off_too_much_is_called_off(game, monkeypatch):
    game("power Scrap Burst all allies, when defeated: hurt 1s 1d 1c 1h", "add Scrap x9")
    monkeypatch.setattr("companion.limits.SET_OFF", 40)
    assert fight.play(setups.prepare(game.table), 1, 0).called_off


@pytest.mark.parametrize("seed", range(8))
def test_tables_from_random_play(game, seed):
    rng, played = Random(seed), 0
    scar_the_party(game, rng)
    table = GameInMemory(game)
    while played < 3:
        for _ in range(40):
            table.attempt(random_line(table.table, rng))
        for line in ("add Sentry", "revive Tack", "present Tack"):
            table.attempt(line)
        try:
            setup = setups.prepare(table.table, tactics=rng.choice(setups.TACTICS))
        except Refused:
            continue
        played += 1
        assert fight.play(setup, seed, played).rounds >= 0
