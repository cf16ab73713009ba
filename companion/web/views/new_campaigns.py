"""Making a campaign, which needs much that the first page does not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from companion.adventures.example import add_to as add_adventure
from companion.errors import Refused
from companion.exchange import example, exports, json_format, starters
from companion.models import Campaign
from companion.store import actions, campaigns, receipts, undo
from companion.store.transactions import writing
from companion.web.forms.campaign import NewCampaignForm
from companion.web.views import home
from companion.web.views.common import request_id, uploaded


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST)
    if not form.is_valid():
        return home.listing(request, form)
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
        return home.listing(request, form)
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
