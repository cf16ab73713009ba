"""The search of a whole campaign: what there is to find, and where each thing opens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from companion.adventures import sections
from companion.adventures.syntax import unlinked
from companion.exchange.reference import other_words, topics
from companion.models import (
    BestiaryEntry,
    Campaign,
    Character,
    ConditionKind,
    Encounter,
    GameSession,
    Item,
    JournalEntry,
    Power,
    Recap,
    SavedPower,
    Scar,
    Thread,
)
from companion.rules.house import MEANINGS
from companion.store import search
from companion.text.search import Piece, Query

_SHEET = ("player", "role", "materials", "finish", "knack", "weapon", "gear", "notes", "gm_notes")
_CONTEXT = 12  # journal lines shown above the one that was found


class Place(NamedTuple):
    title: str
    text: str
    route: tuple[str | int, ...]  # its name and values, resolved only for those that are shown
    ending: str = ""  # of the address
    within: str = ""
    also: tuple[str, str] = ("", "")  # words that are not shown, but find its title and its text


class Hit(NamedTuple):
    title: list[Piece]
    excerpt: list[Piece]
    address: str
    within: str = ""


class Group(NamedTuple):
    name: str
    hits: list[Hit]
    total: int
    named: bool = False  # a title has all the words, which puts the group first
    more: str = ""  # the address of a page with every hit


def groups(campaign: Campaign, query: Query, most: int) -> list[Group]:
    if not query:
        return []
    sources = {
        "Sheets": _sheets,
        "Bestiary": _bestiary,
        "Powers": _powers,
        "Rules": _rules,
        "Threads and recaps": _memory,
    }
    found = [
        _adventures(campaign, query, most),
        *(_group(name, each(campaign), campaign, query, most) for name, each in sources.items()),
        _journal(campaign, query, most),
    ]
    return sorted((group for group in found if group.total), key=lambda group: not group.named)


def _ranked(query: Query, texts: Sequence[tuple[str, str]]) -> tuple[list[int], bool]:
    """The indexes of the titles and texts that match, and whether a title does by itself.
    Those come first, the shortest before the rest, so that Gum is found before Gum's Hut.
    A match that is only inside a longer word comes last."""
    found = query.among([f"{title} {text}" for title, text in texts])
    titles, bodies = ([texts[index][part] for index in found] for part in (0, 1))
    named, worded = query.starting(titles), query.starting(bodies)
    order = sorted(
        range(len(found)), key=lambda n: (len(titles[n]) if n in named else inf, n not in worded)
    )
    return [found[n] for n in order], bool(named)


def _adventures(campaign: Campaign, query: Query, most: int) -> Group:
    every = list(sections.every(campaign.pk))
    found, named = _ranked(query, [(each.name, each.source) for each in every])
    hits = [
        _hit(query, each.name, each.words, each.url, each.adventure)
        for each in (every[index] for index in found[:most])
    ]
    return Group("Adventures", hits, len(found), named)


def _group(
    name: str, source: Iterable[Place], campaign: Campaign, query: Query, most: int
) -> Group:
    places = list(source)
    texts = [(f"{each.title} {each.also[0]}", f"{each.text} {each.also[1]}") for each in places]
    found, named = _ranked(query, texts)
    hits = [_hit_at(places[index], campaign, query) for index in found[:most]]
    return Group(name, hits, len(found), named)


def _hit_at(place: Place, campaign: Campaign, query: Query) -> Hit:
    name, *values = place.route
    address = reverse(str(name), args=[campaign.pk, *values]) + place.ending
    return _hit(query, place.title, place.text, address, place.within)


def _hit(query: Query, title: str, text: str, address: str, within: str) -> Hit:
    """Unless its title matches, the address names what was found, for found.js to go to."""
    if not query.starting([title]) and (words := query.as_written(text)):
        page, mark, anchor = address.partition("#")
        address = f"{page}{'&' if '?' in page else '?'}{urlencode({'found': words})}{mark}{anchor}"
    return Hit(query.excerpt(title), query.excerpt(text), address, within)


def _journal(campaign: Campaign, query: Query, most: int) -> Group:
    ids = list(islice(search.journal(campaign.pk, query), most + 1))  # one over tells of more
    entries = JournalEntry.objects.filter(pk__in=ids[:most]).select_related("session")
    hits = []
    for entry in entries.order_by("-pk"):
        ending = f"?before={entry.pk + _CONTEXT}&at={entry.pk}#entry-{entry.pk}"
        when = f"Session {entry.session.number}" if entry.session else "Between sessions"
        hits.append(
            _hit_at(Place(unlinked(entry.text), "", ("journal",), ending, when), campaign, query)
        )
    more = f"{reverse('journal', args=[campaign.pk])}?{urlencode({'q': ' '.join(query.words)})}"
    return Group("Journal", hits, len(ids), more=more)


def _sheets(campaign: Campaign) -> Iterator[Place]:
    """Enemies on the table are left to the bestiary, of which they are copies."""
    own = defaultdict(list)
    for hero, name in Item.objects.filter(campaign=campaign).values_list("hero", "name"):
        own[hero].append(name)
    saved = dict(BestiaryEntry.objects.filter(campaign=campaign).values_list("name", "notes"))
    for who in Character.objects.filter(campaign=campaign):
        text = _joined(
            *(getattr(who, field) for field in _SHEET), *who.gains.values(), *own[who.pk]
        )
        if who.is_hero:
            yield Place(who.name, text, ("sheet", who.pk))
        elif who.notes not in (saved.get(who.name), saved.get(who.stem)):
            yield Place(who.name, text, ("edit-enemy", who.pk), within="On the table")
    for scar in Scar.objects.filter(campaign=campaign).exclude(story="").select_related("hero"):
        yield Place(f"{scar.hero}’s scar on {scar.card}", scar.story, ("hero-scars", scar.hero_id))


def _bestiary(campaign: Campaign) -> Iterator[Place]:
    kinds = ((BestiaryEntry, "bestiary-entry", ""), (Encounter, "encounter", "Encounter"))
    for model, route, within in kinds:
        rows = model.objects.filter(campaign=campaign).values_list("pk", "name", "notes")
        yield from (Place(name, notes, (route, pk), within=within) for pk, name, notes in rows)


def _powers(campaign: Campaign) -> Iterator[Place]:
    fields = ("name", "effect", "rule")
    held = Power.objects.filter(campaign=campaign, owner__kind=Character.HERO)
    for pk, owner, name, *text in held.values_list("owner", "owner__name", *fields):
        yield Place(name, _joined(*text), ("sheet", pk), "#powers", owner)
    saved = SavedPower.objects.filter(campaign=campaign)
    for pk, owner, name, *text in saved.values_list("pk", "entry__name", *fields):
        yield Place(name, _joined(*text), ("saved-power", pk), within=owner or "Library")


def _rules(campaign: Campaign) -> Iterator[Place]:
    for kind in ConditionKind.objects.filter(campaign=campaign):
        yield Place(kind.name, kind.effect, ("rules",), f"#condition-{kind.pk}", "Condition")
    for topic in topics():
        house = [MEANINGS[name] for name in topic.get("house", [])]
        for line in (*topic.get("rules", []), *topic.get("rulings", []), *house):
            also = other_words(topic["title"]), other_words(line)
            yield Place(topic["title"], line, ("rules",), f"#{topic['anchor']}", also=also)


def _memory(campaign: Campaign) -> Iterator[Place]:
    for thread in Thread.objects.filter(campaign=campaign, done=False):
        yield Place(thread.text, "", ("sessions",), f"#thread-{thread.pk}", "Still open")
    titled = GameSession.objects.filter(campaign=campaign).exclude(title="").order_by("-number")
    for number, title in titled.values_list("number", "title"):
        yield Place(title, "", ("session", number), within=f"Session {number}")
    written = Recap.objects.filter(campaign=campaign).order_by("-session__number")
    for number, public, text in written.values_list("session__number", "for_players", "text"):
        whose = "The players’ recap" if public else "The GM’s recap"
        yield Place(f"Session {number}", text, ("session", number), "?players" * public, whose)


def _joined(*texts: str) -> str:
    return " · ".join(filter(None, texts))
