"""A rule, read back in plain English. It speaks to the power's user."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from companion.rules.powers import effects
from companion.rules.powers.effects import Boost
from companion.rules.powers.effects.base import Phrase, Subject
from companion.rules.powers.effects.syntax import capital
from companion.rules.powers.rule import Clause, Rule, Uses
from companion.text.words import counted, listed

_OUTCOMES = {
    "hit": "hit",
    "crit": "critical hit",
    "miss": "miss",
    "fail": "failure",
    "pass": "pass",
}
_TRIGGERS = {
    "when hit": "When you are hit",
    "when an ally is hit": "When an ally is hit",
    "when missed": "When an attack misses you",
    "when at half": "When you first fall to half your HP",
    "when defeated": "Just before you fall",
    "when the fight starts": "When the fight starts",
    "when my turn starts": "When your turn starts",
    "when my turn ends": "When your turn ends",
    "when an ally falls": "Whenever an ally falls",
    "always": "At all times",
}
# Reactions whose one target is part of what sets them off.
_PROVOKED = {
    ("when hit", "foe"): "When {} hits you",
    ("when missed", "foe"): "When {} misses you",
    ("when an ally is hit", "foe"): "When {} hits an ally",
    ("when an ally is hit", "ally"): "When {} is hit",
}
_LASTS = re.compile(r",? (this turn|(until|through|for|while) [\w ]+)$")
_NOUNS = {"foe": ("foe", "foes"), "ally": ("ally", "allies"), "": ("character", "others")}
_NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}


def describe(rule: Rule) -> str:
    """What it does. `describe_terms` gives what it takes."""
    sentences, named = [], (rule.trigger, rule.aim.side) in _PROVOKED and rule.aim.most == 1
    for lead, clauses in _sentences(rule):
        phrases, target = [], "they" if named else targets(rule)
        for clause in clauses:
            who = "you" if _on_user(rule, clause) else target
            phrases.append(clause.effect.phrase(_subject(rule, who)))
            if who == target and not isinstance(clause.effect, effects.OnlyOnce):
                named = True
                target = who if phrases[-1][0] == who else "they"
        sentences.append(capital(", ".join(filter(None, [lead, _joined(phrases)]))))
    told = " ".join(f"{sentence}." for sentence in sentences)
    return told.replace(" until the GM ends it", "") if rule.is_trait else told


def describe_terms(rule: Rule) -> str:
    """Such as “Minor Action · costs ♠ · once a fight”."""
    action = "Free" if rule.action == "free" else f"{rule.action.title()} Action"
    cost = f"costs {rule.cost}" if rule.cost.size else ""
    parts = [kind_of(rule) or action, cost, rule.uses and describe_uses(rule.uses)]
    return " · ".join(filter(None, parts))


def kind_of(rule: Rule) -> str:
    """What stands in place of the action, for a power that takes none."""
    if not rule.is_automatic:
        return ""
    return "Phase" if rule.is_phase else "Trait" if rule.is_trait else "By itself"


def describe_uses(uses: Uses) -> str:
    if uses.recharge:
        return f"recharges on a {uses.recharge} card"
    if uses.period:
        return f"{ {1: 'once', 2: 'twice'}.get(uses.times, f'{uses.times} times') } a {uses.period}"
    return f"{counted(uses.times, 'use')} in all"


def describe_boost(boost: Boost) -> str:
    """Such as “Upper Hand on attacks”."""
    return boost.does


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
    kind = ", ".join(filter(None, ["Close" * (close and not aim.zone), capital(rule.needs)]))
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
        lead = "Either way" if outcome or clauses[-1].effect.draws else ""


def _runs_on(rule: Rule, before: Clause, clause: Clause) -> bool:
    """Nothing follows a draw in its sentence, where it would seem to depend on it."""
    alike = (before.outcome, _for_each(rule, before)) == (clause.outcome, _for_each(rule, clause))
    return alike and not before.effect.draws and not isinstance(clause.effect, effects.Attack)


def _for_each(rule: Rule, clause: Clause) -> bool:
    return clause.me and rule.aim.most != 1


def _opening(rule: Rule) -> str:
    provoked = _PROVOKED.get((rule.trigger, rule.aim.side))
    if provoked and rule.aim.most == 1:
        whom = targets(rule).removeprefix("one ")
        return provoked.format(f"{'an' if whom[0].lower() in 'aeiou' else 'a'} {whom}")
    needed = f"if you are {capital(rule.needs)}" if rule.needs and rule.aim.side == "self" else ""
    return ", ".join(filter(None, [_TRIGGERS.get(rule.trigger), needed]))


def _on_user(rule: Rule, clause: Clause) -> bool:
    struck = (rule.trigger, rule.aim.side, rule.aim.most) == ("when hit", "ally", 1)
    return clause.me or rule.aim.side == "self" or struck


def _subject(rule: Rule, who: str) -> Subject:
    ally_hit = (rule.trigger, rule.aim.side) == ("when an ally is hit", "ally")
    struck = rule.trigger == "when hit" if who == "you" else ally_hit
    one = rule.aim.most == 1 and who not in ("you", "they")
    return Subject(who, struck, "s", "is", "has") if one else Subject(who, struck)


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
