"""Using a power: whether it can be used, paying for it, and setting its rule going."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion import limits
from companion.engine.campaign import items
from companion.engine.fight import economy, turns
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library, reactions, targeting
from companion.engine.powers.targeting import Aimed
from companion.engine.state import pool
from companion.engine.state.pool import Hand
from companion.engine.state.validation import require_clear, require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, JournalEntry, Power, Use, UseTarget
from companion.rules.costs import Cost, parse_cost
from companion.rules.powers.parser import parse_rule
from companion.rules.powers.rule import Rule
from companion.text.words import fold


class Ability(NamedTuple):
    """Anything that `use` can name: a power of one's own, a thing carried, or what everyone has."""

    name: str
    rule: Rule | None
    cost: Cost = Cost(())
    prose: str = ""
    power: Power | None = None
    carried: bool = False  # a thing named for a power in the library, which is used up

    def __str__(self) -> str:
        return self.name

    @property
    def pk(self) -> int:
        return self.power.pk if self.power else 0


DASH = Ability("Dash", parse_rule("minor, self: boost speed +1 this turn"))
SHOVE = Ability("Shove", parse_rule("minor, foe, close: save strength; fail: push 1"))


def ability_of(power: library.AnyPower) -> Ability:
    rule = parse_rule(power.rule) if power.rule else None
    own = power if isinstance(power, Power) else None
    return Ability(power.name, rule, parse_cost(power.cost), power.effect, own)


def own(table: Table, who: Character) -> list[Ability]:
    return [ability_of(power) for power in library.powers_of(table, who)]


def others(table: Table, who: Character) -> list[Ability]:
    """What they can use besides their own powers, which win where a name is shared."""
    things = (ability_of(power)._replace(carried=True) for power in items.usable(table, who))
    return [*things, DASH, SHOVE]


def every(table: Table, who: Character) -> list[Ability]:
    found = own(table, who)
    names = {fold(each.name) for each in found}
    return found + [each for each in others(table, who) if fold(each.name) not in names]


def cost_for(who: Character, ability: Ability) -> Cost:
    """Only heroes pay."""
    return ability.cost if who.is_hero else Cost(())


def action_of(table: Table, who: Character, ability: Ability) -> str:
    return ability.rule.action if ability.rule else economy.plain_action(table, who)


def obstacle(table: Table, who: Character, ability: Ability, waiting: bool = False) -> str | None:
    """Why it cannot be used now, on anyone. With `waiting`, once the steps are answered."""
    rule, action = ability.rule, action_of(table, who, ability)
    if who.is_unfolding:
        return f"{who} is Unfolding, and takes no actions."
    if rule and rule.is_automatic:
        does = "holds at all times" if rule.is_trait else f"fires by itself, {rule.trigger}"
        return f"{ability.name} {does}."
    if rule and rule.is_reaction and not reactions.moments(table, who, rule, ability.power):
        repeat = reactions.moments(table, who, rule)
        return _repeat(ability) if repeat else f"{ability.name} is for {rule.trigger}."
    if ability.power and economy.uses_left(ability.power) == 0:
        recharges = rule and rule.uses and rule.uses.recharge
        return f"{ability.name} {'has not recharged' if recharges else 'has no use left'}."
    if found := economy.obstacle(table, who, action):
        return found
    if rule and table.steps and not (waiting or rule.is_reaction or action in ("round", "free")):
        return f"A step is due first. {ability.name} takes a {action.title()} Action."
    return None


def use(
    table: Table,
    who: Character,
    ability: Ability,
    hand: Hand = Hand(),  # noqa: B008 - immutable
    aimed: Aimed = Aimed(),  # noqa: B008 - immutable
    force: bool = False,
) -> None:
    for each in (who, *aimed.characters):
        require_in_play(each)
    if ability.rule is None:
        _use_by_hand(table, who, ability, hand, aimed.characters, force)
        return
    if ability.rule.is_trait:  # which even the GM cannot force
        raise Refused(f"{ability.name} holds at all times.")
    forced = require_clear(obstacle(table, who, ability), force)
    targets, wrong = choose(table, who, ability, aimed)
    forced |= require_clear(wrong, force)
    hand = _pay(table, who, ability, hand)
    _spend(table, who, ability, targets)
    heading = say_used(table, Kind.POWER, who, ability, targets, hand=hand.words, override=forced)
    with table.under(heading):
        _use_up(table, who, ability)
        aim(table, begin(table, who, ability), targets)


def fire(
    table: Table,
    kind: Kind,
    who: Character,
    ability: Ability,
    targets: Sequence[Character] | None,
    **more: Any,
) -> None:
    """By itself, with no action and no cost. With `targets` None, a step asks for them."""
    assert ability.power and ability.rule
    ability.power.used += bool(ability.rule.uses)
    with table.under(say_used(table, kind, who, ability, targets or (), **more)):
        aim(table, begin(table, who, ability, ask=targets is None), targets or ())


def choose(
    table: Table, who: Character, ability: Ability, aimed: Aimed
) -> tuple[list[Character], str | None]:
    """The targets, and what is wrong with them. A reaction that names none takes the first hit."""
    rule = ability.rule
    assert rule
    if reactions.aims_at_its_moment(rule) and aimed == Aimed():
        aimed = Aimed(candidates(table, who, ability)[:1])
    targets, wrong = targeting.choose(table, who, rule, aimed)
    repeats = rule.is_reaction and not reactions.answered(table, who, rule, ability.power, targets)
    return targets, wrong or (_repeat(ability) if repeats else None)


def candidates(table: Table, who: Character, ability: Ability) -> list[Character]:
    rule = ability.rule
    found = targeting.candidates(table, who, rule) if rule else []
    if rule and rule.is_reaction and reactions.moments(table, who, rule):
        return [t for t in found if reactions.answered(table, who, rule, ability.power, [t])]
    return found


def begin(table: Table, who: Character, ability: Ability, ask: bool = False) -> Use:
    """With `ask`, a step gets the targets first."""
    started = table.add(Use, user=who, name=ability.name, rule=str(ability.rule))
    if ask:
        table.queue("targets", who, use=started)
    table.queue("effect", use=started)
    return started


def aim(table: Table, started: Use, targets: Sequence[Character]) -> None:
    for target in targets:
        table.add(UseTarget, use=started, character=target)


def say_used(
    table: Table,
    kind: Kind,
    who: Character,
    ability: Ability,
    targets: Sequence[Character],
    **more: Any,
) -> JournalEntry:
    text = "{who} uses {power}[ on {target:crowd}][, paying {hand}][{extra}, as an extra action]."
    named = [] if list(targets) == [who] else list(targets)
    values: dict[str, Any] = {"hand": "", "extra": False} | more
    return table.say(kind, text, who=who, power=ability, target=named, **values)


def _use_by_hand(
    table: Table,
    who: Character,
    ability: Ability,
    hand: Hand,
    targets: Sequence[Character],
    force: bool,
) -> None:
    """A power with no rule is paid for, and the GM does the rest."""
    turns.take_action(table, who)
    forced = require_clear(economy.plain_obstacle(table, who), force)
    hand = _pay(table, who, ability, hand)
    extra = economy.spend_or_go_extra(table, who, economy.plain_action(table, who))
    paid = (hand.words or "nothing") if who.is_hero else ""
    say_used(table, Kind.POWER, who, ability, targets, hand=paid, extra=extra, override=forced)
    _use_up(table, who, ability)


def _use_up(table: Table, who: Character, ability: Ability) -> None:
    if ability.carried:
        items.use_up(table, who, ability.name)


def _pay(table: Table, who: Character, ability: Ability, hand: Hand) -> Hand:
    if who.is_hero:
        return pool.pay(table, ability.cost, hand, who) if hand or ability.cost.size else hand
    if hand:
        raise Refused(f"Only heroes spend the pool: {who} uses powers at no cost.")
    return hand


def _repeat(ability: Ability) -> str:
    return f"{ability.name} has already answered that hit."


def _spend(table: Table, who: Character, ability: Ability, targets: Sequence[Character]) -> None:
    rule = ability.rule
    assert rule
    economy.spend(table, who, rule.action)
    if table.scene.turn is who:
        table.scene.action_taken = True
    if rule.is_reaction and (
        moment := reactions.answered(table, who, rule, ability.power, targets)
    ):
        reactions.close(moment, ability.power)
    if power := ability.power:
        power.used = min(power.used + bool(rule.uses), limits.USES)
        power.fired |= rule.is_phase
