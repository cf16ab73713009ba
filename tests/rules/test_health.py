import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.amounts import ONE, parse_amounts, show_amounts
from companion.rules.health import HP, downfall, landing, spilled
from tests.rules.notation import health, hp

halves = st.integers(0, 12)
suits = st.lists(halves, min_size=3, max_size=3).map(lambda some: HP(*sorted(some)))


def test_damage_stops_at_nothing_and_healing_at_the_worn_maximum():
    assert hp("3/4").hurt(ONE) == hp("2/4")
    assert hp("½/4").hurt(ONE) == hp("0/4")
    assert hp("0/3½/5").healed(9 * ONE) == hp("3½/3½/5")


def test_only_an_empty_suit_wears_and_a_rest_mends_it():
    assert hp("½/4").worn() == hp("½/4")
    assert hp("0/4").worn() == hp("0/3½/4")
    assert hp("0/3½/4").rested() == hp("4")


@pytest.mark.parametrize(
    ("before", "after"), [("4", "3"), ("2/4", "2/3"), ("0/½/4", "0/0/3"), ("½", "0")]
)
def test_a_fatal_scar(before, after):
    assert hp(before).scarred() == hp(after)


@pytest.mark.parametrize(
    ("before", "in_the_suit", "in_another"),
    [("0/3/4", "1/3/4", "0/3/4"), ("0/½/4", "1/1/4", "0/1/4"), ("0", "1", "0/1"), ("3", "3", "3")],
)
def test_stabilization(before, in_the_suit, in_another):
    assert hp(before).steadied(healed=True) == hp(in_the_suit)
    assert hp(before).steadied(healed=False) == hp(in_another)


def test_an_edited_sheet_keeps_wounds_and_wear():
    assert hp("2/3/4").resized(6 * ONE) == hp("4/5/6")
    assert hp("1/4").resized(2 * ONE) == hp("½/2")


def test_rounds_left():
    assert [each.rounds_left for each in health("0/4 0/½/4 ½/4 0")] == [8, 1, None, None]


@pytest.mark.parametrize(
    ("text", "hero", "enemy"),
    [
        ("0/4 0/4 0/4 ½/4", None, None),
        ("0/4 0/4 0/4 0/4", "every suit is empty", "every suit is empty"),
        ("4 0/0/4 4 4", "the ♦ maximum has reached 0", "the ♦ maximum has reached 0"),
        ("4 4 4 0", "the ♥ maximum has reached 0", None),
    ],
)
def test_who_is_down(text, hero, enemy):
    assert downfall(health(text), hero=True) == hero
    assert downfall(health(text), hero=False) == enemy


@pytest.mark.parametrize(
    ("text", "hit", "landed"),
    [("1 0 0 0", "1d 1h", "2 ♠"), ("0 2 1/5 0", "1s", "1 ♦"), ("0/2 3 0 0", "1s", "1 ♠")],
)
def test_only_a_suit_that_an_enemy_lacks_passes_damage_on(text, hit, landed):
    assert show_amounts(landing(health(text), parse_amounts(hit))) == landed


@given(suits, halves)
def test_no_change_puts_a_suit_out_of_bounds(suit, amount):
    changed = [suit.hurt(amount), suit.healed(amount), suit.resized(amount), suit.rested()]
    changed += [suit.worn(), suit.scarred(), suit.steadied(True), suit.steadied(False)]
    assert all(0 <= each.current <= each.maximum <= each.sheet for each in changed)


@given(st.lists(suits, min_size=4, max_size=4), st.tuples(halves, halves, halves, halves))
def test_all_of_a_hit_lands_somewhere(four, amounts):
    assert sum(landing(four, amounts)) == sum(amounts)


@given(st.lists(st.integers(0, 12), min_size=8, max_size=8))
def test_spilling_loses_no_damage_while_any_hp_is_left(numbers):
    suits, amounts = [HP(n, 12, 12) for n in numbers[:4]], tuple(numbers[4:])
    landed = spilled(suits, amounts)
    left = sum(hp.hurt(n).current for hp, n in zip(suits, landed, strict=True))
    assert (sum(landed), left) == (sum(amounts), max(0, sum(numbers[:4]) - sum(amounts)))
