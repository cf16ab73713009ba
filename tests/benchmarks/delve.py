"""Delve's balance, over seeded computer games: `python -m tests.benchmarks.delve [GAMES]`.

Every dungeon is held to the same targets. Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles

from companion.games.delve.computer import LEVELS, next_move
from companion.games.delve.rules.cards import DUNGEON_KINDS
from companion.games.delve.rules.dungeons import DUNGEONS, cards_of
from companion.games.delve.rules.ending import winner
from companion.games.delve.rules.game import Ending, new_game
from companion.games.delve.rules.legal import legal_moves
from companion.games.delve.rules.moves import Claim, Rent, play
from companion.games.delve.rules.view import view_of

TURN_LIMIT = 500  # a game that gets this far is counted as endless


@dataclass
class Record:
    ending: Ending | None
    winner: int | None
    first: int
    turns: int
    cave_ins: int
    used: set[str]  # the cards taken, defeated, cleared or rented
    turn_seconds: list[float]


def move_of(game, player, random):
    if player == "random":
        return random.choice(list(legal_moves(view_of(game, game.seat))))
    return next_move(game, LEVELS[player], random)


def play_game(cards, players, seed):
    game, random = new_game(cards, seed), Random(seed)
    first, used, seconds = game.seat, set(), defaultdict(float)
    while not game.ending and game.turn < TURN_LIMIT:
        turn, started = game.turn, time.process_time()
        move = move_of(game, players[game.seat], random)
        if isinstance(move, Claim | Rent):
            used.add(move.tool if isinstance(move, Rent) else game.card_in(game.position).name)
        play(game, game.seat, move)
        seconds[turn] += time.process_time() - started
    return Record(
        game.ending, winner(game), first, game.turn, len(game.buried), used, list(seconds.values())
    )


def percent(facts):
    return 100 * fmean(facts)


def figures(cards, players, records):
    """Each figure's name and value, and the range it should be in, if there is one."""
    mirror = players[0] == players[1]
    yield "games that end, %", percent(bool(r.ending) for r in records), (100, 100)
    yield "ended by a cave-in, %", percent(r.ending is Ending.CAVE_IN for r in records), (0, 4.99)
    yield "with any cave-in, %", percent(r.cave_ins > 0 for r in records), None
    yield "ended by the boss's fall, %", percent(r.ending is Ending.BOSS for r in records), None
    yield "drawn, %", percent(r.winner is None for r in records), None
    if mirror:
        yield "first player wins, %", percent(r.winner == r.first for r in records), (45, 55)
    else:
        least = {"easy": 70, "random": 95}[players[1]]
        yield f"{players[0]} wins, %", percent(r.winner == 0 for r in records), (least, 100)
    turns = [r.turns / 2 for r in records]
    yield "turns a player, mean", fmean(turns), None if "random" in players else (8, 16)
    yield "games of 8 to 16 turns a player, %", percent(8 <= each <= 16 for each in turns), None
    if mirror:
        yield from card_figures(cards.values(), records)
    times = [1000 * seconds for record in records for seconds in record.turn_seconds]
    yield "CPU ms a turn, median", quantiles(times, n=100)[49], None
    yield "CPU ms a turn, 99th percentile", quantiles(times, n=100)[98], None
    yield "CPU ms a turn, worst", max(times), (0, 300)


def card_figures(cards, records):
    used = Counter(name for record in records for name in record.used)
    rarest = min((card.name for card in cards if card.kind in DUNGEON_KINDS), key=used.__getitem__)
    yield (
        f"games with the least removed card ({rarest}), %",
        used[rarest] / len(records) * 100,
        (1, 100),
    )
    for tool in (card.name for card in cards if card.kind == "tool"):
        yield f"games with the {tool} rented, %", used[tool] / len(records) * 100, None


def report(dungeon, players, count):
    cards = cards_of(dungeon)
    print(f"\n{DUNGEONS[dungeon].name}: {players[0]} against {players[1]}, seeds 0 to {count - 1}")
    records = [play_game(cards, players, seed) for seed in range(count)]
    met = True
    for name, value, target in figures(cards, players, records):
        missed = target and not target[0] <= value <= target[1]
        met = met and not missed
        verdict = f"MISSED {target[0]} to {target[1]}" if missed else "ok" if target else ""
        print(f"  {name:<58}{value:7.1f}  {verdict}", flush=True)
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=2000, help="for each pairing")
    parser.add_argument("--dungeon", choices=DUNGEONS, help="only this one")
    asked = parser.parse_args()
    dungeons = [asked.dungeon] if asked.dungeon else DUNGEONS
    pairings = [("hard", "hard"), ("hard", "easy"), ("hard", "random"), ("easy", "easy")]
    results = [report(each, players, asked.games) for each in dungeons for players in pairings]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
