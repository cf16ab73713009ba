"""For a rule that cannot be read, the nearest that can."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations

from companion import limits
from companion.errors import Refused
from companion.rules.powers import effects
from companion.rules.powers.effect_parser import examples
from companion.rules.powers.parser import TERMS, parse_rule, split
from companion.rules.powers.rule import ALWAYS, OUTCOMES, PERIODS, Aim, Rule
from companion.rules.sheets import DRAWN
from companion.text.words import tidy

_OWN = r"(?:(?:my|its|his|her|their|each|every|the) )?(?:own )?"
_RESIST = r"(?:resists?|resistance|resistant|immune|immunity)(?: to)?"
_N = r"([0-9½.]+)"
# What other games call it, in the order in which they are tried.
_TERMS = {
    rf"(?:at |on )?(?:the )?(?:start|beginning) of {_OWN}(?:turn|round)s?": "when my turn starts",
    rf"(?:at |on )?(?:the )?end of {_OWN}(?:turn|round)s?": "when my turn ends",
    r"(?:at |on )?(?:the )?(?:start|beginning) of (?:the |a )?(?:fight|combat|battle)": (
        "when the fight starts"
    ),
    r"(?:each|every) (?:turn|round)|lair(?: action)?": "when my turn starts",
    r"aura": "when my turn starts, all foes, close",
    r"passive|trait|permanent": "always",
    r"(?:when )?bloodied": "when at half",
    r"on death|when (?:it dies|killed|destroyed)": "when defeated",
    r"when (?:an? )?(?:ally|minion) (?:dies|is defeated|is killed)": "when an ally falls",
    r"legendary(?: action)?": "round",
    r"reaction": "when hit",
    r"bonus(?: action)?": "minor",
    r"melee|adjacent": "close",
    r"ranged": "far",
    r"me|myself|itself": "self",
    r"everyone|(?:all )?(?:heroes|players)|(?:the )?party": "all foes",
    r"hero|player|target": "foe",
}
_EFFECTS = {
    rf"regen(?:erates?|eration)? {_N}": r"ongoing heal \1",
    r"(?:burn(?:s|ing)?|poison|bleed(?:s|ing)?) ([0-9].*)": r"ongoing hurt \1",
    r"burn(?:s|ing)?|ignite": "ongoing hurt 1d until save agility",
    r"poison|bleed(?:s|ing)?": "ongoing hurt 1h until save vitality",
    r"ongoing ([0-9].*)": r"ongoing hurt \1",
    r"(?:deals? |takes? |damage )?([0-9][^a-z]*[sdch]?)(?: damage)?": r"hurt \1",
    r"stun(?:s|ned)?|dazed?|loses? (?:a|their) turn": "daze through their turn",
    rf"(?:gain )?(?:temp(?:orary)? hp|ward|barrier) {_N}": r"shield \1",
    rf"(?:gain )?{_N} temp(?:orary)? hp": r"shield \1",
    rf"{_RESIST} red": "resist ♦; resist ♥",
    rf"{_RESIST} black": "resist ♠; resist ♣",
    rf"{_RESIST} (\S+),? and (.+)": r"resist \1; resist \2",
    rf"{_RESIST} (.+)": r"resist \1",
    r"(flip|unflip|discard) (?:an? |one )?([0-9]*) ?(?:power )?cards?": r"\1 \2",
    r"(?:summons?|spawns?) ([0-9]+) (.+)": r"add \2 x\1",
    r"(?:summons?|spawns?) (.+)": r"add \1",
    r"(?:knock ?back|shove)(.*)": r"push\1",
    r"swap(?: places)?|teleport": "switch",
    r"(?:extra|another) (?:action|attack|turn)": "grant major",
}
# Terms that are typed among the effects.
_EVERY_FOE = r"(?:all|every|each)(?: (close|near))? (?:foes?|hero(?:es)?|players?|enem(?:y|ies))"
_STRAYS = {
    rf" (?:at|on) the (?:start|beginning) of {_OWN}turns?$": "when my turn starts",
    rf" (?:at|on) the end of {_OWN}turns?$": "when my turn ends",
    rf" to {_EVERY_FOE}$": r"all foes, \1",
    rf"^{_EVERY_FOE} ": r"all foes, \1",
}
_SUITLESS = re.compile(rf"^((?:ongoing )?hurt {_N})(?= [a-z]{{3}}|$)")


def nearest(text: str) -> Rule | None:
    """Other games' words and misspellings are mended, and then as little as can be is left out."""
    text = tidy(text[: limits.RULE]).rstrip(".")
    head, *body = split(text, ":", most=1)
    if not body or ";" in head:  # the colon after the terms is missing
        head, body = _without_colon(text)
    parts = [_without_strays(each) for each in split(body[0], ";")]
    typed = [*split(head, ","), *(term for _, strays in parts for term in strays)]
    terms = list(dict.fromkeys(part for term in typed for part in _term(term)))[:8]
    mended = (each for clause, _ in parts for each in split(_clause(clause), ";"))
    clauses = list(filter(_reads, mended))[: limits.EFFECTS_IN_A_RULE]
    for kept in _fewer(terms) if clauses else ():
        with suppress(Refused):
            return parse_rule(str(_as_meant(kept, clauses)))
    return None


def _as_meant(terms: list[str], clauses: list[str]) -> Rule:
    """Gives it the targets that it lacks, and a trigger if it is to need no action."""
    head = ", ".join(term for term in terms if term != ALWAYS)
    found = parse_rule(f"foe: {'; '.join(clauses)}").clauses
    rule = replace(parse_rule(f"{head}: award"), clauses=found) if head else Rule(found)
    first = found[0].effect
    if rule.aim == Aim():
        rule = replace(rule, aim=Aim("foe" if _is_harmful(first) else "self"))
    regenerates = isinstance(first, effects.Ongoing) and not _is_harmful(first)
    passive = ALWAYS in terms or regenerates or isinstance(first, effects.Resist)
    if not passive or rule.named_action or rule.uses or rule.cost.size:
        return rule
    if rule.trigger and not regenerates:
        return rule
    return _without_an_action(rule)


def _without_an_action(rule: Rule) -> Rule:
    own = rule.aim.side == "self"
    duration = effects.Duration("" if own else "while I stand")
    held = tuple(
        clause._replace(effect=replace(clause.effect, duration=duration))
        for clause in rule.clauses
        if isinstance(clause.effect, effects.Boost | effects.Resist)
    )
    if len(held) == len(rule.clauses):
        return replace(rule, clauses=held, trigger=ALWAYS if own else "when the fight starts")
    once = (
        c._replace(effect=c.effect.effect) if isinstance(c.effect, effects.Ongoing) else c
        for c in rule.clauses
    )
    return replace(rule, clauses=tuple(once), trigger=rule.trigger or "when my turn starts")


def _is_harmful(effect: effects.AnyEffect) -> bool:
    if isinstance(effect, effects.Lasting):
        return effect.tone != "boon"
    if isinstance(effect, effects.ConditionChange):
        return effect.verb != "cure"
    return not isinstance(effect, effects.Heal | effects.Grant | effects.OnlyOnce)


def _without_strays(clause: str) -> tuple[str, list[str]]:
    terms = []
    for pattern, ours in _STRAYS.items():
        if found := re.search(pattern, clause, re.IGNORECASE):
            clause = clause.replace(found[0], "")
            terms += split(found.expand(ours), ",")
    return clause, terms


def _without_colon(text: str) -> tuple[str, list[str]]:
    """The effects begin at the first word from which one reads."""
    for word in re.finditer(r"[^\s,]+", text):
        if _reads(_clause(_without_strays(split(text[word.start() :], ";")[0])[0])):
            return text[: word.start()], [text[word.start() :]]
    return "", [""]


def _fewer(terms: list[str]) -> Iterator[list[str]]:
    for size in range(len(terms), max(len(terms) - 3, -1), -1):
        yield from map(list, combinations(terms, size))


def _term(text: str) -> list[str]:
    for typed in (text, _reworded(text, _TERMS), _respelt(text)):
        with suppress(Refused):
            parse_rule(f"{typed}{', self' * (typed == 'always')}: boost armor +1")
            return typed.split(", ")
    return difflib.get_close_matches(text.lower(), TERMS, 1, 0.7)


def _clause(text: str) -> str:
    *guard, effect = split(text, ":", most=1)
    outcome = re.sub(r"(?i)^(on|if) (an? )?|ical( hit)?$|ure$", "", "".join(guard))
    lead = "".join(f"{each}: " for each in difflib.get_close_matches(outcome.lower(), OUTCOMES, 1))
    tries = (_reworded(effect, _EFFECTS), effect, _respelt(effect))
    mended = (_SUITLESS.sub(r"\1s", each) for each in tries)
    return lead + next(filter(_reads, mended), effect)


def _reads(clause: str) -> bool:
    with suppress(Refused):
        return len(parse_rule(f"foe: attack; save agility; {clause}").clauses) > 2
    return False


def _reworded(text: str, ways: dict[str, str]) -> str:
    found = ((re.fullmatch(pattern, text, re.IGNORECASE), ours) for pattern, ours in ways.items())
    return next((match.expand(ours) for match, ours in found if match), text)


def _respelt(text: str) -> str:
    def word(typed: re.Match[str]) -> str:
        return next(iter(difflib.get_close_matches(typed[0].lower(), _words(), 1, 0.75)), typed[0])

    return re.sub(r"\b[A-Za-z]{3,}\b", word, text)


@cache
def _words() -> list[str]:
    known = [*TERMS, *PERIODS, *DRAWN, *effects.BOOSTED, *effects.DURATIONS, *map(str, examples())]
    return sorted(
        {*re.findall(r"\b[a-z]{3,}", " ".join(known)), "upper", "lower", "extra", "rounds"}
    )
