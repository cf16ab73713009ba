"""An adventure at the table: the scene panel, its buttons, and links read in place."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures import backlinks, buttons, links, writing
from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, Character, ConditionKind, Power, SavedPower, Sheet
from companion.rules import sheets
from companion.store import actions, tables
from companion.store.transactions import reading
from companion.web.errors import refusal
from companion.web.htmx import is_htmx
from companion.web.presenters import gm
from companion.web.presenters.gm import scene
from companion.web.presenters.script import Script
from companion.web.views.common import act, number, page, request_id

_PRESSES: dict[str, Callable[[Table, int, str], None]] = {
    "press": buttons.press,
    "tick": lambda table, pk, key: buttons.press(table, pk, key, tick=True),
    "take_down": lambda table, *_: showing.take_down(table),
    "scene": buttons.play_scene,
}


@require_safe
def panel(request: HttpRequest, campaign_id: int) -> HttpResponse:
    pk = number(request.GET.get("adventure"))
    looking = (pk, request.GET.get("at", "")) if pk else None
    with reading():
        table = tables.load(campaign_id)
        context = scene.panel(table, looking, request.GET.get("since"))
    if context is None:
        return HttpResponse(status=204)
    return render(request, "adventures/panel.html", context | {"campaign": table.campaign})


@require_POST
def press(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The GM screen gets the table, as after any command. Another page is sent there."""

    def action(table: Table) -> None:
        if "words" in request.POST:
            return buttons.show_words(table, request.POST["words"])
        for name, do in _PRESSES.items():
            adventure, _, key = request.POST.get(name, "").partition(" ")
            if pk := number(adventure):
                return do(table, pk, key)
        raise Refused("No button was pressed.")

    if not is_htmx(request):
        act(request, campaign_id, action)
        return redirect("table", campaign_id)
    try:
        return HttpResponse(gm.render(*actions.perform(campaign_id, action, request_id(request))))
    except Refused as reason:
        return refusal(reason)


@require_safe
def peek(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """What a link's `name` leads to, or the heading `at` an anchor, seen from an adventure."""
    table, live = tables.load(campaign_id), "live" in request.GET
    stored = Adventure.objects.filter(campaign=campaign_id)
    adventure = stored.filter(pk=number(request.GET.get("adventure")) or 0).first() or Adventure()
    at, name = request.GET.get("at"), request.GET.get("name", "")
    origin = links.origin(adventure, writing.stored_document(adventure))
    target = links.Names(table).find(name, origin) if at is None else links.Place(origin.pk)
    if isinstance(target, links.Place):
        home = stored.filter(pk=target.adventure_id).first()
        context = _place(Script(table, home, live), target.heading, at) if home else {}
    elif isinstance(target, Sheet):
        context = _sheet(table, target)
    else:
        context = {"condition" if isinstance(target, ConditionKind) else "rule": target}
    template = "adventures/peek.html" if is_htmx(request) else "adventures/peek_page.html"
    return page(request, template, table, **context)


def _place(script: Script, heading: str, anchor: str | None) -> dict[str, Any]:
    adventure, document = script.adventure, script.document
    part = document.part(anchor) if anchor else document.heading(heading)
    tokens = document.section(part) if part else script.at(heading)
    found = backlinks.to(script.page.names, adventure, document)
    return {
        "adventure": adventure,
        "name": part.name if part else adventure.title,
        "part": part,
        "is_whole": tokens is document.tokens,
        "first": next(iter(document.scenes), None),
        "live": script.page.live,
        "text": script.html(tokens),
        "found": found[part.anchor] if part else backlinks.joined(found.values(), adventure),
    }


def _sheet(table: Table, who: Sheet) -> dict[str, Any]:
    if isinstance(who, Character):
        hp: Any = [each.current for each in table.health(who)]
        powers: Any = [power for power in table.all(Power) if power.owner_id == who.pk]
    else:
        hp, powers = getattr(who, "hp"), table.fetch(SavedPower, entry_id=who.pk)  # noqa: B009
    numbers = [(name, who.modifier(name)) for name in (*sheets.ATTRIBUTES, "attack")]
    return {"who": who, "hp": hp, "powers": powers, "numbers": numbers}
