import random
from dataclasses import replace
from functools import cache

import pytest

from companion.cards import parse_cards
from companion.games.scoundrel.review import review
from companion.games.scoundrel.rooms import Hero, kinds, ways
from companion.games.scoundrel.rules import CARDS, FRESH, Game, Variant
from companion.games.scoundrel.solver import Verdict, solve
from tests.games.scoundrel.notation import (
    ANSWERS,
    LOSS,
    UNWINNABLE,
    WINNABLE,
    game,
    moves,
    random_positions,
)


@cache
def brute_force(position):
    """Every move, through the game's own rules, with no pruning."""
    return position.won or any(brute_force(position.play(move)) for move in position.moves())


def agrees(position):
    verdict, line = solve(position)
    assert (verdict is Verdict.WINNABLE) == brute_force(position), position
    assert position.replay(line)[-1].won == brute_force(position), position
    return verdict is Verdict.WINNABLE


@pytest.mark.parametrize(("answer", "cards"), ANSWERS, ids=range(len(ANSWERS)))
def test_deals_with_known_answers(answer, cards):
    verdict, line = solve(game(cards))
    assert verdict.value == answer
    assert game(cards).replay(line)[-1].won == (answer == "winnable")


@pytest.mark.parametrize("variant", Variant)
def test_it_agrees_with_brute_force_on_the_least_hp_that_wins(variant):
    """At that edge, any unsound shortcut changes the verdict."""
    rng, edges = random.Random(variant.value), 0
    for _ in range(40):
        dealt = Game.deal(rng.sample(CARDS, rng.randint(3, 9)), variant)
        least = next((hp for hp in range(1, 21) if solve(replace(dealt, hp=hp)).line), 21)
        verdicts = [agrees(replace(dealt, hp=hp)) for hp in (least - 1, least) if 0 < hp <= 20]
        edges += verdicts == [False, True]
    assert edges >= 10


@pytest.mark.parametrize("variant", Variant)
def test_it_agrees_with_brute_force_in_the_middle_of_rooms(variant):
    verdicts = [agrees(p) for seed in range(25) for p in random_positions(seed, 8, variant)]
    assert 20 < sum(verdicts) < len(verdicts) - 20


def test_under_strongest_a_used_weapon_can_beat_a_fresh_one():
    """Slaying the King costs more with the 9♦ than with the 10♦, but lets it slay in any order."""
    through = ways(kinds(parse_cards("KS 9D")), Hero(20, 10, FRESH), Variant.STRONGEST, False, True)
    assert {way.hero for way in through} == {Hero(17, 9, FRESH), Hero(16, 9, 12)}


def test_it_says_so_when_its_budget_runs_out():
    assert solve(game(WINNABLE), budget=3) == (Verdict.UNKNOWN, ())


def test_a_review_finds_the_last_position_that_could_be_won():
    reviewed = 0
    for seed in range(25):
        positions = list(random_positions(seed, 8))
        if positions[-1].lost and brute_force(positions[0]):
            found = review(positions)
            assert found.exact
            assert positions[found.turn].replay(found.line)[-1].won
            assert not brute_force(positions[found.turn + 1])
            reviewed += 1
    assert reviewed >= 5


def test_a_review_blames_no_move_in_a_hopeless_deal():
    assert review(game(UNWINNABLE).replay(moves("QC! KC!"))) == (Verdict.UNWINNABLE, 0, (), True)


def test_a_review_out_of_budget_claims_nothing():
    found = review(game(WINNABLE).replay(moves(LOSS)), budget=4)
    assert (found.verdict, found.exact) == (Verdict.UNKNOWN, False)
