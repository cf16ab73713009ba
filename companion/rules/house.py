"""The rulings that a campaign can switch."""

from typing import NamedTuple


class HouseRules(NamedTuple):
    face_bonus: bool = True
    wrap_straights: bool = False
    face_down_rank: bool = True
    own_target: bool = False
    partial_resists: bool = True
    spill: bool = False
    criticals: bool = False


MEANINGS = {
    "face_bonus": "A Jack, Queen or King deals 1 more damage",
    "wrap_straights": "K-A-2 is a straight",
    "face_down_rank": "A face-down Power Card keeps its rank",
    "own_target": "A save is drawn against the saver's own Target Card, not the source's",
    "partial_resists": "A Partial Success resists a condition",
    "spill": "Damage to an enemy's empty suit spills into its others",
    "criticals": "A Critical or Perfect hit deals 1 more damage",
}
