"""The five published conditions, as the data that every campaign starts with."""

from typing import Any

STANDARD: list[dict[str, Any]] = [
    {
        "name": "Slowed",
        "attribute": "strength",
        "other_attribute": "agility",
        "effect": "Movement range is one less.",
        "boosts": "speed -1",
        "cost": "a pair",
        "at_turn_end": True,
    },
    {
        "name": "Frightened",
        "attribute": "conviction",
        "effect": "Attacks at Lower Hand while within Far distance of the source.",
        "cost": "a pair",
        "at_turn_end": True,
        "lowers_attacks": True,
    },
    {
        "name": "Charmed",
        "attribute": "intuition",
        "effect": "Treats the charmer as a friend, and does nothing hostile to them.",
        "cost": "a pair",
        "at_turn_end": True,
        "on_damage": True,
        "shields_source": True,
    },
    {
        "name": "Susceptible",
        "attribute": "vitality",
        "effect": "Each hit deals 1 more, in the suit of their own Target Card.",
        "cost": "a straight",
        "as_action": True,
        "adds_damage": True,
    },
    {
        "name": "Stacked",
        "attribute": "strength",
        "other_attribute": "agility",
        "effect": "Movement is restricted, and further effects can follow.",
        "stops_movement": True,
        "cost": "a flush",
        "as_action": True,
    },
]
