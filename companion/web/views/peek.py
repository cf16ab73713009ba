"""A link, read in place. A note can be added to there, and a dead link can start one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from companion.adventures import backlinks, documents, links, people
from companion.adventures.documents import Document, Part
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Character, ConditionKind, Power, SavedPower, Sheet
from companion.rules import sheets
from companion.store import actions, tables
from companion.web.htmx import is_htmx
from companion.web.presenters import mentions
from companion.web.presenters.script import Script
from companion.web.views.common import get_or_post, number, page, request_id


@get_or_post
def peek(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """What a link's `name` leads to, or the heading `at` an anchor, seen from an adventure."""
    context: dict[str, Any] = {"adding": request.get_full_path()}
    if request.method == "POST":
        try:
            actions.perform(campaign_id, lambda table: _add(request, table), request_id(request))
        except Refused as refusal:
            context["refusal"] = str(refusal)
        else:
            if not is_htmx(request):
                return redirect(request.get_full_path())
    table = tables.load(campaign_id)
    target = _target(request, table)
    if isinstance(target, links.Place):
        context |= _place(request, table, target) if target.adventure_id else {}
    elif isinstance(target, Sheet):
        context |= _sheet(table, target)
    elif target:
        context["condition" if isinstance(target, ConditionKind) else "rule"] = target
    elif name := request.GET.get("name", "").partition("#")[0].strip():
        context |= {"missing": name, "mentions": mentions.of(campaign_id, [name], ())}
    template = "adventures/peek.html" if is_htmx(request) else "adventures/peek_page.html"
    return page(request, template, table, 422 if "refusal" in context else 200, **context)


def _target(request: HttpRequest, table: Table) -> links.Target | None:
    [note, *_] = [
        *table.fetch(Adventure, id=number(request.GET.get("adventure")) or 0),
        Adventure(),
    ]
    if "at" in request.GET:
        return links.Place(note.pk or 0)
    origin = links.origin(note, documents.or_empty(note))
    return links.Names(table).find(request.GET.get("name", ""), origin)


def _part(request: HttpRequest, document: Document, place: links.Place) -> Part | None:
    return document.part(request.GET.get("at", "")) or document.heading(place.heading)


def _add(request: HttpRequest, table: Table) -> None:
    target, line = _target(request, table), request.POST.get("line", "")
    if isinstance(target, links.Place) and target.adventure_id:
        note = table.get(Adventure, target.adventure_id)
        if "remove" in request.POST:
            return people.remove_line(table, note, request.POST["remove"])
        part = _part(request, documents.or_empty(note), target)
        return people.add_line(table, note, part.anchor if part else "", line)
    note = people.start(table, request.GET.get("name", "").partition("#")[0])
    return people.add_line(table, note, "", line) if line.strip() else None


def _place(request: HttpRequest, table: Table, place: links.Place) -> dict[str, Any]:
    script = Script(table, table.get(Adventure, place.adventure_id), "live" in request.GET)
    adventure, document = script.adventure, script.document
    part = _part(request, document, place)
    tokens = document.section(part) if part else script.at(place.heading)
    every = backlinks.to(script.page.names, adventure, document)
    found = every[part.anchor] if part else backlinks.joined(every.values(), adventure)
    names = [part.name] if part else script.page.names.notes.notes[adventure.pk].names
    return {
        "adventure": adventure,
        "name": names[0],
        "part": part,
        "is_whole": tokens is document.tokens,
        "first": next(iter(document.scenes), None),
        "live": script.page.live,
        "text": script.html(tokens),
        "added": script.added(tokens, part.anchor if part else ""),
        "mentions": mentions.of(adventure.campaign_id, names, found.notes),
        "found": found,
    }


def _sheet(table: Table, who: Sheet) -> dict[str, Any]:
    if isinstance(who, Character):
        hp: Any = [each.current for each in table.health(who)]
        powers: Any = [power for power in table.all(Power) if power.owner_id == who.pk]
    else:
        hp, powers = getattr(who, "hp"), table.fetch(SavedPower, entry_id=who.pk)  # noqa: B009
    numbers = [(name, who.modifier(name)) for name in (*sheets.ATTRIBUTES, "attack")]
    return {"who": who, "hp": hp, "powers": powers, "numbers": numbers}
