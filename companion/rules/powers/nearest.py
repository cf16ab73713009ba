"""For a rule that cannot be read, the nearest that can."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations

from companion import limits
from companion.errors import Refused
from companion.rules.powers import effects
from companion.rules.powers.effect_parser import examples
from companion.rules.powers.parser import TERMS, parse_rule, split
from companion.rules.powers.rule import OUTCOMES, PERIODS, Rule
from companion.rules.sheets import DRAWN
from companion.text.words import tidy

_OWN = r"(?:(?:my|its|his|her|their|each|every|the) )?(?:own )?"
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
    r"(?:resistance|resistant|immune|immunity)(?: to)? (.+)": r"resist \1",
    r"(?:summons?|spawns?) (.+)": r"add \1",
    r"(?:knock ?back|shove)(.*)": r"push\1",
    r"swap(?: places)?|teleport": "switch",
    r"(?:extra|another) (?:action|attack|turn)": "grant major",
}
_SUITLESS = re.compile(rf"^((?:ongoing )?hurt {_N})(?= [a-z]{{3}}|$)")


def nearest(text: str) -> Rule | None:
    """Other games' words and misspellings are mended, and then as little as can be is left out."""
    head, *body = split(tidy(text[: limits.RULE]).rstrip("."), ":", most=1)
    if not body or ";" in head:  # the colon after the terms is missing
        head, body = _without_colon(tidy(text[: limits.RULE]).rstrip("."))
    terms = [part for term in split(head, ",") for part in _term(term)][:8]
    clauses = list(filter(_reads, map(_clause, split(body[0], ";"))))[: limits.EFFECTS_IN_A_RULE]
    for kept in _fewer(terms) if clauses else ():
        for more in ([], ["self"], ["foe"]):
            with suppress(Refused):
                return parse_rule(f"{', '.join(kept + more)}: {'; '.join(clauses)}")
    return None


def _without_colon(text: str) -> tuple[str, list[str]]:
    """The effects begin at the first word from which one reads."""
    for word in re.finditer(r"[^\s,]+", text):
        if _reads(_clause(split(text[word.start() :], ";")[0])):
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
    tries = (effect, _reworded(effect, _EFFECTS), _respelt(effect))
    mended = (_SUITLESS.sub(r"\1s", each) for each in tries)
    return lead + next(filter(_reads, mended), effect)


def _reads(clause: str) -> bool:
    with suppress(Refused):
        return len(parse_rule(f"foe: attack; save agility; {clause}").clauses) == 3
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
