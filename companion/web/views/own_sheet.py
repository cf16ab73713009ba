"""A player's own sheet on their phone, and the GM's answer to the numbers that they propose."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from companion.engine.campaign import own_sheet
from companion.engine.table import Table
from companion.models import Character
from companion.web.access import Role, open_to
from companion.web.forms.sheets import OWN_NUMBERS, OWN_WORDS, SheetForm
from companion.web.presenters import sheets
from companion.web.views.common import act, find_hero, get_or_post, status_of, submit


@open_to(Role.PLAYER)
@get_or_post
def edit(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    part = request.POST.get("part")
    if part == "withdraw":
        act(request, campaign_id, lambda t: own_sheet.withdraw(t, find_hero(t, hero_id)))
        return redirect(request.path)
    groups = OWN_NUMBERS if part == "numbers" else OWN_WORDS
    change = own_sheet.propose if part == "numbers" else own_sheet.write
    table, form = submit(
        request,
        campaign_id,
        lambda table, data: _form(table, find_hero(table, hero_id), groups, data),
        lambda table, form: change(table, find_hero(table, hero_id), form.changes),
    )
    if form is not None:
        return _page(request, table, find_hero(table, hero_id), form)
    if part == "numbers":
        list(messages.get_messages(request))  # drops the notice: the page shows what is waiting
    return redirect(request.path)


@require_POST
def settle(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    seen = request.POST.getlist("seen")
    accepted = [] if "decline" in request.POST else request.POST.getlist("accept")
    act(request, campaign_id, lambda t: own_sheet.settle(t, find_hero(t, pk), seen, accepted))
    return redirect("sheet", campaign_id, pk)


def _form(
    table: Table, hero: Character, groups: list[str], data: QueryDict | None = None
) -> SheetForm:
    return SheetForm(data, groups, hero, tuple(each.sheet for each in table.health(hero)))


def _page(request: HttpRequest, table: Table, hero: Character, form: SheetForm) -> HttpResponse:
    """The template is handed no row, so that nothing of the GM's is within its reach."""
    context = {
        "name": hero.name,
        "back": reverse("phone", args=[table.campaign.pk, hero.pk]),
        "may_act": table.campaign.phones_act,
        "attributes": sheets.attributes(hero),
        "gains": sheets.gains(hero),
        "waiting": own_sheet.waiting(table, hero),
        "words": form if form.groups == OWN_WORDS else _form(table, hero, OWN_WORDS),
        "numbers": form if form.groups == OWN_NUMBERS else _form(table, hero, OWN_NUMBERS),
        "notices": list(messages.get_messages(request)),
    }
    return render(request, "party/own_sheet.html", context, status=status_of(form))
