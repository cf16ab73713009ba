"""A player's own sheet on their phone, and the GM's answer to the numbers that they propose."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from companion.engine import own_sheet
from companion.engine.table import Table
from companion.web.access import Role, open_to
from companion.web.forms.sheets import OWN_NUMBERS, OWN_WORDS, SheetForm
from companion.web.presenters import sheets
from companion.web.views.common import act, find_hero, get_or_post, status_of, submit


@open_to(Role.PLAYER)
@get_or_post
def edit(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    """The template is handed no row, so that nothing of the GM's is within its reach."""
    part = request.POST.get("part")

    def build(table: Table, data: QueryDict | None, name: str | None = part) -> SheetForm:
        hero = find_hero(table, hero_id)
        hp = tuple(each.sheet for each in table.health(hero))
        return SheetForm(data, OWN_NUMBERS if name == "numbers" else OWN_WORDS, hero, hp)

    def save(table: Table, form: SheetForm) -> None:
        change: Any = own_sheet.propose if part == "numbers" else own_sheet.write
        change(table, find_hero(table, hero_id), form.changes)

    if part == "withdraw":
        act(request, campaign_id, lambda t: own_sheet.withdraw(t, find_hero(t, hero_id)))
        return redirect(request.path)
    table, form = submit(request, campaign_id, build, save)
    if form is None:
        if part == "numbers":
            list(messages.get_messages(request))  # the page shows what is waiting anyway
        return redirect(request.path)
    hero = find_hero(table, hero_id)
    context = {
        "name": hero.name,
        "back": reverse("phone", args=[campaign_id, hero_id]),
        "may_act": table.campaign.phones_act,
        "attributes": sheets.attributes(hero),
        "gains": sheets.gains(hero),
        "waiting": own_sheet.waiting(table, hero),
        "words": build(table, None, "words") if part == "numbers" else form,
        "numbers": form if part == "numbers" else build(table, None, "numbers"),
        "notices": list(messages.get_messages(request)),
    }
    return render(request, "party/own_sheet.html", context, status=status_of(form))


@require_POST
def settle(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    seen = request.POST.getlist("seen")
    accepted = [] if "decline" in request.POST else request.POST.getlist("accept")
    act(request, campaign_id, lambda t: own_sheet.settle(t, find_hero(t, pk), seen, accepted))
    return redirect("sheet", campaign_id, pk)
