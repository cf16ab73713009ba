"""Resistance and shields, which soften damage after armor."""

from typing import NamedTuple

from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character, Effect
from companion.rules import health
from companion.rules.amounts import Amounts
from companion.rules.powers.effects import Resist, Shield
from companion.text.words import listed


class Softened(NamedTuple):
    amounts: Amounts
    resisted_by: tuple[Effect | None, ...] = ()  # None for a trait
    shields: tuple[tuple[Effect, int], ...] = ()  # each with what it takes

    @property
    def note(self) -> str:
        """It names no power, since an enemy's are secret."""
        ways = ["resistance"] * bool(self.resisted_by) + ["a shield"] * bool(self.shields)
        return f", after {listed(ways)}" if ways else ""


def softened(table: Table, who: Character, amounts: Amounts) -> Softened:
    """It changes nothing."""
    held: list[tuple[Effect | None, Resist]] = [*effects.of_kind(table, who, Resist)]
    held += [(None, resist) for _, resist in effects.traits(table, who, Resist)]
    if held := [(effect, resist) for effect, resist in held if amounts[resist.suit]]:
        amounts = health.resisted(amounts, {resist.suit for _, resist in held})
    shields = []
    for effect, _ in effects.of_kind(table, who, Shield):
        if taken := min(effect.left, sum(amounts)):
            amounts = health.shielded(amounts, taken)
            shields.append((effect, taken))
    return Softened(amounts, tuple(effect for effect, _ in held), tuple(shields))


def wear(table: Table, who: Character, hit: Softened) -> None:
    """Once the hit has been told. One who fell to it holds nothing any more."""
    for effect, taken in hit.shields:
        effect.left -= taken
    used = (
        each for each in effects.on(table, who) if each in (*hit.resisted_by, *dict(hit.shields))
    )
    effects.use_up(table, used)
    effects.end(table, (e for e, _ in effects.of_kind(table, who, Shield) if not e.left))
