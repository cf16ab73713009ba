"""The small learned network that rates a prospect. `training` makes its weights."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from math import tanh
from struct import Struct

from companion import FIXTURES
from companion.games.scoundrel.coach.prospects import HERO_INPUTS

WEIGHTS = FIXTURES / "scoundrel" / "coach-weights.json"
SCALE = 10_000  # weights are whole numbers, so that advice is the same on every machine


class Layer:
    """Its neurons lie side by side in one long integer, so one addition serves them all."""

    def __init__(self, neurons: list[list[int]], unit: int) -> None:
        """A neuron is its weights and then its bias. `unit` stands for 1 in the signal."""
        *self.weights, bias = map(self._pack, zip(*neurons, strict=True))
        self.bias = bias * unit
        self.signs = self._pack([1 << 63] * len(neurons))
        self.lanes = Struct(f"<{len(neurons)}q")

    @staticmethod
    def _pack(numbers: Iterable[int]) -> int:
        return sum(number << 64 * i for i, number in enumerate(numbers))

    def weigh(self, signal: Iterable[int], start: int = 0) -> int:
        """What the inputs from `start` on add to each neuron. One below 0 counts as 0."""
        pairs = zip(self.weights[start:], signal, strict=False)
        return sum([row if level == 1 else row * level for row, level in pairs if level > 0])

    def output(self, weighed: int) -> tuple[int, ...]:
        # Lifting each number above 0 keeps it from borrowing from its neighbour.
        packed = (weighed + self.bias + self.signs) ^ self.signs
        return self.lanes.unpack(packed.to_bytes(self.lanes.size, "little"))


class Network:
    def __init__(self, weights: str) -> None:
        layers = [Layer(neurons, SCALE**depth) for depth, neurons in enumerate(json.loads(weights))]
        self.first, *self.later = layers
        self.unit: int = SCALE ** len(layers)
        # Every way through a room shares its dungeon, and heroes recur from room to room.
        self.weigh = lru_cache(maxsize=4_000)(self.first.weigh)

    def chance(self, prospect: bytes) -> float:
        """Of winning, from 0 to 1."""
        hero, dungeon = prospect[:HERO_INPUTS], prospect[HERO_INPUTS:]
        signal = self.first.output(self.weigh(hero) + self.weigh(dungeon, HERO_INPUTS))
        for layer in self.later:
            signal = layer.output(layer.weigh(signal))
        return (1 + tanh(signal[0] / self.unit / 2)) / 2


@cache
def shipped() -> Network:
    return Network(WEIGHTS.read_text(encoding="ascii"))
