"""The first page, with its list of campaigns."""

import zlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.models import Campaign, Character, JournalEntry
from companion.store import backups
from companion.web.access import Role, open_to, visitor
from companion.web.forms.campaign import NewCampaignForm
from companion.web.views import joining
from companion.web.views.common import status_of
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
    return listing(request, NewCampaignForm(None))


def listing(request: HttpRequest, form: NewCampaignForm) -> HttpResponse:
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
