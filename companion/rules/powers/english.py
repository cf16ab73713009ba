"""A rule, read back in plain English. It speaks to the power's user."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from companion.rules.amounts import show_amount, show_amounts
from companion.rules.powers import effects
from companion.rules.powers.effects import AnyEffect, Boost, Duration
from companion.rules.powers.rule import Clause, Rule, Uses
from companion.text.words import counted, listed

Phrase = tuple[str, str]  # a subject (none for an order to the user), and what is said of it

_OUTCOMES = {"hit": "hit", "miss": "miss", "fail": "failure", "pass": "pass"}
_TRIGGERS = {
    "when hit": "When you are hit",
    "when an ally is hit": "When an ally is hit",
    "when missed": "When an attack misses you",
    "when at half": "When you first fall to half your HP",
    "when defeated": "Just before you fall",
}
# Reactions whose one target is part of what sets them off.
_PROVOKED = {
    ("when hit", "foe"): "When {} hits you",
    ("when missed", "foe"): "When {} misses you",
    ("when an ally is hit", "foe"): "When {} hits an ally",
    ("when an ally is hit", "ally"): "When {} is hit",
}
_DURATIONS = {
    "": "until the GM ends it",
    "until my turn": "until your next turn",
    "through my turn": "through your next turn",
    "through their turn": "through {their} next turn",
    "until rest": "until a rest",
}
_LASTS = re.compile(r",? (this turn|(until|through|for) [\w ]+)$")
_DRAWS = {"attacks": "attack", "saves": "save", "checks": "check", "draws": "draw"}
_NOUNS = {"foe": ("foe", "foes"), "ally": ("ally", "allies"), "": ("character", "others")}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def describe(rule: Rule) -> str:
    """What it does. `describe_terms` gives what it takes."""
    sentences, named = [], (rule.trigger, rule.aim.side) in _PROVOKED and rule.aim.most == 1
    for lead, clauses in _sentences(rule):
        phrases, target = [], "they" if named else targets(rule)
        for clause in clauses:
            who = "you" if _on_user(rule, clause) else target
            phrases.append(_phrase(rule, clause.effect, who))
            if who == target and not isinstance(clause.effect, effects.OnlyOnce):
                named = True
                target = who if phrases[-1][0] == who else "they"
        sentences.append(_capital(", ".join(filter(None, [lead, _joined(phrases)]))))
    return " ".join(f"{sentence}." for sentence in sentences)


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
    if boost.what in ("armor", "speed"):
        return f"{_change(boost)} {boost.what}"
    what = {"draws": "all draws", "incoming": "attacks against them"}
    return f"{_change(boost)} on {what.get(boost.what, f'{_draw(boost)}s')}"


def describe_held(boosts: Iterable[Boost]) -> str:
    """What a condition's boosts do."""
    return f"Whoever holds it has {listed(map(describe_boost, boosts))}."


def targets(rule: Rule) -> str:
    """Such as “up to two allies within Near range”."""
    aim, close = rule.aim, rule.reach == "close"
    if aim.side == "self":
        return "you"
    noun = _NOUNS[aim.side][aim.most != 1]
    count = {0: "all", 1: "one"}.get(aim.most, f"up to {_NUMBERS.get(aim.most, aim.most)}")
    within = f"within {rule.reach.title()} range" if rule.reach and not close else ""
    zone = ("in your zone" if close else "in one zone") * aim.zone
    kind = ", ".join(filter(None, ["Close" * (close and not aim.zone), _capital(rule.needs)]))
    return " ".join(filter(None, [count, kind, noun, zone, within]))


def _sentences(rule: Rule) -> Iterator[tuple[str, list[Clause]]]:
    """Each with the words that lead it."""
    groups: list[list[Clause]] = []
    for clause in rule.clauses:
        if groups and _runs_on(rule, groups[-1][-1], clause):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    lead = _opening(rule)
    for clauses in groups:
        outcome, each = clauses[0].outcome, _for_each(rule, clauses[0])
        if outcome:
            yield f"{'For each' if each else 'On a'} {_OUTCOMES[outcome]}", clauses
        else:
            yield ", ".join(filter(None, [lead, "for each target" * each])), clauses
        lead = "Either way" if outcome or _draws(clauses[-1].effect) else ""


def _runs_on(rule: Rule, before: Clause, clause: Clause) -> bool:
    """Nothing follows a draw in its sentence, where it would seem to depend on it."""
    alike = (before.outcome, _for_each(rule, before)) == (clause.outcome, _for_each(rule, clause))
    return alike and not _draws(before.effect) and not isinstance(clause.effect, effects.Attack)


def _draws(effect: AnyEffect) -> bool:
    return str(effect).startswith(("attack", "save", "inflict"))


def _for_each(rule: Rule, clause: Clause) -> bool:
    return clause.me and rule.aim.most != 1


def _opening(rule: Rule) -> str:
    provoked = _PROVOKED.get((rule.trigger, rule.aim.side))
    if provoked and rule.aim.most == 1:
        whom = targets(rule).removeprefix("one ")
        return provoked.format(f"{'an' if whom[0].lower() in 'aeiou' else 'a'} {whom}")
    needed = f"if you are {_capital(rule.needs)}" if rule.needs and rule.aim.side == "self" else ""
    return ", ".join(filter(None, [_TRIGGERS.get(rule.trigger), needed]))


def _on_user(rule: Rule, clause: Clause) -> bool:
    struck = (rule.trigger, rule.aim.side, rule.aim.most) == ("when hit", "ally", 1)
    return clause.me or rule.aim.side == "self" or struck


def _joined(phrases: list[Phrase]) -> str:
    """A subject is not repeated: “they take 2 ♣ damage and are Stacked”."""
    parts = [
        f"{subject} {_in_one_breath([said for _, said in group])}".strip()
        for subject, group in groupby(phrases, lambda phrase: phrase[0])
    ]
    return ", and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _in_one_breath(said: list[str]) -> str:
    """Neighbours share their “have” and their duration: “have A and B for the fight”."""
    parts = list(said)
    for place, (first, second) in enumerate(pairwise(said)):
        if (lasts := _LASTS.search(first)) and second.endswith(lasts[0]):
            parts[place] = parts[place].removesuffix(lasts[0])
    if all(part.startswith(("have ", "has ")) for part in parts):
        parts[1:] = [part.partition(" ")[2] for part in parts[1:]]
    return listed(parts)


def _phrase(rule: Rule, effect: AnyEffect, who: str) -> Phrase:
    s, be = ("s", "is") if who.startswith("one ") else ("", "are")
    match effect:
        case effects.Attack():
            return "", f"attack {_whom(who)}{_attack_terms(effect)}"
        case effects.Save(attributes):
            return who, f"save{s} with {listed(map(str.title, attributes), 'or')}"
        case effects.Hurt(amounts):
            return who, f"take{s} {_amounts(amounts)} damage"
        case effects.Heal(amounts, anywhere):
            lowest = f"{show_amount(anywhere)} HP (lowest suit first)"
            return who, f"heal{s} {lowest if anywhere else _amounts(amounts)}"
        case effects.ConditionChange(verb, name):
            start = {"inflict": f"save{s} or {be}", "afflict": be, "cure": f"{be} no longer"}
            return who, f"{start[verb]} {_capital(name)}"
        case effects.Shift(verb, zones):
            way = "" if who == "you" else " away" if verb == "push" else " toward you"
            return who, f"{be} {verb}ed {counted(zones, 'zone')}{way}"
        case effects.Mark(text, duration):
            return who, f"{be} marked “{text}” {_lasts(duration, who)}"
        case effects.Taunt(duration):
            when = _lasts(duration, who)
            return who, f"{_have(who)} Lower Hand when attacking anyone but you, {when}"
        case effects.Boost():
            return _boost(rule, effect, who)
    return _only_once(effect)


def _boost(rule: Rule, boost: Boost, who: str) -> Phrase:
    once, lasts = boost.duration.kind == "once", _lasts(boost.duration, who)
    if boost.what == "incoming":
        on = f"on {'you' if who == 'you' else _whom(who)}"
        if once:
            return f"the next attack {on}", f"has {_change(boost)}"
        return f"attacks {on}", f"have {_change(boost)} {lasts}"
    if not once or boost.what == "speed":
        return who, f"{_have(who)} {describe_boost(boost)} {lasts}"
    if boost.what == "armor":
        struck = ("when hit", True), ("when an ally is hit", False)
        now = (rule.trigger, who == "you") in struck and (who == "you" or rule.aim.side == "ally")
        hit = "that hit" if now else "the next hit"
        return who, f"{_have(who)} {describe_boost(boost)} against {hit}"
    return who, f"{_have(who)} {_change(boost)} on {_their(who)} next {_draw(boost)}"


def _only_once(effect: effects.OnlyOnce) -> Phrase:
    match effect:
        case effects.Add(name, 1):
            return name, "joins your side"
        case effects.Add(name, count):
            return f"{name} ×{count}", "join your side"
        case effects.Become(name):
            return "you", f"become {name}"
    return "a Power Card", "joins the pool"


def _attack_terms(attack: effects.Attack) -> str:
    cards = f"{counted(abs(attack.cards), 'card')} {'more' if attack.cards > 0 else 'fewer'}"
    parts = [
        attack.modifier.title(),
        cards * bool(attack.cards),
        "Upper Hand" * attack.upper,
        "Lower Hand" * attack.lower,
    ]
    terms = f" with {listed(filter(None, parts))}" if any(parts) else ""
    return terms + (f", for {_amounts(attack.extra)} extra damage" if any(attack.extra) else "")


def _change(boost: Boost) -> str:
    size = abs(boost.amount)
    amount = {"armor": show_amount(size), "speed": size}.get(boost.what, counted(size, "card"))
    sign = "+" if boost.amount > 0 else "−"
    return f"{boost.hand.title()} Hand" if boost.hand else f"{sign}{amount}"


def _draw(boost: Boost) -> str:
    if boost.what == "medicine":
        return "Medicine Draw"
    return _DRAWS.get(boost.what, f"{boost.what.title()} draw")


def _lasts(duration: Duration, who: str) -> str:
    return _DURATIONS.get(duration.kind, str(duration)).format(their=_their(who))


def _amounts(amounts: tuple[int, ...]) -> str:
    return listed(show_amounts(amounts).split(", "))


def _have(who: str) -> str:
    return "has" if who.startswith("one ") else "have"


def _whom(who: str) -> str:
    return {"they": "them", "you": "yourself"}.get(who, who)


def _their(who: str) -> str:
    return "your" if who == "you" else "their"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
