"""What a power is worth to its user, in rough HP. These are guesses that rank moves; the figures
of a forecast come from playing them."""

from functools import cache
from typing import assert_never

from companion.cards import DECK, RANKS, Suit
from companion.engine.fight import chances, economy, modifiers, zones
from companion.engine.fight.modifiers import Adjustment
from companion.engine.powers import carrying_out, effects, only_once
from companion.engine.powers.targeting import same_side
from companion.engine.table import Table
from companion.engine.tactics import endurance
from companion.models import Character, ConditionKind, Power
from companion.rules import health
from companion.rules.amounts import ONE, Amounts, in_suit
from companion.rules.draws import Advantage
from companion.rules.odds import of_draw
from companion.rules.powers import effects as kinds
from companion.rules.powers.parser import parse_boosts, parse_rule
from companion.rules.powers.rule import DISTANCES, Rule
from companion.rules.sheets import SKILLS
from companion.text.words import loose

_HP = 3.0  # what a unit of `endurance.endurance` is worth, for each card of its owner's attack
_LONG = 3  # rounds that count, of something which lasts the fight
_CARD = 0.9  # one more in an attack
_LOWER_HAND = 0.35  # the share of an attack that it loses
_CRITICAL = 0.3  # the share of hits that are
_POWER_CARD = 0.35  # what the party makes of one
_STEP = 0.05  # of speed, even to one who has no need to move


def on_target(table: Table, user: Character, name: str, rule: Rule, target: Character) -> float:
    total, odds = 0.0, {"": 1.0}
    for effect, outcome, me in rule.clauses:
        who, chance = user if me else target, odds.get(outcome, 0)
        if isinstance(effect, kinds.Attack):
            hit, harm = _attack(table, user, who, effect)
            odds |= {"hit": chance * hit, "miss": chance * (1 - hit)}
            odds["crit"] = odds["hit"] * _CRITICAL
            good = -hit * harm
        elif isinstance(effect, kinds.Save):
            fail = float(chances.to_fail(table, who, effect.attributes, user))
            odds |= {"fail": chance * fail, "pass": chance * (1 - fail)}
            continue
        else:
            good = _good_for(table, user, name, effect, who)
        total += chance * (good if same_side(user, who) else -good)
    return total


def once(table: Table, user: Character, rule: Rule) -> float:
    """Of the effects that happen once, whoever the targets are."""
    return sum(
        (0.5 if outcome else 1) * _once(table, user, effect)
        for effect, outcome, _ in rule.clauses
        if isinstance(effect, kinds.OnlyOnce)
    )


def _once(table: Table, user: Character, effect: kinds.OnlyOnce) -> float:
    if only_once.obstacle(table, user, effect):
        return 0
    match effect:
        case kinds.Award():
            return -0.3 if user.is_enemy else 0.3
        case kinds.Add():  # It is worth less as the crowd grows, or its user would never fight.
            return effect.count * 6 / sum(same_side(user, each) for each in table.order)
        case kinds.Become():
            return 0 if health.above_half(table.health(user)) else 10
        case kinds.PoolChange(verb):
            loss = {"flip": 0.7, "unflip": -0.7, "discard": 1}[verb] * _POWER_CARD
            return len(only_once.cards_for(table, effect)) * (loss if user.is_enemy else -loss)
        case kinds.Tick():  # Whoever wrote it meant it to be used.
            return _POWER_CARD * abs(effect.count)
        case _:
            assert_never(effect)


def burden(table: Table, who: Character, kind: ConditionKind) -> float:
    """What a condition costs whoever has it."""
    a_round = _opens_to_a_power(table, who, kind) + kind.lowers_attacks * _LOWER_HAND * _output(who)
    if kind.shields_source:
        a_round += _output(who) / max(1, _sides(table, who)[1])
    if kind.adds_damage:
        a_round += _attacks_on(table, who)
    if kind.stops_movement and table.scene.zones:
        a_round += _output(who) / 3 if who.reach == "close" else _STEP * who.speed
    a_round -= sum(_boost(table, who, boost) for boost in parse_boosts(kind.boosts))
    return a_round * (1.5 if kind.at_turn_end else _LONG)


def _good_for(
    table: Table, user: Character, name: str, effect: kinds.AnyEffect, who: Character
) -> float:
    """What an effect is worth to whoever it is done to."""
    if who.is_unfolding or isinstance(effect, kinds.Attack | kinds.Save | kinds.OnlyOnce):
        return 0
    match effect:
        case kinds.Hurt() | kinds.Heal():
            return _hp(table, who, effect)
        case kinds.ConditionChange():
            return _condition(table, user, effect, who)
        case kinds.Shift() | kinds.Switch():
            return _moved(table, user, effect, who) if table.scene.zones else 0
        case kinds.Grant(action):
            return (action in economy.spent(who)) * _action(table, who, action)
        case kinds.Retarget():  # which may turn up a scar
            return -0.1 - _CARD * len(table.scars(who)) / len(RANKS)
        case _:
            held = any(each.name == name for each in effects.on(table, who))
            rounds = 0 if held else _rounds(table, who, effect.duration)
            return rounds and _lasting(table, user, effect, who, rounds)


def _hp(table: Table, who: Character, effect: kinds.Hurt | kinds.Heal) -> float:
    if isinstance(effect, kinds.Hurt):
        return -_harm(table, who, (effect.amounts,))
    suits = tuple(table.health(who))
    amounts = health.spread(suits, effect.anywhere) if effect.anywhere else effect.amounts
    return _weight(who) * endurance.gained(suits, who.is_hero, amounts)


def _action(table: Table, who: Character, action: str) -> float:
    """A Major or a Minor Action is of use only in their own turn."""
    if action == "round":
        return _output(who) / 2
    return (table.scene.turn is who) * _output(who) * (1 if action == "major" else 0.3)


def _moved(
    table: Table, user: Character, effect: kinds.Shift | kinds.Switch, who: Character
) -> float:
    """It counts where it decides whether they can strike, or the user can."""
    switch = isinstance(effect, kinds.Switch)
    if isinstance(effect, kinds.Shift):
        zone = zones.shifted(table, user, who, effect.verb, effect.zones)
    else:
        zone = user.zone
    if zone == who.zone:
        return 0
    gain = _output(who) * (_footing(table, who, zone) - _footing(table, who, who.zone))
    if not (switch or user.major_spent or same_side(user, who)):
        gain -= _output(user) * (_nearness(user, zone) - _nearness(user, who.zone)) / 2
    return gain - 0.1


def _footing(table: Table, who: Character, zone: int) -> float:
    """1 if from there they can strike a foe in their next turn, a little less if that takes their
    Minor Action, and otherwise 0."""
    if who.reach not in DISTANCES:
        return 1
    foes = (each for each in table.all(Character) if each.in_play and not same_side(who, each))
    gap = min((abs(foe.zone - zone) for foe in foes), default=0) - DISTANCES.index(who.reach)
    speed = zones.speed(table, who)
    return 1 if gap <= speed else 0.9 if speed and gap == speed + 1 else 0


def _nearness(user: Character, zone: int) -> bool:
    return user.reach not in DISTANCES or abs(user.zone - zone) <= DISTANCES.index(user.reach)


def _attack(
    table: Table, user: Character, who: Character, attack: kinds.Attack
) -> tuple[float, float]:
    """The chance of a hit, and the harm of one."""
    own = Adjustment("", attack.cards, attack.upper, attack.lower)
    terms = modifiers.of_draw(table, user, "attacks", attack.modifier or "attack", own, who)
    cards, advantage = terms.cards, terms.advantage
    kept = cards - (advantage is Advantage.LOWER)
    armor, house = modifiers.armor(table, who), table.campaign.house
    hits = endurance.typical_hits(kept, armor, house, attack.extra)
    return _to_hit(cards, advantage), _harm(table, who, hits)


@cache
def _to_hit(cards: int, advantage: Advantage) -> float:
    """Near enough, every Target Card is as hard to hit as any other."""
    return float(of_draw(cards, DECK[0], advantage=advantage))


def _harm(table: Table, who: Character, blows: tuple[Amounts, ...]) -> float:
    if who.is_unfolding:
        return 0
    if any(held.kind.adds_damage for held in table.conditions(who)):
        more = in_suit(who.target.suit if who.target else Suit.SPADES, ONE)
        blows = tuple(tuple(map(sum, zip(blow, more, strict=True))) for blow in blows)
    suits = tuple(table.health(who))
    return _weight(who) * endurance.lost(suits, who.is_hero, blows, table.campaign.spill)


def _condition(
    table: Table, user: Character, effect: kinds.ConditionChange, who: Character
) -> float:
    kind = carrying_out.condition_named(table, effect.name)
    if kind is None or bool(table.condition(who, kind)) != (effect.verb == "cure"):
        return 0
    if effect.verb == "inflict":
        return -burden(table, who, kind) * float(chances.to_fail(table, who, kind.attributes, user))
    return burden(table, who, kind) * (1 if effect.verb == "cure" else -1)


def _lasting(
    table: Table, user: Character, effect: kinds.Lasting, who: Character, rounds: int
) -> float:
    match effect:
        case kinds.Boost():
            return rounds * _boost(table, who, effect)
        case kinds.Taunt():
            others = _sides(table, user)[0] > 1 and health.above_half(table.health(user))
            return -rounds * _LOWER_HAND * _output(who) * others
        case kinds.Ongoing(inner):
            to_come = isinstance(inner, kinds.Heal) * (rounds - 1) * _LOWER_HAND  # of later wounds
            return rounds * _hp(table, who, inner) + to_come
        case kinds.Resist():  # half of what comes in one suit of four
            return rounds * _attacks_on(table, who) * 2 * _CARD / (2 * len(Suit))
        case kinds.Shield(halves):
            return min(halves / ONE, rounds * _attacks_on(table, who) * 2) * _CARD / 2
        case kinds.Daze():
            return -rounds * _output(who) * (not effects.daze(table, who))
        case kinds.Mark():
            return 0
        case _:
            assert_never(effect)


def _boost(table: Table, who: Character, boost: kinds.Boost) -> float:
    cards = {"upper": 1, "lower": -_LOWER_HAND * _output(who)}.get(boost.hand, boost.amount)
    drawn = who.attack_with
    if boost.what in ("attacks", "draws", drawn, SKILLS.get(drawn)):
        return _CARD * cards
    is_met = boost.what in ("incoming", "armor") and boost.duration.kind != "once"
    met = _attacks_on(table, who) if is_met else 1
    match boost.what:
        case "incoming":
            return -_CARD * cards * met
        case "armor":
            return met * max(boost.amount, -modifiers.armor(table, who)) / ONE
        case "medicine":
            return 2 * cards * (who.is_hero and bool(table.unfolding))
        case "speed":
            must_close_in = bool(table.scene.zones) and who.reach == "close"
            return cards * (_STEP + must_close_in * _STEP * _output(who))
        case "checks":
            return 0
    return 0.1 * cards


def _rounds(table: Table, who: Character, duration: kinds.Duration) -> int:
    if duration.kind == "this turn":
        return bool(table.steps) or (table.scene.turn is who and not who.major_spent)
    if duration.kind == "once" or duration.counts_turns:
        return min(duration.rounds, _LONG)
    return 2 if duration.kind == kinds.SAVE else _LONG


def _opens_to_a_power(table: Table, who: Character, kind: ConditionKind) -> bool:
    needing = (p for p in table.all(Power) if p.rule and parse_rule(p.rule).needs)
    return any(
        loose(parse_rule(power.rule).needs) == loose(kind.name)
        and power.owner.in_play
        and not same_side(power.owner, who)
        for power in needing
    )


def _weight(who: Character) -> float:
    """The harder they hit, the more it matters that they stay up."""
    return _HP * (0.5 + max(1, who.modifier("attack")))


def _output(who: Character) -> float:
    return _CARD * max(1, who.modifier("attack"))


def _attacks_on(table: Table, who: Character) -> float:
    """In a round."""
    friends, foes = _sides(table, who)
    return foes / max(1, friends)


def _sides(table: Table, who: Character) -> tuple[int, int]:
    """How many are still fighting, with them and against them."""
    every = [e.is_enemy for e in table.all(Character) if e.in_play and not e.is_unfolding]
    friends = every.count(who.is_enemy)
    return friends, len(every) - friends
