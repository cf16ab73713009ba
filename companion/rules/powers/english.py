"""A rule, read back in plain English."""

from companion.rules.amounts import show_amount, show_amounts
from companion.rules.powers import effects
from companion.rules.powers.effects import AnyEffect, Boost, Duration
from companion.rules.powers.rule import Clause, Rule, Uses
from companion.text.words import counted, listed

_OUTCOMES = {
    "hit": "On a hit, ",
    "miss": "On a miss, ",
    "fail": "On a failure, ",
    "pass": "On a pass, ",
}
_TRIGGERS = {
    "when hit": "When you are hit",
    "when an ally is hit": "When an ally is hit",
    "when missed": "When an attack misses you",
    "when at half": "When you first fall to half your HP",
    "when defeated": "Just before you fall",
}
_DURATIONS = {
    "": "until the GM ends it",
    "until my turn": "until your next turn",
    "through my turn": "through your next turn",
    "through their turn": "through {their} next turn",
    "until rest": "until a rest",
}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def describe(rule: Rule) -> str:
    """What it does. `describe_terms` gives what it takes."""
    sentences: list[str] = []
    named, last = False, ""
    for clause in rule.clauses:
        on_user = clause.me or rule.aim.side == "self"
        who = "you" if on_user else "they" if named else targets(rule)
        several = who in ("you", "they") or who.startswith(("up to", "all"))
        text = _effect(clause.effect, who, several)
        named = named or not (on_user or isinstance(clause.effect, effects.OnlyOnce))
        if clause.outcome and clause.outcome == last:
            sentences[-1] += f", and {text}"
        else:
            sentences.append(_lead(rule, clause, first=not sentences) + text)
        last = clause.outcome
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences)


def describe_terms(rule: Rule) -> str:
    """Such as “Minor Action · costs ♠ · once a fight”."""
    action = "Free" if rule.action == "free" else f"{rule.action.title()} Action"
    cost = f"costs {rule.cost}" if rule.cost.size else ""
    parts = ["Phase" if rule.is_phase else action, cost, rule.uses and describe_uses(rule.uses)]
    return " · ".join(filter(None, parts))


def describe_uses(uses: Uses) -> str:
    if uses.recharge:
        return f"recharges on a {uses.recharge} card"
    if uses.period:
        return f"{ {1: 'once', 2: 'twice'}.get(uses.times, f'{uses.times} times') } a {uses.period}"
    return f"{counted(uses.times, 'use')} in all"


def describe_boost(boost: Boost) -> str:
    """Such as “Upper Hand on attacks”."""
    sign = "+" if boost.amount > 0 else "−"
    if boost.what in ("armor", "speed"):
        size = show_amount(abs(boost.amount)) if boost.what == "armor" else abs(boost.amount)
        return f"{sign}{size} {boost.what}"
    change = (
        f"{boost.hand.title()} Hand" if boost.hand else sign + counted(abs(boost.amount), "card")
    )
    what = {"draws": "all draws", "medicine": "Medicine Draws", "incoming": "attacks against them"}
    plain = boost.what if boost.what in effects.DRAWS else f"{boost.what.title()} draws"
    return f"{change} on {what.get(boost.what, plain)}"


def targets(rule: Rule) -> str:
    aim, reach = rule.aim, rule.reach.title()
    if rule.is_reaction and aim.most == 1 and aim.side:
        noun = "the attacker" if aim.side == "foe" else "whoever was hit"
        return noun + (f", if {_within(reach)}," if reach else "")
    one, many = {"foe": ("foe", "foes"), "ally": ("ally", "allies")}.get(
        aim.side, ("character", "others")
    )
    kind = " ".join(filter(None, [rule.needs.title(), reach * (reach == "Close" and not aim.zone)]))
    kind += " " * bool(kind)
    if aim.zone:
        where = "your zone" if reach == "Close" else f"one zone {_within(reach)}".strip()
        return f"all {kind}{many} in {where}"
    if aim.most == 1:
        words = f"one {kind}{one}"
    elif aim.most:
        words = f"up to {_NUMBERS.get(aim.most, aim.most)} {kind}{many}"
    else:
        words = f"all {kind}{many}"
    return f"{words} {_within(reach)}" if reach in ("Near", "Far") else words


def _within(reach: str) -> str:
    return reach if reach in ("", "Close") else f"within {reach}"


def _lead(rule: Rule, clause: Clause, first: bool) -> str:
    if first and rule.trigger:
        return f"{_TRIGGERS[rule.trigger]}, "
    return _OUTCOMES.get(clause.outcome, "")


def _effect(effect: AnyEffect, who: str, several: bool) -> str:
    def do(verb: str, one: str = "") -> str:
        return f"{who} {verb if several else one or verb + 's'}"

    whom, be = {"they": "them", "you": "yourself"}.get(who, who), "are" if several else "is"
    match effect:
        case effects.Attack():
            return f"attack {whom}{_attack_terms(effect)}"
        case effects.Save(attributes):
            return f"{do('save')} with {listed(map(str.title, attributes), 'or')}"
        case effects.Hurt(amounts):
            return f"{do('take')} {show_amounts(amounts)}"
        case effects.Heal(amounts, anywhere):
            where = f"{show_amount(anywhere)}, lowest suit first"
            return f"{do('heal')} {where if anywhere else show_amounts(amounts)}"
        case effects.ConditionChange(verb, name):
            start = {"inflict": f"{do('save')} or {be}", "afflict": f"{who} {be}"}
            return f"{start.get(verb, f'{who} {be} no longer')} {name[0].upper()}{name[1:]}"
        case effects.Shift(verb, zones):
            way = "away" if verb == "push" else "toward you"
            return f"{verb} {whom} {counted(zones, 'zone')} {way}"
        case effects.Boost() | effects.Taunt() | effects.Mark():
            return _lasting(effect, do("have", "has"), whom, "your" if who == "you" else "their")
    return _only_once(effect)


def _lasting(effect: effects.Lasting, have: str, whom: str, their: str) -> str:
    lasts = _duration(effect.duration).format(their=their)
    if isinstance(effect, effects.Mark):
        return f"mark {whom} “{effect.text}” {lasts}"
    if isinstance(effect, effects.Taunt):
        return f"{have} Lower Hand when attacking anyone but you, {lasts}"
    if effect.what == "incoming":
        change = describe_boost(effect).partition(" on ")[0]
        return f"attacks on {whom.replace('yourself', 'you')} have {change} {lasts}"
    return f"{have} {describe_boost(effect)}{',' * (lasts == 'once')} {lasts}"


def _only_once(effect: effects.OnlyOnce) -> str:
    match effect:
        case effects.Add(name, count):
            return f"{name}{f' ×{count} join' if count > 1 else ' joins'} your side"
        case effects.Become(name):
            return f"you become {name}"
    return "a Power Card joins the pool"


def _duration(duration: Duration) -> str:
    return _DURATIONS.get(duration.kind, str(duration))


def _attack_terms(attack: effects.Attack) -> str:
    cards = f"{counted(abs(attack.cards), 'card')} {'more' if attack.cards > 0 else 'fewer'}"
    parts = [
        attack.modifier.title(),
        cards * bool(attack.cards),
        "Upper Hand" * attack.upper,
        "Lower Hand" * attack.lower,
    ]
    terms = f" with {listed(filter(None, parts))}" if any(parts) else ""
    return terms + (f", for {show_amounts(attack.extra)} extra" if any(attack.extra) else "")
