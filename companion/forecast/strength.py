"""A guess at how a fight will go, before any is played. It says where a search begins."""

from collections.abc import Iterable, Iterator
from math import log
from typing import NamedTuple

from companion.engine.powers import library
from companion.engine.table import Table
from companion.forecast.lineups import Squad
from companion.models import BestiaryEntry, Character
from companion.rules.powers.effects import Attack
from companion.rules.powers.parser import parse_rule

STEEPNESS = 3.0  # of the log-odds that someone Unfolds, against the log of the enemies' strength
_EVEN = 1.35  # their strength over the party's, at which those odds are even


class Side(NamedTuple):
    """What it deals out, and what it can take. Its strength is the one times the other."""

    blows: float
    bulk: float

    @classmethod
    def of(cls, members: Iterable["Side"]) -> "Side":
        return cls(*map(sum, zip(*members, strict=True)))

    @property
    def strength(self) -> float:
        return log(max(self.blows * self.bulk, 1))


def of_party(table: Table) -> Side:
    present = (who for who in table.characters if who.in_play and not who.is_enemy)
    return Side.of(_one(table, who, sum(hp.current for hp in table.health(who))) for who in present)


def of_squad(table: Table, squad: Squad) -> Side:
    """Of one of its copies."""
    sheet = squad.sheet(table)
    return _one(table, sheet, sum(sheet.hp))


def log_odds(party: Side, enemies: Side) -> float:
    """That someone Unfolds."""
    return STEEPNESS * (enemies.strength - party.strength - log(_EVEN))


def _one(table: Table, who: Character | BestiaryEntry, hp: int) -> Side:
    """More cards both hit more often and hurt more, so they count twice over."""
    cards = max(1, who.modifier("attack"))
    more = sum(max(1, cards + change) ** 2 for change in _more_attacks(table, who))
    return Side(cards**2 + more, hp + 4 * who.armor)


def _more_attacks(table: Table, who: Character | BestiaryEntry) -> Iterator[int]:
    """For each that they have besides their Major Action's, the cards that it adds."""
    for rule in (parse_rule(power.rule) for power in library.powers_of(table, who) if power.rule):
        first = rule.clauses[0].effect
        if isinstance(first, Attack) and rule.action != "major" and not rule.cost.size:
            yield from [first.cards] * (rule.aim.most or 2)
