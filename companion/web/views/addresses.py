"""Choosing which of the laptop's addresses the players' links use."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from companion.errors import Refused
from companion.web import lan
from companion.web.views.common import number


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    origin = request.POST.get("origin", "")
    try:
        lan.choose(origin)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"The links and QR codes now use {origin}.")
    campaign_id = number(request.POST.get("campaign"))
    return redirect("links", campaign_id) if campaign_id else redirect("home")
