import json
import random
from dataclasses import replace

import pytest

from companion.games.scoundrel import deals
from companion.games.scoundrel.coach import network
from companion.games.scoundrel.coach.advice import advise, play_out
from companion.games.scoundrel.coach.prospects import INPUTS
from companion.games.scoundrel.coach.reasons import reason
from companion.games.scoundrel.rules import Game, Variant
from companion.games.scoundrel.solver import Verdict
from tests.games.scoundrel.notation import game, moves, random_positions


def test_the_hidden_order_does_not_reach_the_coach():
    rng = random.Random(1)
    for position in [p for seed in range(4) for p in random_positions(seed) if not p.over]:
        unseen, fled = position.dungeon[: position.hidden], position.dungeon[position.hidden :]
        twin = replace(position, dungeon=(*rng.sample(unseen, len(unseen)), *fled))
        assert twin.view() == position.view()
        assert advise(twin.view()) == advise(position.view())


@pytest.mark.parametrize("variant", Variant)
def test_every_position_gets_a_legal_move_and_one_line(variant):
    games = [random_positions(seed, size, variant) for seed in range(5) for size in (9, 44)]
    for position in [p for positions in games for p in positions if not p.over]:
        advice = advise(position.view())
        assert advice.move in position.moves()
        assert 10 < len(reason(position.view(), advice)) < 120


def test_it_wins_most_deals():
    """A guard against broken weights; the benchmark measures the rate."""
    assert sum(play_out(Game.deal(deals.numbered(n)))[0].won for n in range(1, 7)) >= 3


def test_it_flees_a_fatal_room():
    view = game("AS KS QS JS 2D 3D 4H 5C 6C").view()
    advice = advise(view)
    assert str(advice.move) == "flee"
    assert reason(view, advice) == "Every way through this room is fatal."


def test_it_is_certain_once_one_card_is_unseen():
    position = game("AS 10D KS 2H QS")
    advice = advise(position.view())
    assert advice.verdict is Verdict.WINNABLE
    assert position.replay(advice.plan)[-1].won


def test_it_ends_on_the_potion_for_the_bonus():
    assert list(advise(game("9H 2D").view()).plan) == moves("2D 9H")


def test_it_admits_when_nothing_wins():
    view = game("2D 3D 4D 5D AS KS QS JS 2H 3H", "flee").view()
    assert reason(view, advise(view)).startswith("No way out")


def test_training_makes_the_same_usable_weights_from_a_seed(tmp_path, monkeypatch):
    pytest.importorskip("numpy")
    from companion.games.scoundrel.coach import training

    monkeypatch.setattr(training, "SAMPLE", 10)
    monkeypatch.setattr(training, "TABLES", 8)
    monkeypatch.setattr(training, "BATCH", 16)
    learner = training.train(seed=3, games=20)
    weights = json.loads(learner.export())
    assert weights == json.loads(training.train(seed=3, games=20).export())

    monkeypatch.setattr(network, "_layers", lambda: weights)
    monkeypatch.setattr(network, "_weigh_dungeon", network._weigh_dungeon.__wrapped__)
    prospects = next(training.self_play(training.np.random.default_rng(0)))
    chances = learner.forward(training.as_rows(prospects))[-1].ravel()
    odds = [network.rate.__wrapped__(prospect) / network.SCALE**3 for prospect in prospects]
    assert odds == pytest.approx(training.np.log(chances / (1 - chances)), abs=0.02)


def test_the_shipped_weights_fit_the_prospects():
    first, *_ = json.loads(network.WEIGHTS.read_bytes())
    assert {len(neuron) for neuron in first} == {INPUTS + 1}
