"""Paying a cost with Power Cards and Jokers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from companion.cards import RANKS, Card, Suit, find_suit
from companion.errors import Refused
from companion.rules.costs import Cost, Need
from companion.rules.house import HouseRules
from companion.text.words import counted, listed

JOKERS_A_SESSION = 2

_RUNS = [{RANKS[(start + step) % len(RANKS)] for step in range(3)} for start in range(len(RANKS))]
_KING_ACE_TWO = {13, 14, 2}
_MEANINGS = {
    "pair": "a pair is two cards of one rank",
    "triple": "three of a kind share one rank",
    "straight": "a straight is three ranks in sequence",
    "flush": "a flush is three cards of one suit",
}


class Stake(NamedTuple):
    """A Power Card, and as much of it as counts toward a cost."""

    card: Card
    rank: int | None
    suit: Suit | None

    @classmethod
    def of(cls, card: Card, face_down: bool, house: HouseRules) -> "Stake":
        if not face_down:
            return cls(card, card.rank, card.suit)
        return cls(card, card.rank if house.face_down_rank else None, None)


class Payment(NamedTuple):
    cards: tuple[Card, ...]
    jokers: int


def pool_limit(level: int) -> int:
    return next(
        size for top, size in ((3, 10), (5, 12), (7, 13), (9, 15), (10, 16)) if level <= top
    )


def fits(need: Need, stakes: Sequence[Stake], house: HouseRules) -> bool:
    """Whether these cards meet the need, with Jokers for any that are missing."""
    ranks = {stake.rank for stake in stakes}
    suits = {stake.suit for stake in stakes}
    match need.kind:
        case "any":
            return True
        case "pair" | "triple":
            return None not in ranks and len(ranks) <= 1
        case "flush":
            return None not in suits and len(suits) <= 1
        case "straight":
            runs = (run for run in _RUNS if house.wrap_straights or run != _KING_ACE_TWO)
            return len(ranks) == len(stakes) and any(ranks <= run for run in runs)
        case "red" | "black":
            return all(suit is not None and suit.red == (need.kind == "red") for suit in suits)
    return suits <= {find_suit(need.kind)}


@lru_cache(maxsize=256)
def payments(
    cost: Cost, pool: tuple[Stake, ...], jokers: int, house: HouseRules, most: int = 6
) -> tuple[Payment, ...]:
    """The ways to pay that use fewest Jokers. Face-down cards go first, being worth least."""
    offered = sorted(pool, key=lambda stake: stake.suit is not None)
    if (wild := fewest_jokers(cost, pool, jokers, house)) is None:
        return ()
    ways = islice(_ways(cost.needs, offered, wild, house), 20 * most)
    hands = {frozenset(way): way for way in ways}.values()
    best = sorted(hands, key=lambda way: sum(stake.suit is not None for stake in way))
    return tuple(Payment(tuple(stake.card for stake in way), wild) for way in best[:most])


@lru_cache(maxsize=256)
def fewest_jokers(
    cost: Cost, pool: tuple[Stake, ...], jokers: int, house: HouseRules
) -> int | None:
    """None if even all of them are too few."""
    for wild in range(max(0, cost.size - len(pool)), min(jokers, cost.size) + 1):
        if next(_ways(cost.needs, pool, wild, house), None) is not None:
            return wild
    return None


def check_payment(cost: Cost, stakes: Sequence[Stake], jokers: int, house: HouseRules) -> None:
    """Refuse a wrong hand, with the reason."""
    if (given := len(stakes) + jokers) != cost.size:
        raise Refused(f"The cost is {cost}: {counted(cost.size, 'card')}, not {given}.")
    if fewest_jokers(cost, tuple(stakes), jokers, house) is not None:
        return
    face_up = tuple(Stake.of(stake.card, False, house) for stake in stakes)
    if fewest_jokers(cost, face_up, jokers, house) is not None:
        lacks = "suit or colour" if house.face_down_rank else "rank, suit or colour"
        raise Refused(f"That is not {cost}: a face-down card has no {lacks}.")
    if fewest_jokers(cost, tuple(stakes), jokers, house._replace(wrap_straights=True)) is not None:
        raise Refused("K-A-2 is not a straight, unless the house rule is switched on.")
    meanings = dict.fromkeys(_MEANINGS[need.kind] for need in cost.needs if need.kind in _MEANINGS)
    raise Refused(f"That is not {cost}: {listed(meanings) or 'the suits do not match'}.")


def _ways(
    needs: Sequence[Need], pool: Sequence[Stake], jokers: int, house: HouseRules
) -> Iterator[tuple[Stake, ...]]:
    if not needs:
        yield ()
        return
    need, later = needs[0], needs[1:]
    if sum(_shortfall(each, pool, house) for each in needs) > jokers:
        return
    usable = [stake for stake in pool if fits(need, [stake], house)]
    for wild in range(min(jokers, need.size) + 1):
        for taken in combinations(usable, need.size - wild):
            if fits(need, taken, house):
                rest = [stake for stake in pool if stake not in taken]
                yield from (taken + way for way in _ways(later, rest, jokers - wild, house))


def _shortfall(need: Need, pool: Sequence[Stake], house: HouseRules) -> int:
    """The fewest Jokers that this need could take."""
    return max(0, need.size - sum(fits(need, [stake], house) for stake in pool))
