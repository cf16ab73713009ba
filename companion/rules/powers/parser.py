"""Reading a rule: `TERMS: EFFECT; EFFECT`. A refusal names the word at fault."""

import re
from functools import lru_cache
from typing import Any, get_args

from companion import limits
from companion.cards import find_suit, plain
from companion.errors import Refused
from companion.rules.costs import parse_cost
from companion.rules.powers.effect_parser import parse_effect, read_name, unexpected
from companion.rules.powers.effects import Attack, Boost, Lasting, Resist, Save
from companion.rules.powers.rule import (
    ACTIONS,
    ALWAYS,
    DISTANCES,
    OUTCOMES,
    PERIODS,
    PHASES,
    REACTIONS,
    TRIGGERS,
    Aim,
    Clause,
    Rule,
    Uses,
)
from companion.text.line import Line
from companion.text.words import listed, tidy, whole_number

TERMS = (
    *ACTIONS,
    *("costs ♠", "self", "foe", "ally", "2 foes", "all allies", "zone", "foes in a zone"),
    *DISTANCES,
    *("needs slowed", "once a fight", "2 a rest", "3 uses", "recharge red"),
    *REACTIONS,
    *PHASES,
    *TRIGGERS,
    ALWAYS,
)
_SIDES = {"foe": "foe", "foes": "foe", "enemy": "foe", "enemies": "foe"}
_SIDES |= {"ally": "ally", "allies": "ally"}
_SIDE = "|".join(_SIDES)
_COUNTS = {"once": "1", "twice": "2"}


@lru_cache(maxsize=2048)
def parse_rule(text: str) -> Rule:
    if len(text) > limits.RULE:
        raise Refused(f"A rule can be {limits.RULE} characters at most.")
    head, *body = split(tidy(text), ":", most=1)
    if not head or not body:
        raise Refused("A rule is its terms, a colon, and its effects, as in “foe, close: attack”.")
    terms = _terms(head)
    clauses = tuple(_clause(each) for each in split(body[0].rstrip("."), ";") if each)
    rule = Rule(clauses, **terms)
    _check(rule)
    return rule


@lru_cache(maxsize=1024)
def parse_lasting(text: str) -> Lasting:
    effect = parse_effect(Line(text))[0]
    if not isinstance(effect, Lasting):
        kinds = (verb for kind in get_args(Lasting) for verb in kind.verbs)
        raise Refused(f"“{text}” is not an effect that lasts: {listed(kinds, 'or')}.")
    return effect


@lru_cache(maxsize=256)
def parse_boosts(text: str) -> tuple[Boost, ...]:
    """What a condition carries, such as `speed -1; attacks lower`."""
    parts = (
        re.sub(r"(?i)^boost ", "", each) for each in re.split(r" ?(?:;|,(?![0-9])) ?", tidy(text))
    )
    boosts = tuple(parse_lasting(f"boost {part}") for part in parts if part)
    if any(boost.duration.kind for boost in boosts):
        raise Refused("A condition’s boost lasts while the condition does, so give it no duration.")
    return boosts  # type: ignore[return-value]


def split(text: str, mark: str, most: int = 0) -> list[str]:
    """At each mark that is not within quotes."""
    found = re.finditer(rf'"[^"]*"|“[^”]*”|({mark})', text)
    cuts = [each.start() for each in found if each[1]][: most or None]
    return [text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _terms(head: str) -> dict[str, Any]:
    terms: dict[str, Any] = {}
    typed: dict[str, str] = {}
    for text in filter(None, split(head, ",")):
        field, value = _term(text)
        if field in terms:
            raise Refused(f"“{text}” cannot go with “{typed[field]}”: a rule has one of these.")
        terms[field], typed[field] = value, text
    if not terms:
        raise unexpected(head, "a term", TERMS)
    return terms


def _term(text: str) -> tuple[str, Any]:
    words, line = text.lower(), Line(text)
    if (action := words.removesuffix(" action")) in ACTIONS:
        return "named_action", action
    if words in DISTANCES:
        return "reach", words
    if words in (*REACTIONS, *PHASES, *TRIGGERS, ALWAYS):
        return "trigger", words
    if line.take("costs", "cost"):
        if not line:
            raise unexpected("", "a cost", ("♠♠", "2 red", "pair"))
        return "cost", parse_cost(line.rest())
    if line.take("needs"):
        return "needs", read_name(line, "a condition")
    if aim := _aim(words):
        return "aim", aim
    if uses := _uses(words):
        return "uses", uses
    raise unexpected(text, "a term", TERMS)


def _aim(words: str) -> Aim | None:
    if words in ("self", "zone"):
        return Aim("self") if words == "self" else Aim("", 0, zone=True)
    if found := re.fullmatch(rf"(?:all )?({_SIDE}) in a zone", words):
        return Aim(_SIDES[found[1]], 0, zone=True)
    if found := re.fullmatch(rf"(?:(all|[0-9]+) |(?=\w+[ey]$))({_SIDE})", words):
        count = 0 if found[1] == "all" else _number(found[1] or "1", "The number of targets")
        return Aim(_SIDES[found[2]], count)
    return None


def _uses(words: str) -> Uses | None:
    if found := re.fullmatch(r"(once|twice|[0-9]+) (?:times )?(?:a|per) (.+)", words):
        if found[2] not in PERIODS:
            raise unexpected(found[2], "a period", PERIODS)
        return Uses(_number(_COUNTS.get(found[1], found[1]), "The number of uses"), found[2])
    if found := re.fullmatch(r"([0-9]+) uses?", words):
        return Uses(_number(found[1], "The number of uses"))
    if found := re.fullmatch(r"recharge\b ?(.*)", words):
        suit = find_suit(plain(found[1]))
        if suit is None and found[1] not in ("red", "black"):
            raise unexpected(found[1], "a suit or a colour", (*"♠♦♣♥", "red", "black"))
        return Uses(1, recharge=found[1] if suit is None else suit.symbol)
    return None


def _number(text: str, what: str) -> int:
    return whole_number(text, what, 1, limits.USES)


def _clause(text: str) -> Clause:
    *guard, body = split(text, ":", most=1)
    outcome = guard[0].lower() if guard else ""
    if guard and outcome not in OUTCOMES:
        raise unexpected(guard[0], "an outcome", [f"{each}:" for each in OUTCOMES])
    effect, me = parse_effect(Line(body))
    return Clause(effect, outcome, me)


def _check(rule: Rule) -> None:
    if not rule.clauses:
        raise Refused("After the colon, say what the power does, as in “attack” or “heal 2”.")
    if len(rule.clauses) > limits.EFFECTS_IN_A_RULE or len(str(rule)) > limits.RULE:
        most = f"{limits.EFFECTS_IN_A_RULE} effects and {limits.RULE} characters"
        raise Refused(f"A rule can have {most} at most.")
    if rule.is_automatic and rule.cost.size:
        what = "a phase" if rule.is_phase else "what fires by itself"
        raise Refused(f"“costs” cannot go with “{rule.trigger}”: {what} costs nothing.")
    if rule.is_trait:
        _check_trait(rule)
    drawn: set[type] = set()
    for clause in rule.clauses:
        draw = Attack if clause.outcome in ("hit", "crit", "miss") else Save
        if clause.outcome and draw not in drawn:
            before = draw.verbs[0]
            raise Refused(f"“{clause.outcome}:” needs an effect “{before}” somewhere before it.")
        if isinstance(clause.effect, Attack) and (clause.me or rule.aim.side == "self"):
            word = "me" if clause.me else "self"
            raise Refused(f"“{word}” cannot go with “attack”: aim it at a foe.")
        drawn.add(type(clause.effect))


def _check_trait(rule: Rule) -> None:
    if rule.aim.side != "self" or rule.uses or rule.needs:
        raise Refused("“always” goes with “self” alone, as in “always, self: resist ♥”.")
    for effect, *_ in rule.clauses:
        if not isinstance(effect, Boost | Resist):
            raise Refused(f"“{effect}” cannot go with “always”, which takes boost and resist.")
        if effect.duration.kind:
            raise Refused(f"“{effect.duration}” cannot go with “always”: a trait has no duration.")
