"""Heroes and rosters, in and out as files."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file
from companion.store import tables
from companion.web.views.common import (
    act,
    download,
    find_hero,
    get_or_post,
    page,
    uploaded,
)


@require_safe
def export_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    hero = find_hero(tables.load(campaign_id), pk)
    return download(exports.export_hero(hero), hero.name, "json", "application/json")


@require_safe
def export_roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return download(roster.export(table), f"{table.campaign.name} roster", "csv", "text/csv")


@require_safe
def roster_template(request: HttpRequest) -> HttpResponse:
    return download(roster.template(), "roster", "csv", "text/csv")


@require_POST
def import_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    def bring(table: Table) -> None:
        document = json_format.parse(uploaded(request))
        if document["format"] != json_format.HERO:
            raise Refused("This is a whole campaign. Import it from the first page.")
        exports.import_hero(table, document, request.POST.get("name", "").strip())

    act(request, campaign_id, bring)
    return redirect("party", campaign_id)


@get_or_post
def import_roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A file is previewed; the preview carries its text, and posts that back to import it."""
    table = tables.load(campaign_id)
    if request.method != "POST":
        return page(request, "party/import.html", table)
    text = request.POST.get("text", "")
    try:
        from_file = request.FILES or not text.strip()
        text = roster_file.decode(uploaded(request) if from_file else text.encode())
        read = roster_file.read(text)
    except Refused as refusal:
        return page(request, "party/import.html", table, 422, text=text, problems=[str(refusal)])
    if "confirm" in request.POST and not read.problems:
        act(
            request,
            campaign_id,
            lambda now: roster.import_roster(now, read, "update" in request.POST),
        )
        return redirect("party", campaign_id)
    existing = roster.existing(table, read)
    return page(
        request,
        "party/import.html",
        table,
        422 if read.problems else 200,
        text=text,
        problems=read.problems,
        warnings=read.warnings,
        rows=list(zip(read.characters, existing, strict=True)),
        clashes=any(existing),
    )
