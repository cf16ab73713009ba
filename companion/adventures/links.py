"""Where `[[Name]]` leads, and what leads to a heading."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from django.utils.text import slugify

from companion.adventures import syntax
from companion.engine.campaign.adventures import Outlined
from companion.engine.table import Table
from companion.exchange.reference import topics
from companion.models import Adventure, BestiaryEntry, ConditionKind, Heading
from companion.text.words import loose

_TO_A_NOTE = re.compile(r"\]\(((?:[^()\s:#]{1,300}\.md)?(?:#[^()\s]{1,300})?)\)")


class Place(NamedTuple):
    """A heading, or with no anchor an adventure's opening."""

    adventure_id: int | None  # None for the adventure that is being read
    anchor: str
    name: str


class Rule(NamedTuple):
    anchor: str
    name: str
    rules: list[str]
    rulings: list[str]


Target = Any  # a Place, a Rule, a hero, a bestiary entry or a kind of condition


class Targets:
    """The adventure's own headings come first, and the rules last."""

    def __init__(
        self, table: Table, adventure_id: int | None, title: str, outline: Iterable[Outlined]
    ) -> None:
        campaign = table.campaign.pk
        others = Adventure.objects.filter(campaign=campaign).exclude(pk=adventure_id or 0)
        titles = dict(others.values_list("pk", "title"))
        headings = Heading.objects.filter(adventure__in=titles).order_by("adventure", "line")
        own = [Place(None, "", title), *(Place(None, h.anchor, h.name) for h in outline)]
        elsewhere = [
            *(Place(pk, "", name) for pk, name in titles.items()),
            *(Place(*row) for row in headings.values_list("adventure", "anchor", "name")),
        ]
        things: list[Target] = [
            *own[1:],
            own[0],
            *table.heroes,
            *table.fetch(BestiaryEntry),
            *elsewhere,
            *table.all(ConditionKind),
            *_rules(),
        ]
        self._named = {key(thing.name): thing for thing in reversed(things)}
        self._named = _rules_by_part() | self._named
        self._within = {
            (key(titles.get(place.adventure_id or 0, title)), key(place.name)): place
            for place in reversed([*own, *elsewhere])
        }

    def find(self, name: str) -> Target | None:
        """`Note#Heading` is Obsidian's way to name a heading in another file."""
        note, heading = _split(name)
        whole = self._named.get(key(name)) if note else None
        within = whole or self._within.get((note, heading))
        return within or self._named.get(heading) or self._named.get(note)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """`the-landing` finds The Landing, as an ordinary link to a heading has it."""
    return slugify(loose(name), allow_unicode=True) or loose(name)


def named_in(text: str) -> set[str]:
    """The keys of the names that this Markdown links to, found without parsing it."""
    names = [link[2] for link in syntax.WIKILINK.finditer(text)]
    names += map(unquote, _TO_A_NOTE.findall(text))
    return {heading or note for note, heading in map(_split, names)}


def _split(name: str) -> tuple[str, str]:
    note, *headings = name.split("#^")[0].split("#")
    return key(syntax.note_name(note)), key(headings[-1]) if headings else ""


@cache
def _rules() -> list[Rule]:
    return [
        Rule(t["anchor"], t["title"], t.get("rules", []), t.get("rulings", [])) for t in topics()
    ]


@cache
def _rules_by_part() -> dict[str, Rule]:
    """So that `[[Jokers]]` and `[[Joker]]` find "Power Cards and Jokers"."""
    return {
        form: rule
        for rule in reversed(_rules())
        for part in (rule.anchor, *re.split(r", | and ", rule.name))
        for form in (key(part), key(part).removesuffix("s"))
    }
