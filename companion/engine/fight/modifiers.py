"""What a draw gets from the sheet, conditions, effects and distance. Steps, odds and tactics
all ask here."""

from typing import NamedTuple

from companion import limits
from companion.engine.fight import zones
from companion.engine.powers import effects
from companion.engine.table import Table
from companion.models import Character, Effect
from companion.rules import draws
from companion.rules.draws import Advantage
from companion.rules.powers.effects import Taunt
from companion.rules.powers.parser import parse_lasting
from companion.rules.sheets import SKILLS


class Adjustment(NamedTuple):
    """Cards or a hand, and where they came from."""

    source: str
    cards: int = 0
    upper: bool = False
    lower: bool = False
    effect: Effect | None = None

    def __str__(self) -> str:
        parts = [f"{self.cards:+}" * bool(self.cards), "Upper Hand" * self.upper]
        return f"{self.source}: {', '.join(filter(None, [*parts, 'Lower Hand' * self.lower]))}"


class Terms(NamedTuple):
    base: int
    changes: tuple[Adjustment, ...]

    @property
    def extra(self) -> int:
        return sum(change.cards for change in self.changes)

    @property
    def advantage(self) -> Advantage:
        changes = self.changes
        return Advantage.of(any(c.upper for c in changes), any(c.lower for c in changes))

    @property
    def cards(self) -> int:
        wanted = draws.cards_to_draw(self.base + self.extra, self.advantage)
        return min(wanted, limits.CARDS_IN_A_DRAW)


def of_draw(
    table: Table,
    who: Character,
    kind: str,
    modifier: str,
    own: Adjustment = Adjustment(""),  # noqa: B008 - immutable
    defender: Character | None = None,
    out_of_range: bool = False,
) -> Terms:
    """`kind` is attacks, saves, checks or medicine. `own` is what the power or the GM adds."""
    drawn = who.attack_with or modifier if modifier == "attack" else modifier
    boosted = {kind, "draws", drawn, SKILLS.get(drawn)}
    changes = [own] if own.cards or own.upper or own.lower else []
    changes += [_change(each) for each in effects.boosts(table, who) if each.boost.what in boosted]
    if defender:
        incoming = (e for e in effects.boosts(table, defender) if e.boost.what == "incoming")
        changes += map(_change, incoming)
        changes += taunts(table, who, defender)
        changes += [] if out_of_range else fears(table, who)
    return Terms(who.modifier(modifier), tuple(changes))


def drew(table: Table, terms: Terms) -> None:
    """Ends the effects that work once, if the draw would have differed without them."""
    once = [c for c in terms.changes if c.effect and effects.duration_of(c.effect).kind == "once"]
    without = terms._replace(changes=tuple(c for c in terms.changes if c not in once))
    if once and (without.cards, without.advantage) != (terms.cards, terms.advantage):
        effects.use_up(table, (change.effect for change in once))


def fears(table: Table, who: Character) -> list[Adjustment]:
    """Where nobody can tell how far off its source is, a fear counts."""
    return [
        Adjustment(held.kind.name, lower=True)
        for held in table.conditions(who)
        if held.kind.lowers_attacks
        and not (
            held.source and held.source.in_play and zones.beyond(table, who, held.source, "far")
        )
    ]


def armor(table: Table, who: Character, once: bool = True) -> int:
    """In halves. Without `once`, the effects that a hit would use up are left out."""
    boosts = (each.boost for each in armor_boosts(table, who))
    return max(0, who.armor + sum(b.amount for b in boosts if once or b.duration.kind != "once"))


def armor_boosts(table: Table, who: Character) -> list[effects.Active]:
    return [each for each in effects.boosts(table, who) if each.boost.what == "armor"]


def _change(active: effects.Active) -> Adjustment:
    boost = active.boost
    upper, lower = boost.hand == "upper", boost.hand == "lower"
    return Adjustment(active.name, boost.amount, upper, lower, active.effect)


def taunts(table: Table, who: Character, defender: Character) -> list[Adjustment]:
    return [
        Adjustment(effect.name, lower=True, effect=effect)
        for effect in effects.on(table, who)
        if isinstance(parse_lasting(effect.line), Taunt)
        and effect.user
        and effect.user.in_play
        and effect.user is not defender
    ]
