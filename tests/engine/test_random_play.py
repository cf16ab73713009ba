from contextlib import suppress
from random import Random

import pytest
from django.db import connection, transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from companion.engine import flow
from companion.engine.state import audit, deck
from companion.errors import Refused
from companion.store import undo
from companion.web.presenters import gm, players
from tests.moves import play_at_random, random_line, scar_the_party
from tests.support import Game


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.game = Game.with_party()

    @initialize(seed=st.integers(0, 10**6))
    def set_up(self, seed):
        self.rng = Random(seed)
        scar_the_party(self.game, self.rng)
        self.game("add Sentry", f"rule pace {self.rng.choice(['step', 'quick'])}")
        undo.forget(self.game.pk)
        self.start = self.game.export()

    @rule(moves=st.integers(1, 3))
    def play(self, moves):
        play_at_random(self.game, self.rng, moves)

    @rule(line=st.sampled_from(["auto all", "correct 0s", "correct 2s 2h", "land", "flee enemies"]))
    def hurry(self, line):
        with suppress(Refused):
            self.game(line)

    @rule()
    def take_back_and_put_back(self):
        before = self.game.export()
        with suppress(Refused):
            self.game("undo", "redo")
        assert self.game.export() == before

    @rule()
    def answer_everything(self):
        """The queue never jams: the app's own answer always serves, unless no card is left."""
        for _ in range(200):
            table = self.game.table
            if not table.steps:
                return
            self.game("ok" if deck.cards_left(table) else "skip")
        pytest.fail("The steps never end.")

    @invariant()
    def table_is_sound(self):
        table = self.game.table
        assert list(audit.faults(table)) == []  # It has each Table Deck card in exactly one place.
        for who in table.characters:
            assert all(0 <= hp.current <= hp.maximum <= hp.sheet for hp in table.health(who))
        assert table.steps or len(table.pool) <= table.pool_limit
        assert table.steps or bool(table.scene.round) == bool(table.scene.turn)
        assert not table.steps or flow.due(table).prompt().title
        assert gm.render(table)
        assert players.view(table)

    def teardown(self):
        try:
            if hasattr(self, "start"):
                self.undo_all_and_redo_all()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def undo_all_and_redo_all(self):
        end = self.game.export()
        for verb, undone, expected in (("undo", False, self.start), ("redo", True, end)):
            while undo.next_entry(self.game.pk, undone):
                self.game(verb)
            assert self.game.export() == expected
            connection.check_constraints()


@pytest.mark.django_db
def test_random_evenings():
    run_state_machine_as_test(Evening, settings=settings(max_examples=15, stateful_step_count=60))


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_skipped_and_nobody_acts_twice(game, seed):
    rng = Random(seed)
    game("add Sentry x3", "fight")
    changes = ["add Scrap", "remove {}", "order {} {}", "move {} up", "move {} down", "turn {}"]
    for round_number in range(1, 5):
        at_the_start, finished = {who.pk for who in game.table.order}, []
        while (table := game.table).scene.round == round_number:
            if rng.random() < 0.4:
                with suppress(Refused):
                    game(
                        rng.choice(changes).format(
                            *(f"@{w.pk}" for w in rng.sample(table.order, 2))
                        )
                    )
            elif table.steps:
                game("skip")
            else:
                finished.append(table.scene.turn_id)
                game("next")
        assert len(finished) == len(set(finished))
        assert at_the_start & {who.pk for who in game.table.order} <= set(finished)


def test_a_refused_move_changes_nothing(game):
    rng, refused, before = Random(5), 0, game.export()
    for _ in range(150):
        try:
            game(random_line(game.table, rng))
        except Refused:
            refused += 1
            assert game.export() == before
        else:
            before = game.export()
    assert refused > 20
