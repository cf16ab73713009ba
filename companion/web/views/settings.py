"""A campaign's own page: its name, its export, and putting it away."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.exchange import exports
from companion.models import Campaign
from companion.store import campaigns, tables
from companion.store.transactions import writing
from companion.web.forms.campaign import RenameForm
from companion.web.views.common import download, get_or_post, page, status_of
from companion.web.views.following import followed


@followed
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
