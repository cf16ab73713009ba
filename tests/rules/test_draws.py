import pytest
from hypothesis import given

from companion.cards import DECK, RANK_LABELS, show
from companion.errors import Refused
from companion.rules import draws
from companion.rules.draws import Advantage, Outcome, resolve
from tests.rules.notation import any_card, card, cards, hands


def test_the_range_goes_round_the_circle():
    ranges = [draws.distance(card(f"{rank}s").rank, card("ah").rank) for rank in "a23456789tjqk"]
    assert ranges == [0, 1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("drawn", "outcome"),
    [
        ("kh", "Perfect Success"),
        ("ks kd kc", "Critical Success"),
        ("js qh ad 2c", "Full Success"),
        ("10h 3s", "Partial Success"),
        ("4h 5h 6h 7h 8h 9h", "Failure"),
    ],
)
def test_outcomes_against_the_king_of_hearts(drawn, outcome):
    assert {str(draws.outcome_of(each, card("kh"))) for each in cards(drawn)} == {outcome}


def test_the_ranks_that_succeed_are_listed_round_the_target():
    def listed(least):
        return [RANK_LABELS[rank] for rank in draws.succeeding_ranks(card("2d"), least)]

    assert listed(Outcome.PARTIAL) == ["Q", "K", "A", "2", "3", "4", "5"]
    assert listed(Outcome.FULL) == ["K", "A", "2", "3", "4"]


@pytest.mark.parametrize(
    ("modifier", "upper", "lower", "count"),
    [(3, 0, 0, 3), (0, 0, 0, 1), (-2, 0, 0, 1), (0, 1, 0, 2), (0, 0, 1, 2), (2, 1, 1, 2)],
)
def test_how_many_cards(modifier, upper, lower, count):
    assert draws.cards_to_draw(modifier, Advantage.of(upper, lower)) == count


def test_an_action_deck_lacks_only_its_own_target():
    assert set(DECK) - set(draws.action_deck(card("7s"))) == {card("7s")}
    assert len(set(draws.action_deck(None))) == 52


@pytest.mark.parametrize(
    ("drawn", "reason"),
    [("2s 2s", "2♠ is there twice"), ("2s", "2 cards, not 1"), ("2s 7s", "own Target Card")],
)
def test_cards_that_cannot_have_been_drawn(drawn, reason):
    with pytest.raises(Refused, match=reason):
        draws.check_drawn(cards(drawn), 2, card("7s"))


def test_the_very_card_is_closer_than_its_rank():
    assert resolve(cards("9s 9c"), card("9c")).outcome is Outcome.PERFECT
    lower = resolve(cards("9s 9c"), card("9c"), Advantage.LOWER)
    assert (lower.thrown_out, lower.outcome) == (card("9c"), Outcome.CRITICAL)


def test_the_trick_replaces_the_furthest_card():
    draw = resolve(cards("5s 2d kh"), card("9c")).with_trick(card("8h"))
    assert (show(draw.kept), draw.range) == ("5♠ 8♥ K♥", 1)


@given(hands(2, 6), any_card)
def test_the_best_card_counts_or_at_lower_hand_the_second_best(drawn, target):
    *_, second, best = sorted(draws.outcome_of(each, target) for each in drawn)
    assert resolve(drawn, target).outcome == resolve(drawn, target, Advantage.UPPER).outcome == best
    lower = resolve(drawn, target, Advantage.LOWER)
    assert lower.outcome == second
    assert sorted([*lower.kept, lower.thrown_out]) == sorted(drawn)
