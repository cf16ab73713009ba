import pytest

from companion.rules.conditions import STANDARD
from companion.rules.costs import parse_cost

EXPECTED = {
    "Slowed": ("strength agility", "pair", "at_turn_end"),
    "Frightened": ("conviction", "pair", "at_turn_end lowers_attacks"),
    "Charmed": ("intuition", "pair", "at_turn_end on_damage shields_source"),
    "Susceptible": ("vitality", "straight", "as_action adds_damage"),
    "Stacked": ("strength agility", "flush", "as_action stops_movement"),
}


def test_the_five_are_in_the_published_order():
    assert [kind["name"] for kind in STANDARD] == list(EXPECTED)


@pytest.mark.parametrize("kind", STANDARD, ids=lambda kind: kind["name"])
def test_save_cost_and_repeats(kind):
    saves, cost, switches = EXPECTED[kind["name"]]
    assert [kind[key] for key in ("attribute", "other_attribute") if key in kind] == saves.split()
    assert parse_cost(kind["cost"]) == parse_cost(cost)
    assert {key for key, value in kind.items() if value is True} == set(switches.split())
