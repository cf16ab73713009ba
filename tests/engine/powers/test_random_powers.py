"""Random play with powers, in memory, where many more moves can be afforded."""

from random import Random

import pytest

from companion.engine import flow
from companion.models import Use
from companion.web.presenters.gm import acting, now, rows, zones
from tests.moves import RULES, random_line
from tests.support import GameInMemory


@pytest.mark.parametrize("seed", range(4))
def test_the_table_stays_sound_and_can_always_be_shown(game, seed):
    play, rng = GameInMemory(game), Random(seed)
    for owner in ("Tack", "Quill", "Bastion", "Sentry"):
        for number in (1, 2):
            play.attempt(f"power {owner} P{number} {rng.choice(RULES)}")
    used = 0
    for _ in range(400):
        line = random_line(play.table, rng)
        if play.attempt(line):
            used += line.startswith("use")
            table = play.table
            assert play.faults() == [], line
            assert not table.steps or not flow.due(table).automatic, line
            assert {use.pk for use in table.all(Use)} <= {step.use_id for step in table.steps}
            for presenter in (acting.of, acting.reactions, now.due, rows.of, zones.of):
                presenter(table)
    assert used
