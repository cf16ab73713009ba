"""A campaign's own page, and its files in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file
from companion.models import Campaign
from companion.store import campaigns, tables
from companion.store.transactions import writing
from companion.web.forms.campaign import RenameForm
from companion.web.views.common import (
    act,
    download,
    find_hero,
    get_or_post,
    page,
    status_of,
    uploaded,
)


@get_or_post
def settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if request.method != "POST":
        table = tables.load(campaign_id)
        return page(request, "settings.html", table, form=RenameForm(None, vars(table.campaign)))
    with writing():
        table = tables.load(campaign_id)
        form = RenameForm(request.POST, vars(table.campaign))
        try:
            if form.is_valid():
                campaigns.rename(table.campaign, (form.stored | form.changes)["name"])
                messages.success(request, "The name is saved.")
                return redirect(request.path)
        except Refused as refusal:
            form.add_error("name", str(refusal))
    return page(request, "settings.html", table, status_of(form), form=form)


@require_POST
def archive(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, archived = get_object_or_404(Campaign, pk=campaign_id), "archive" in request.POST
    campaigns.archive(campaign, archived)
    messages.success(request, f"{campaign.name} is {'archived' if archived else 'back in play'}.")
    return redirect("home")


@require_safe
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    name = get_object_or_404(Campaign, pk=campaign_id).name
    return download(exports.export_campaign(campaign_id), name, "json", "application/json")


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
