"""The search of a whole campaign: what there is to find, and where each thing opens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from companion import limits
from companion.adventures import catalogue, sections
from companion.adventures.syntax import bare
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
from companion.text.links import unlinked
from companion.text.search import Piece, Query

_SHEET = ("player", "role", "materials", "finish", "knack", "weapon", "gear", "notes", "gm_notes")
_SPARE_NOTES = 20  # since one may have all the words, and yet no section that has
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
    """Only the likeliest notes are cut into sections. Each of the others counts as one hit."""
    notes, ids = catalogue.of(campaign.pk).notes, _likeliest_notes(campaign, query)
    every = [each for pk in ids[: most + _SPARE_NOTES] for each in sections.of(campaign.pk, pk)]
    names = [each.name if each.anchor else _name(notes[each.adventure_id], query) for each in every]
    found, named = _ranked(query, [(n, each.source) for n, each in zip(names, every, strict=True)])
    hits = []
    for index in found[:most]:
        each = every[index]
        within = each.adventure if each.anchor else notes[each.adventure_id].folder
        hits.append(_hit(query, names[index], _near(query, each), each.url, within))
    return Group("Adventures", hits, len(found) + len(ids[most + _SPARE_NOTES :]), named)


def _likeliest_notes(campaign: Campaign, query: Query) -> list[int]:
    """By their names, then by their headings, and then by their texts."""
    named = [*catalogue.of(campaign.pk).every_name, *search.headings(campaign.pk, query)]
    by_name = (named[index][0] for index in query.best([name for _, name in named]))
    return list(dict.fromkeys([*by_name, *search.notes(campaign.pk, query)]))


def _name(note: catalogue.Note, query: Query) -> str:
    """Its title, with the alias or the file's name that was found in its place."""
    found = query.among(note.names)
    return f"{note.title} ({note.names[found[0]]})" if found and found[0] else note.title


def _near(query: Query, section: sections.Section) -> str:
    """Its words. Marking a long section would be slow, so of that only a line that matches."""
    if len(section.source) < limits.TEXT:
        return section.words
    lines = section.source.split("\n")
    found = query.among(lines) or Query(max(query.words, key=len)).among(lines) or [0]
    return bare(" ".join(lines[found[0] : found[0] + 5])[: limits.TEXT])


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
