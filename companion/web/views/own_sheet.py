"""A player's own sheet on their phone, and the GM's answer to the numbers that they propose."""

import zlib
from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from companion.engine.campaign import levels, own_sheet
from companion.engine.journal.kinds import Kind
from companion.engine.powers import library
from companion.engine.powers.abilities import ability_of
from companion.engine.table import Table
from companion.exchange.ready_heroes import SHELVES
from companion.models import Character, JournalEntry
from companion.store import tables, versions
from companion.store.transactions import reading
from companion.web.access import Role, open_to
from companion.web.errors import problem
from companion.web.forms.levels import ChoiceForm
from companion.web.forms.sheets import OWN_NUMBERS, OWN_WORDS, SheetForm
from companion.web.presenters import sheets
from companion.web.presenters.gm import acting
from companion.web.views.common import act, find_hero, get_or_post, status_of, submit
from companion.web.views.following import followed_by


def _version(campaign_id: int, hero_id: int) -> str:
    return _digest(campaign_id, hero_id, versions.cache_key(campaign_id))


@open_to(Role.PLAYER)
@followed_by(_version)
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


@open_to(Role.PLAYER)
@get_or_post
def choose_gain(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    def build(table: Table, data: QueryDict | None) -> ChoiceForm:
        hero = find_hero(table, hero_id)
        new = library.to_learn(table, hero)
        return ChoiceForm(data, hero, [each for each in new if each.group in SHELVES])

    def save(table: Table, form: ChoiceForm) -> None:
        own_sheet.propose_gain(table, find_hero(table, hero_id), form.gain)

    _, form = submit(request, campaign_id, build, save)
    back = reverse("phone", args=[campaign_id, hero_id])
    if form and not levels.owed(form.hero):
        return problem(request, 200, "There is no level to choose for", "Your GM gives the next.")
    if form is None:
        list(messages.get_messages(request))  # drops the notice: the phone shows what is waiting
        return redirect(back)
    powers = [(each.name, acting.does(ability_of(each))) for each in form.powers.values()]
    context = {"form": form, "back": back, "powers": powers}
    return render(request, "party/choose_gain.html", context, status=status_of(form))


@require_POST
def settle_gain(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    seen, accepted = request.POST.get("seen", ""), "decline" not in request.POST
    act(request, campaign_id, lambda t: own_sheet.settle_gain(t, find_hero(t, pk), seen, accepted))
    return redirect("sheet", campaign_id, pk)


def _form(
    table: Table, hero: Character, groups: list[str], data: QueryDict | None = None
) -> SheetForm:
    return SheetForm(data, groups, hero, tuple(each.sheet for each in table.health(hero)))


def _page(request: HttpRequest, table: Table, hero: Character, form: SheetForm) -> HttpResponse:
    """The template is handed no row, so that nothing of the GM's is within its reach."""
    context = _standing(table, hero) | {
        "back": reverse("phone", args=[table.campaign.pk, hero.pk]),
        "refused": form if form.errors else None,
        "words": form if form.groups == OWN_WORDS else _form(table, hero, OWN_WORDS),
        "numbers": form if form.groups == OWN_NUMBERS else _form(table, hero, OWN_NUMBERS),
    }
    return render(request, "party/own_sheet.html", context, status=status_of(form))


def _standing(table: Table, hero: Character) -> dict[str, Any]:
    """What the page shows besides its forms, and keeps up to date."""
    answers = JournalEntry.objects.filter(hero=hero.pk, kind=Kind.SHEET_DECISION)
    return {
        "name": hero.name,
        "read_only": own_sheet.read_only(table, hero),
        "attributes": sheets.attributes(hero),
        "gains": sheets.gains(hero),
        "waiting": own_sheet.waiting(table, hero),
        "answer": answers.values("at", "public").last(),
    }


@lru_cache(maxsize=32)
def _digest(campaign_id: int, hero_id: int, state: object) -> str:
    """The campaign's own version would tick with what players cannot see."""
    with reading():
        table = tables.load(campaign_id)
        return f"{zlib.crc32(repr(_standing(table, find_hero(table, hero_id))).encode()):x}"
