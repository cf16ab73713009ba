"""What a character can do now, and why not. The GM screen, phones and tactics all ask here."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from companion.engine.fight import moves
from companion.engine.fight.moves import Move
from companion.engine.journal import secrets
from companion.engine.powers import abilities, targeting
from companion.engine.powers.abilities import Ability
from companion.engine.powers.reactions import Moment, moments
from companion.engine.state import pool
from companion.engine.state.pool import Hand
from companion.engine.table import Table
from companion.models import Character, Condition, Power, Step
from companion.rules.costs import Cost
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import DISTANCES, Rule

VERBS = ("pay", "retry", "attack", "use", "go", "next")


@dataclass
class Option:
    """A move that is yet to be aimed and paid for, as it will stand once the steps that are due
    have been answered. Each answer is worked out when it is first asked for."""

    table: Table
    who: Character
    move: Move
    ability: Ability | None = None
    condition: Condition | None = None
    by_player: bool = False  # who aims only at those in sight, and needs leave to spend a Joker

    @property
    def rule(self) -> Rule | None:
        if self.move.verb == "attack":
            return _plain_attack(self.who.reach)
        return self.ability.rule if self.ability else None

    @property
    def cost(self) -> Cost:
        if self.ability:
            return abilities.cost_for(self.who, self.ability)
        return moves.cost_of(self.table, self.who, self.move)

    @cached_property
    def hands(self) -> list[Hand]:
        """The ways to pay, the best first."""
        found = pool.hands_for(self.table, self.cost, self.who) if self.cost.size else []
        if not self.by_player:
            return found
        proposed = moves.proposed_hand(self.table, self.who, self.move)
        own = [hand for hand in found if may_spend(self.who, hand) and hand != proposed]
        return [proposed, *own] if proposed else own

    @cached_property
    def targets(self) -> list[Character]:
        """Whom it could be used on from where they stand."""
        ability = self.ability or Ability("Attack", self.rule)
        found = abilities.candidates(self.table, self.who, ability)
        if not self.by_player:
            return found
        struck_by = [each.attacker for each in self.moments]  # the blow is felt, if not seen
        return [who for who in found if not secrets.is_secret(who) or who in struck_by]

    @cached_property
    def barred(self) -> str:
        """Why it cannot be done, whoever is in reach and whatever is in the pool."""
        if not self.who.in_play:
            return f"{self.who} is out of play."
        if not self.ability:
            return moves.barred(self.table, self.who, self.move) or ""
        if self.rule and self.rule.is_automatic:
            return "Holds at all times." if self.rule.is_trait else "Fires by itself."
        if self.is_reaction and not self.moments:
            return "A reaction."
        return abilities.obstacle(self.table, self.who, self.ability, waiting=True) or ""

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be done now. Empty if it can."""
        if self.barred:
            return self.barred
        if self.cost.size and not self.hands:
            return "The pool cannot pay."
        if self.rule and not self.targets:
            return targeting.nobody(self.table, self.who, self.rule)
        return ""

    @property
    def is_reaction(self) -> bool:
        return bool(self.rule and self.rule.is_reaction)

    @property
    def moments(self) -> list[Moment]:
        if not (self.ability and self.rule and self.rule.is_reaction):
            return []
        found = moments(self.table, self.who, self.rule, self.ability.power)
        return [each for each in found if not (self.by_player and secrets.is_secret(each.defender))]


def of(
    table: Table, who: Character, *verbs: str, by_player: bool = False, own_powers: bool = False
) -> list[Option]:
    """All of them, or those with these verbs. `own_powers` leaves out Dash, Shove and things
    carried, which spares a look at the library."""
    found = []
    for verb in verbs or VERBS:
        if verb in ("pay", "retry"):
            held = table.conditions(who)
            found += [Option(table, who, Move(verb, c.kind.name), condition=c) for c in held]
        elif verb == "use":
            known = abilities.own(table, who) if own_powers else abilities.every(table, who)
            found += [_using(table, who, ability) for ability in known]
        elif verb == "go":
            found += [Option(table, who, Move(verb, zone=n)) for n in range(len(table.scene.zones))]
        else:
            found.append(Option(table, who, Move(verb)))
    for option in found:
        option.by_player = by_player
    return found


def reactions(table: Table) -> list[Option]:
    """Anyone's that this moment allows."""
    hit = any(step.kind == "damage" for step in table.all(Step))
    if not hit and not any(who.missed_by_id for who in table.all(Character)):
        return []
    powers = (p for p in table.all(Power) if p.rule and parse_rule(p.rule).is_reaction)
    every = (_using(table, power.owner, abilities.ability_of(power)) for power in powers)
    return [option for option in every if not option.barred]


def holding_up(table: Table, hit: Step) -> list[Option]:
    """The reactions to this hit that their owners could use and pay for now."""
    asked = (each for each in reactions(table) if not each.who.lets_land)
    own = (replace(each, by_player=each.who.is_hero) for each in asked)
    return [each for each in own if any(m.hit is hit for m in each.moments) and not each.obstacle]


def reactors(table: Table, hit: Step) -> list[Character]:
    return list(dict.fromkeys(each.who for each in holding_up(table, hit)))


def round_actions(table: Table) -> list[Option]:
    """What enemies and allies could do now with a Round Action, in another's turn."""
    theirs = (p for p in table.all(Power) if p.rule and not p.owner.is_hero)
    waiting = (p for p in theirs if p.owner is not table.scene.turn)
    powers = (p for p in waiting if (r := parse_rule(p.rule)).action == "round" and not r.trigger)
    every = (_using(table, power.owner, abilities.ability_of(power)) for power in powers)
    return [option for option in every if not option.obstacle]


def may_spend(hero: Character, hand: Hand) -> bool:
    """A player spends their own Jokers, and another's only if it has been offered."""
    return all(j is hero or (j.joker_offered and hand.jokers.count(j) == 1) for j in hand.jokers)


def _using(table: Table, who: Character, ability: Ability) -> Option:
    return Option(table, who, Move("use", ability.name), ability)


@lru_cache
def _plain_attack(reach: str) -> Rule:
    return replace(parse_rule("foe: attack"), reach=reach if reach in DISTANCES else "")
