import json
import random
from dataclasses import replace
from itertools import permutations

import pytest

from companion.games.scoundrel import deals
from companion.games.scoundrel.coach import endgame, lookahead, network
from companion.games.scoundrel.coach.advice import advise, play_out
from companion.games.scoundrel.coach.prospects import INPUTS
from companion.games.scoundrel.coach.reasons import reason
from companion.games.scoundrel.rooms import Position
from companion.games.scoundrel.rules import CARDS, Game, Variant
from companion.games.scoundrel.solver import Verdict, solve
from tests.games.scoundrel.notation import WINNABLE, game, moves, random_positions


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
    assert sum(play_out(Game.deal(deals.numbered(n)))[0].won for n in range(1, 4)) >= 2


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


def test_it_uses_the_order_of_the_fled_cards():
    """With three cards unseen, its move wins in as many of their orders as any move could."""
    telling = 0
    for seed in range(40):
        rng = random.Random(seed)
        position = replace(Game.deal(rng.sample(CARDS, 14)), hidden=3, hp=rng.randint(5, 20))
        unseen, fled = position.dungeon[:3], position.dungeon[3:]
        twins = [replace(position, dungeon=(*order, *fled)) for order in permutations(unseen)]
        wins = {
            plan: sum(solve(twin.replay(plan)[-1]).verdict is Verdict.WINNABLE for twin in twins)
            for plan in ways_out(position)
        }
        advice = advise(position.view())
        assert wins[advice.plan] == max(wins.values())
        assert advice.chance == pytest.approx(wins[advice.plan] / 6, abs=0.001)
        telling += len(set(wins.values())) > 2
        if telling == 4:
            break
    assert telling == 4


def ways_out(position):
    """Every run of moves that ends this room."""
    for move in position.moves():
        after = position.play(move)
        if after.over or after.hidden < position.hidden:
            yield (move,)
        else:
            yield from ((move, *rest) for rest in ways_out(after))


def test_looking_ahead_settles_a_close_call():
    """The network is made to lean slightly to the worse way; the next rooms show it up."""
    position = Position.at(game(WINNABLE))
    ways = [way for way in position.options(Variant.STANDARD) if way]
    armed, hurt = max(ways), min(ways, key=lambda way: (way.hero.weapon, way.hero.hp))
    assert lookahead.best(position, [(0.8, hurt), (0.79, armed)], Variant.STANDARD) == armed
    assert lookahead.best(position, [(0.8, hurt), (0.7, armed)], Variant.STANDARD) == hurt


def test_what_it_was_asked_before_does_not_change_its_advice(monkeypatch):
    monkeypatch.setattr(endgame, "BUDGET", 200)
    position = replace(Game.deal(random.Random(5).sample(CARDS, 23)), hidden=6, hp=9)
    endgame._trial.cache_clear()
    assert advise(position.view()) == advise(position.view())


def test_training_makes_the_same_usable_weights_from_a_seed(monkeypatch):
    pytest.importorskip("numpy")
    from companion.games.scoundrel.coach import training

    for name, value in {"SAMPLE": 5, "TABLES": 4, "BATCH": 8}.items():
        monkeypatch.setattr(training, name, value)
    learner = training.train(seed=3, games=12)
    assert learner.export() == training.train(seed=3, games=12).export()

    prospects = next(training.self_play(training.np.random.default_rng(0)))
    chances = learner.forward(training.as_rows(prospects))[-1].ravel()
    assert list(map(network.Network(learner.export()).chance, prospects)) == pytest.approx(
        chances, abs=0.005
    )


def test_the_shipped_weights_fit_the_prospects():
    first, *_ = json.loads(network.WEIGHTS.read_bytes())
    assert {len(neuron) for neuron in first} == {INPUTS + 1}
