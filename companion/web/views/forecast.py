"""The forecast: a page starts one, and polls for its figures until they are all in."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast import fight, recent, setups
from companion.forecast.lineups import Lineup, Squad
from companion.forecast.runs import Run
from companion.store import tables
from companion.web.forms.encounters import EncounterForm
from companion.web.htmx import is_htmx
from companion.web.presenters import forecast as presenter
from companion.web.views.common import number, page
from companion.web.views.prep import by_level

FIGHTS = 400  # at most, which is within 5 points whatever the shares
GONE = "That forecast is no longer kept. Ask for it again."


@require_safe
def now(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _dialog(request, campaign_id, against="table", title="Forecast from this moment")


@require_safe
def block(request: HttpRequest, campaign_id: int) -> HttpResponse:
    commands = "\n".join(request.GET.getlist("commands"))
    return _dialog(request, campaign_id, against="block", title="Forecast", commands=commands)


@require_POST
def start(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """In place of those that the page was showing."""
    table = tables.load(campaign_id)
    recent.stop(campaign_id, [*request.POST.getlist("run"), *request.POST.getlist("trial")])
    try:
        setup = setups.prepare(table, _against(request, table), **options(request))
    except Refused as refusal:
        return part(request, campaign_id, "figures", problem=refusal)
    # The seed is always the same, so that the same question gets the same answer.
    run = Run(setup, FIGHTS, patience=recent.PATIENCE)
    return _figures(request, campaign_id, recent.keep(campaign_id, run))


@require_safe
def figures(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _figures(request, campaign_id, request.GET.get("run", ""))


@require_safe
def sample(request: HttpRequest, campaign_id: int) -> HttpResponse:
    run = recent.find(campaign_id, request.GET.get("run", ""), Run)
    if run is None:
        return part(request, campaign_id, "sample", problem=GONE)
    which = number(request.GET.get("fight")) or 1
    result, journal = fight.journal(run.setup, run.seed, which - 1)
    return part(request, campaign_id, "sample", which=which, result=result, journal=journal)


def _dialog(request: HttpRequest, campaign_id: int, **context: Any) -> HttpResponse:
    """It is a dialog, or a page for a link where there is no dialog."""
    template = "forecast/dialog.html" if is_htmx(request) else "forecast/page.html"
    return page(request, template, tables.load(campaign_id), **context)


def _figures(request: HttpRequest, campaign_id: int, token: str) -> HttpResponse:
    try:
        if (run := recent.find(campaign_id, token, Run)) is None:
            raise Refused(GONE)
        return part(request, campaign_id, "figures", token=token, **presenter.standing(run))
    except Refused as refusal:
        return part(request, campaign_id, "figures", problem=refusal)


def part(request: HttpRequest, campaign_id: int, name: str, **context: Any) -> HttpResponse:
    return render(request, f"forecast/{name}.html", context | {"campaign_id": campaign_id})


def options(request: HttpRequest) -> dict[str, Any]:
    tactics = setups.PLAIN if request.POST.get("tactics") == setups.PLAIN else setups.SMART
    return {"tactics": tactics, "rested": "rested" in request.POST}


def _against(request: HttpRequest, table: Table) -> Lineup | list[str] | None:
    match request.POST.get("against"):
        case "lineup":
            return edited_lineup(request, table)
        case "block":
            return re.split(r"\r\n|\r|\n", request.POST.get("commands", ""))
    return None


def edited_lineup(request: HttpRequest, table: Table) -> Lineup:
    form = EncounterForm(request.POST, by_level(table), None)
    for field in (form["zones"], *(line.copies for line in form.lines)):
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    if not form.lines:
        raise Refused("Add an enemy, and the forecast follows each change.")
    squads = (
        Squad(entry.pk, form.read(copies.name), form.read(place.name), tuning)
        for entry, copies, place, tuning, _ in form.lines
    )
    return Lineup(tuple(squads), tuple(form.zone_names), form.read("party_zone") or 0)
