"""Makes the coach's weights by self-play. It needs numpy; the app never imports it.

    python -m companion.games.scoundrel.coach.training

The network learns, by TD(λ), the chance of winning from a prospect. Its deals come from a seeded
shuffle of its own, so it never meets a numbered deal.
"""

import argparse
import gc
import json
import time
from collections.abc import Generator, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.games.scoundrel import rooms
from companion.games.scoundrel.coach.network import SCALE, WEIGHTS
from companion.games.scoundrel.coach.prospects import INPUTS, prospects
from companion.games.scoundrel.rooms import Hero, Position, kinds
from companion.games.scoundrel.rules import CARDS, FULL_HP, ROOM, Variant
from companion.games.scoundrel.solver import OutOfBudget, Solver

LAYERS = (INPUTS, 128, 32, 1)
TABLES = 256  # games played side by side, to share one pass through the network
MEMORY = 250_000  # prospects kept to learn from
SAMPLE = 500  # games played at random to find the scale of each input
BATCH = 512
LESSONS = 6  # batches learned after each room of all the tables
RATE = 1.5e-3
LAMBDA = 0.5
WHIM = 0.02  # the noise on each chance that makes self-play explore
BUDGET = 100  # rooms that the solver may search once the order is known

Floats = NDArray[np.float32]
Lesson = tuple[bytes, float]  # a prospect, and the chance that it turned out to offer
# A game yields its prospects, is sent their chances, and returns its result and its lessons.
SelfPlay = Generator[list[bytes], list[float], tuple[bool, list[Lesson]]]


def self_play(rng: np.random.Generator) -> SelfPlay:
    pile = rng.permutation(np.frombuffer(kinds(CARDS), np.uint8)).tobytes()
    position = Position(pile, Hero(FULL_HP, 0, 0), len(pile) - ROOM, may_flee=True)
    trail: list[tuple[bytes, float, float]] = []
    while (won := known_result(position) if position.hidden <= 1 else None) is None:
        options = position.options(Variant.STANDARD)
        if not options:
            return False, list(lessons(trail, False))
        offer = prospects(position, options)
        chances = yield offer
        choice = int(np.argmax(rng.normal(chances, WHIM)))
        trail.append((offer[choice], chances[choice], max(chances)))
        position = position.after(options[choice])
    return won, list(lessons(trail, won))


def known_result(position: Position) -> bool | None:
    pile, hero, _, may_flee = position
    try:
        return Solver(Variant.STANDARD, BUDGET).search(pile, hero, may_flee=may_flee) is not None
    except OutOfBudget:
        return None


def lessons(trail: list[tuple[bytes, float, float]], won: bool) -> Iterator[Lesson]:
    """Each prospect is worth the best of the next ones, plus a share of the surprises after."""
    target = float(won)
    for prospect, chosen, best in reversed(trail):
        yield prospect, target
        target = best + LAMBDA * (target - chosen)


def as_rows(offer: list[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(offer), np.uint8).reshape(-1, INPUTS)


class Learner:
    """The network, with Adam to train it. Its inputs are centred and scaled."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights: list[Floats] = []
        for ins, outs in pairwise(LAYERS):
            self.weights.append(rng.normal(0, ins**-0.5, (ins, outs)).astype(np.float32))
            self.weights.append(np.zeros(outs, np.float32))
        self.mean = [np.zeros_like(w) for w in self.weights]
        self.square = [np.ones_like(w) * 1e-4 for w in self.weights]
        sample = as_rows([row for _ in range(SAMPLE) for row in _wander(self_play(rng), rng)])
        self.centre = sample.mean(0).astype(np.float32)
        self.spread = np.maximum(sample.std(0), 0.5).astype(np.float32) * 2

    def forward(self, rows: NDArray[np.uint8]) -> list[Floats]:
        """Every layer's output. The last is the chance of winning."""
        outputs = [(rows - self.centre) / self.spread]
        for weight, bias in zip(self.weights[:-2:2], self.weights[1:-2:2], strict=True):
            outputs.append(np.maximum(outputs[-1] @ weight + bias, 0))
        odds = outputs[-1] @ self.weights[-2] + self.weights[-1]
        return [*outputs, (1 + np.tanh(odds / 2)) / 2]

    def learn(self, rows: NDArray[np.uint8], targets: Floats, rate: float) -> None:
        *outputs, chances = self.forward(rows)
        error = (chances - targets[:, None]) / len(rows)
        for layer, inputs in reversed(list(enumerate(outputs))):
            slopes = inputs.T @ error, error.sum(0)
            if layer:
                error = (error @ self.weights[2 * layer].T) * (inputs > 0)
            for i, slope in enumerate(slopes, 2 * layer):
                self.mean[i] += 0.1 * (slope + 1e-6 * self.weights[i] - self.mean[i])
                self.square[i] += 0.005 * (slope * slope + 1e-14 - self.square[i])
                self.weights[i] -= rate * self.mean[i] / np.sqrt(self.square[i])

    def export(self) -> str:
        """A line for each neuron: its weights and then its bias, with the scaling folded in."""
        first = self.weights[0] / self.spread[:, None]
        plain = [first, self.weights[1] - self.centre @ first, *self.weights[2:]]
        layers = [np.vstack(plain[i : i + 2]).T * SCALE for i in range(0, len(plain), 2)]
        whole = [layer.round().astype(int).tolist() for layer in layers]
        return json.dumps(whole, separators=(",", ":")).replace("],", "],\n") + "\n"


def _wander(game: SelfPlay, rng: np.random.Generator) -> Iterator[bytes]:
    """The prospects that a game played at random meets."""
    offer = next(game)
    try:
        while True:
            yield from offer
            offer = game.send(rng.random(len(offer)).tolist())
    except StopIteration:
        return


def train(seed: int, games: int) -> Learner:
    rng = np.random.default_rng(seed)
    learner = Learner(rng)
    rows, targets = np.zeros((MEMORY, INPUTS), np.uint8), np.zeros(MEMORY, np.float32)
    tables = [self_play(rng) for _ in range(TABLES)]
    offers = [next(game) for game in tables]
    results: list[bool] = []
    stored = 0
    while len(results) < games:
        everything = as_rows([prospect for offer in offers for prospect in offer])
        chances = iter(learner.forward(everything)[-1].ravel().tolist())
        for i, game in enumerate(tables):
            try:
                offers[i] = game.send([next(chances) for _ in offers[i]])
            except StopIteration as end:
                won, learned = end.value
                for prospect, target in learned:
                    rows[stored % MEMORY] = np.frombuffer(prospect, np.uint8)
                    targets[stored % MEMORY] = min(1, max(0, target))
                    stored += 1
                results.append(won)
                _report(results)
                tables[i] = self_play(rng)
                offers[i] = next(tables[i])
        for _ in range(LESSONS if stored > BATCH else 0):
            batch = rng.integers(min(stored, MEMORY), size=BATCH)
            learner.learn(rows[batch], targets[batch], RATE * max(0.01, 1 - len(results) / games))
    return learner


def _report(results: list[bool], every: int = 10_000) -> None:
    if len(results) % every == 0:
        rate, spent = sum(results[-every:]) / every, time.process_time()
        print(f"{len(results):,} games: won {rate:.1%} of the latest; {spent:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the Scoundrel coach.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=400_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    # Self-play meets every room there is, so it trades memory for time and remembers them all.
    rooms.plans = cache(rooms.plans.__wrapped__)
    gc.disable()
    arguments.out.write_text(train(arguments.seed, arguments.games).export(), encoding="ascii")


if __name__ == "__main__":
    main()
