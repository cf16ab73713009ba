"""The first page: campaigns, new, old and imported."""

import zlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures.example import add_to as add_adventure
from companion.errors import Refused
from companion.exchange import example, exports, json_format, starters
from companion.models import Campaign, Character, JournalEntry
from companion.store import actions, backups, campaigns, receipts, undo
from companion.store.transactions import writing
from companion.web.access import Role, open_to, visitor
from companion.web.forms.campaign import NewCampaignForm
from companion.web.views import joining
from companion.web.views.common import request_id, status_of, uploaded
from companion.web.views.following import followed_by, notices


@open_to(*Role)
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if "key" in request.GET:
        return joining.trade_key_for_cookie(request)
    if "join" in request.GET:
        return joining.trade_invitation_for_cookie(request)
    return _campaigns(request) if visitor(request).is_gm else joining.land(request)


def _version() -> int:
    """With no campaign, the page is about the backups."""
    versions = list(Campaign.objects.order_by("pk").values_list("pk", "version"))
    return zlib.crc32(repr(versions or backups.listed()).encode())


@followed_by(_version)
def _campaigns(request: HttpRequest) -> HttpResponse:
    return _list(request, NewCampaignForm(None))


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST)
    if not form.is_valid():
        return _list(request, form)
    values = form.changes
    try:
        with writing():
            if receipts.is_repeat(request_id(request)):
                return _newest()
            campaign = campaigns.create(values["name"], values["real_cards"], values["quick"])
            if values["bestiary"]:
                actions.perform(campaign.pk, starters.add_all)
                undo.forget(campaign.pk)
    except Refused as refusal:
        form.add_error("name", str(refusal))
        return _list(request, form)
    return redirect("table", campaign.pk)


@require_POST
def create_example(request: HttpRequest) -> HttpResponse:
    with writing():
        if not receipts.is_repeat(request_id(request)):
            add_adventure(example.create().pk)
    return _newest()


@require_POST
def import_campaign(request: HttpRequest) -> HttpResponse:
    try:
        document = json_format.parse(uploaded(request))
        if document["format"] != json_format.CAMPAIGN:
            raise Refused("This is one hero. Import it from a campaign’s Party page.")
        with writing():
            if not receipts.is_repeat(request_id(request)):
                messages.success(request, f"Imported as {exports.import_campaign(document).name}.")
    except Refused as refusal:
        messages.error(request, f"Nothing was imported. {refusal}")
    return redirect("home")


def _newest() -> HttpResponse:
    return redirect("table", Campaign.objects.latest("pk").pk)


def _list(request: HttpRequest, form: NewCampaignForm) -> HttpResponse:
    every = sorted(
        map(_summary, Campaign.objects.all()), key=lambda each: each["played"], reverse=True
    )
    if every:
        form.fields["name"].widget.attrs.pop("autofocus")
    context = {
        "current": [each for each in every if not each["campaign"].archived],
        "archived": [each for each in every if each["campaign"].archived],
        "form": form,
        "backup": None if every else _last_with_campaigns(),
    }
    return render(request, "home.html", context | notices(request), status=status_of(form))


def _last_with_campaigns() -> backups.Backup | None:
    return next((each for each in backups.listed() if each.campaigns and each.is_good()), None)


def _summary(campaign: Campaign) -> dict[str, Any]:
    last = JournalEntry.objects.filter(campaign=campaign).order_by("-pk").first()
    heroes = Character.objects.filter(campaign=campaign, kind=Character.HERO, retired=False)
    return {
        "campaign": campaign,
        "played": last.at if last else campaign.created,
        "heroes": heroes.exclude(status=Character.UNFOLDED).order_by("pk"),
    }
