"""The small learned network that rates a prospect. `training` makes its weights."""

import json
from functools import cache, lru_cache
from operator import mul

from companion import FIXTURES
from companion.games.scoundrel.coach.prospects import HERO_INPUTS

WEIGHTS = FIXTURES / "scoundrel" / "coach-weights.json"
SCALE = 10_000  # weights are whole numbers, so that advice is the same on every machine

Layer = list[list[int]]  # for each neuron, its weights and then its bias


@cache
def _layers() -> list[Layer]:
    layers: list[Layer] = json.loads(WEIGHTS.read_bytes())
    return layers


@lru_cache(maxsize=256)  # the hints within one room weigh the same prospects
def rate(prospect: bytes) -> int:
    """Higher for a better chance of winning."""
    first, *later = _layers()
    hero, dungeon = prospect[:HERO_INPUTS], _weigh_dungeon(prospect[HERO_INPUTS:])
    sums = [sum(map(mul, neuron, hero)) + rest for neuron, rest in zip(first, dungeon, strict=True)]
    unit = 1  # what stands for 1 in the signal
    for layer in later:
        signal, unit = [max(0, total) for total in sums], unit * SCALE
        sums = [sum(map(mul, neuron, signal)) + neuron[-1] * unit for neuron in layer]
    return sums[0]


@lru_cache(maxsize=4)  # most of the work, and the same for every way through a room
def _weigh_dungeon(dungeon: bytes) -> list[int]:
    return [sum(map(mul, neuron[HERO_INPUTS:], dungeon)) + neuron[-1] for neuron in _layers()[0]]
