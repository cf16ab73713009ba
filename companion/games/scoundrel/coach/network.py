"""The small learned network that rates a prospect. `training` makes its weights."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import mul

from companion.paths import FIXTURES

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
    signal: Sequence[int] = prospect
    unit = 1  # what stands for 1 in the signal
    for layer in _layers():
        sums = [sum(map(mul, neuron, signal)) + neuron[-1] * unit for neuron in layer]
        signal, unit = [max(0, total) for total in sums], unit * SCALE
    return sums[0]
