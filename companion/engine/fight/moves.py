"""A character's own move, held strictly to the rules: what a phone asks for, or tactics choose."""

from typing import NamedTuple

from companion.engine.fight import draws, economy, turns, zones
from companion.engine.journal.phrases import Phrase, phrase
from companion.engine.powers import abilities, reactions, targeting
from companion.engine.powers.abilities import Ability
from companion.engine.powers.targeting import Aimed
from companion.engine.state import conditions, health, pool
from companion.engine.state.pool import Hand
from companion.engine.state.validation import require_in_play
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character, Condition
from companion.rules.costs import Cost


class Move(NamedTuple):
    verb: str  # attack, use, go, retry, pay, flee or next
    subject: str = ""  # the name of the power or the condition
    targets: tuple[Character, ...] = ()
    zone: int | None = None
    hand: Hand = Hand()  # to pay with; empty for the best there is
    group: tuple[Character, ...] = ()  # who attack together, each on the target in their place


def obstacle(table: Table, who: Character, move: Move, waiting: bool = False) -> str | None:
    """Why it cannot be made. With `waiting`, once the steps that are due have been answered."""
    try:
        for each in (who, *move.targets):
            require_in_play(each)
        if move.zone is not None and move.zone >= len(table.scene.zones):
            return "That zone is no longer there."
        if move.verb == "use":
            return _use_obstacle(table, who, move, waiting)
        found = barred(table, who, move) or _plain_obstacle(table, who, move)
    except Refused as refusal:
        return refusal.reason
    return found or ("A step is due first." if table.steps and not waiting else None)


def barred(table: Table, who: Character, move: Move) -> str | None:
    """For any move but a power: why it cannot be made, whatever its target or its payment."""
    return _BARS[move.verb](table, who, move)


def play(table: Table, who: Character, move: Move) -> None:
    if why := obstacle(table, who, move):
        raise Refused(why)
    match move.verb:
        case "attack" if move.group:
            draws.group_attack(table, move.group, move.targets)
        case "attack":
            draws.attack(table, who, move.targets[0])
        case "use":
            aimed = Aimed(move.targets, move.zone)
            abilities.use(table, who, ability(table, who, move.subject), move.hand, aimed)
        case "go":
            zones.go(table, [who], move.zone or 0)
        case "retry":
            conditions.retry(table, _condition(table, who, move))
        case "pay":
            conditions.pay_off(table, _condition(table, who, move), move.hand)
        case "flee":
            health.flee(table, who)
        case "next":
            turns.end_turn(table)


def described(table: Table, move: Move) -> Phrase:
    """Such as “use Toll on Yard”."""
    template = {
        "attack": "attack {target:crowd}[, as a group of {group}]",
        "use": "use {subject}[ on {zone}| on {target:crowd}][, paying {hand}]",
        "go": "go to {zone}",
        "retry": "repeat the {subject} save",
        "pay": "pay off {subject}[, paying {hand}]",
        "flee": "flee",
        "next": "end the turn",
    }[move.verb]
    zone = None if move.zone is None else table.scene.zones[move.zone]
    hand = pool.as_seen(table, move.hand).words
    more = {"target": list(dict.fromkeys(move.targets)), "group": len(move.group) or None}
    return phrase(template, subject=move.subject, zone=zone, hand=hand, **more)


def ability(table: Table, who: Character, name: str) -> Ability:
    for known in (abilities.own, abilities.every):  # the second looks through the library
        for each in known(table, who):
            if each.name == name:
                return each
    raise Refused(f"{who} has no power called {name}.")


def cost_of(table: Table, who: Character, move: Move) -> Cost:
    if move.verb == "use":
        return abilities.cost_for(who, ability(table, who, move.subject))
    return conditions.cost_of(_condition(table, who, move)) if move.verb == "pay" else Cost(())


def proposed_hand(table: Table, who: Character, move: Move) -> Hand:
    """The hand that a player has put up for this payment, if any."""
    return (
        conditions.proposal(table, _condition(table, who, move)) if move.verb == "pay" else Hand()
    )


def payment(table: Table, who: Character, move: Move) -> Hand:
    """What the move would spend if it were played now."""
    if hand := move.hand or proposed_hand(table, who, move):
        return hand
    cost = cost_of(table, who, move)
    return next(iter(pool.hands_for(table, cost, who)), Hand()) if cost.size else Hand()


def cost_obstacle(table: Table, who: Character, cost: Cost, hand: Hand = Hand()) -> str | None:  # noqa: B008
    if hand:
        try:
            pool.check(table, cost, hand)
        except Refused as refusal:
            return str(refusal)
    elif pool.jokers_needed(table, cost) is None:
        return f"The pool and the Jokers cannot make {cost}."
    return None


def _condition(table: Table, who: Character, move: Move) -> Condition:
    for held in table.conditions(who):
        if held.kind.name == move.subject:
            return held
    raise Refused(f"{who} is not {move.subject}.")


def _use_obstacle(table: Table, who: Character, move: Move, waiting: bool) -> str | None:
    used = ability(table, who, move.subject)
    if found := abilities.obstacle(table, who, used, waiting):
        return found
    wrong = _aim_obstacle(table, who, used, move)
    return wrong or cost_obstacle(table, who, abilities.cost_for(who, used), move.hand)


def _aim_obstacle(table: Table, who: Character, used: Ability, move: Move) -> str | None:
    """A hero's move is judged by what players can see, so that no refusal gives anyone away."""
    if not (rule := used.rule):
        return None
    aimed, chosen = Aimed(move.targets, move.zone), move.targets or move.zone is not None
    settled = reactions.aims_at_its_moment(rule)
    if not (chosen or settled) and targeting.without_choice(table, who, rule) is None:
        return "Choose whom it is used on."
    targets, wrong = abilities.choose(table, who, used, aimed)
    unseen = all(target.hidden for target in targets) and not (rule.is_reaction and not chosen)
    if who.is_hero and not wrong and unseen:
        return targeting.nobody(table, who, rule, move.zone)
    return wrong


def _plain_obstacle(table: Table, who: Character, move: Move) -> str | None:
    if move.verb != "attack":
        return cost_obstacle(table, who, cost_of(table, who, move), move.hand)
    if len(move.targets) != (len(move.group) or 1) or move.targets[0] is who:
        return "An attack is on one other character."
    return draws.reach_obstacle(table, who, move.targets[0])


def _attack_obstacle(table: Table, who: Character, move: Move) -> str | None:
    if who.is_unfolding:
        return f"{who} is Unfolding, and takes no actions."
    return economy.obstacle(table, who, "major") if table.scene.fighting else "No fight is on."


def _go_obstacle(table: Table, who: Character, move: Move) -> str | None:
    if move.zone is None or move.zone == who.zone:
        return f"{who} is there already."
    return zones.go_obstacle(table, who, move.zone)


def _retry_obstacle(table: Table, who: Character, move: Move) -> str | None:
    held = _condition(table, who, move)
    return conditions.retry_obstacle(table, held) or economy.obstacle(table, who, "major")


def _pay_obstacle(table: Table, who: Character, move: Move) -> str | None:
    return conditions.payment_obstacle(table, _condition(table, who, move))


def _next_obstacle(table: Table, who: Character, move: Move) -> str | None:
    ending = any(step.kind == "pass_turn" for step in table.steps)
    return None if table.scene.turn is who and not ending else f"It is not {who}’s turn."


_BARS = {
    "attack": _attack_obstacle,
    "go": _go_obstacle,
    "retry": _retry_obstacle,
    "pay": _pay_obstacle,
    "flee": _next_obstacle,
    "next": _next_obstacle,
}
