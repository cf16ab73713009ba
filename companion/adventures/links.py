"""Where `[[Name]]` leads."""

import re
from collections.abc import Container
from functools import cache, cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote

from companion.adventures import catalogue, syntax
from companion.adventures.documents import Document
from companion.engine.campaign.adventures import anchor_of, key
from companion.engine.table import Table
from companion.exchange.reference import topics
from companion.models import Adventure, BestiaryEntry, ConditionKind, Heading
from companion.text.search import Query

_OFFERED = 8
_BY_NAME = re.compile(r"\[\[([^\[\]|\n\\]{1,300})")
_BY_ADDRESS = re.compile(r"\]\(<?([^():<>\n]{1,600})>?\)")
_ATTACHMENT = re.compile(r"(?i)[^#]*\.(?!md\b|markdown\b)[a-z][a-z0-9]{1,9}(#.*)?")


class Place(NamedTuple):
    """A note, or a heading or a `^block` in it, as the link has that."""

    adventure_id: int  # 0 for one that is not saved yet
    heading: str = ""


class Origin(NamedTuple):
    """The note that a link is in."""

    pk: int = 0
    path: str = ""
    title: str = ""
    headings: Container[str] = ()  # the keys of their names


class Rule(NamedTuple):
    anchor: str
    name: str
    rules: list[str]
    rulings: list[str]


Target = Any  # a Place, a Rule, a hero, a bestiary entry or a kind of condition


class Names:
    """All that a campaign's links can lead to. Each kind is read when a link first needs it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._elsewhere = cache(self._heading_elsewhere)

    def find(self, name: str, origin: Origin) -> Target | None:
        """`Note#Heading` looks only in Note, and opens that even if it has no such heading."""
        file, _, heading = name.partition("#")
        if not file.strip(" /"):
            is_own = heading[:1] in ("", "^") or key(heading.split("#")[-1]) in origin.headings
            return (not is_own and self._called(heading, origin)) or Place(origin.pk, heading)
        if " #" in name and (whole := self._note(name, origin) or self._called(name, origin)):
            return whole  # such as Room #3
        if note := self._note(file, origin):
            return note._replace(heading=heading)
        return self._called(file, origin) or self._called(syntax.note_name(file), origin)

    @cached_property
    def notes(self) -> catalogue.Catalogue:
        return catalogue.of(self.table.campaign.pk)

    def _note(self, name: str, origin: Origin) -> Place | None:
        note = self.notes.find(name, origin.path)
        return Place(note.pk) if note else None

    def _called(self, name: str, origin: Origin) -> Target | None:
        """The note's own headings come first, and the rules last."""
        if not (wanted := key(name)):
            return None
        if wanted in origin.headings:
            return Place(origin.pk, name.replace("#", ""))
        if wanted == key(origin.title):
            return Place(origin.pk)
        return self._sheets.get(wanted) or self._elsewhere(name) or self._rules.get(wanted)

    @cached_property
    def _sheets(self) -> dict[str, Target]:
        every: list[Target] = [*self.table.heroes, *self.table.fetch(BestiaryEntry)]
        return {key(who.name): who for who in reversed(every)}

    @cached_property
    def _rules(self) -> dict[str, Target]:
        every: list[Target] = [*self.table.all(ConditionKind), *_rules()]
        return _rules_by_part() | {key(each.name): each for each in reversed(every)}

    def _heading_elsewhere(self, name: str) -> Place | None:
        alike = Heading.objects.filter(campaign=self.table.campaign.pk, anchor=anchor_of(name))
        found = alike.order_by("pk").values_list("adventure", "name").first()
        return (
            Place(found[0], found[1].replace("#", ""))
            if found and key(found[1]) == key(name)
            else None
        )


def origin(adventure: Adventure, document: Document) -> Origin:
    return Origin(adventure.pk or 0, adventure.path, adventure.title, document.named)


def offered(table: Table, query: Query) -> list[tuple[str, str]]:
    """The likeliest names for a link, each as it would be written, with a word on what it is."""
    notes = catalogue.of(table.campaign.pk)
    every: list[tuple[str, Any]] = [(hero.name, "Hero") for hero in table.heroes]
    every += [(name, notes.notes[pk]) for pk, name in notes.every_name]
    every += [(entry.name, "Bestiary") for entry in table.fetch(BestiaryEntry)]
    best = (every[index] for index in query.best([name for name, _ in every])[:_OFFERED])
    return [
        (name, what) if isinstance(what, str) else (notes.link(what, name), what.folder or "Note")
        for name, what in best
    ]


def is_attachment(name: str) -> bool:
    """A sound or a PDF, say, which an import leaves where it is."""
    return bool(_ATTACHMENT.fullmatch(name))


def named_in(text: str) -> set[str]:
    """The names that this Markdown links to, found without parsing it."""
    return {*_BY_NAME.findall(text), *map(unquote, _BY_ADDRESS.findall(text))}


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
