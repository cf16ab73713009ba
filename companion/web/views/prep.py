"""Preparation: the bestiary, encounters and kinds of condition."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from companion.engine.campaign import prep
from companion.engine.campaign.prep import Prepared
from companion.engine.table import Table
from companion.exchange import starters
from companion.models import BestiaryEntry, ConditionKind, Encounter, SavedPower
from companion.store import tables
from companion.text.words import listed, natural
from companion.web.forms.prep import ConditionForm
from companion.web.forms.sheets import ENEMY, SheetForm
from companion.web.views.common import Form, act, find, form_page, get_or_post, page, submit
from companion.web.views.following import followed
from companion.web.views.renaming import minding_adventures


@require_safe
@followed
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    encounters = Encounter.objects.filter(campaign=campaign_id).prefetch_related("lines__entry")
    powers = defaultdict(list)
    for power in table.fetch(SavedPower):
        powers[power.entry_id].append(power)
    return page(
        request,
        "prep/index.html",
        table,
        bestiary=[(entry, powers[entry.pk]) for entry in by_level(table)],
        missing_enemies=starters.missing_enemies(table),
        unarmed=starters.unarmed_enemies(table),
        library=powers[None],
        encounters=sorted(encounters, key=lambda each: natural(each.name)),
        kinds=table.all(ConditionKind),
        missing=listed(kind["name"] for kind in prep.missing_conditions(table)),
    )


@require_POST
def add_starters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    act(request, campaign_id, starters.add_enemies)
    return redirect("prep", campaign_id)


@require_POST
def arm_starters(request: HttpRequest, campaign_id: int) -> HttpResponse:
    act(request, campaign_id, starters.arm_enemies)
    return redirect("prep", campaign_id)


@require_POST
def standard_conditions(request: HttpRequest, campaign_id: int) -> HttpResponse:
    act(request, campaign_id, prep.restore_conditions)
    return redirect("prep", campaign_id)


@get_or_post
def entry(request: HttpRequest, campaign_id: int, pk: int = 0) -> HttpResponse:
    def save(table: Table, old: BestiaryEntry | None, form: SheetForm) -> None:
        prep.save_entry(table, old, form.values | {suit.word: hp for suit, hp in form.hp.items()})

    def build(table: Table, old: BestiaryEntry | None, data: QueryDict | None) -> SheetForm:
        return SheetForm(data, ENEMY, old, old.hp if old else ())

    return edit(request, campaign_id, BestiaryEntry, pk, "enemy", build, save, "prep/entry.html")


@get_or_post
def condition(request: HttpRequest, campaign_id: int, pk: int = 0) -> HttpResponse:
    if "preview" in request.POST:
        return render(request, "prep/boosts.html", {"form": ConditionForm(request.POST)})

    def build(table: Table, old: ConditionKind | None, data: QueryDict | None) -> ConditionForm:
        return ConditionForm(data, vars(old) if old else None)

    def save(table: Table, old: ConditionKind | None, form: ConditionForm) -> None:
        prep.save_condition(table, old, form.changes)

    return edit(request, campaign_id, ConditionKind, pk, "condition", build, save)


def by_level(table: Table) -> list[BestiaryEntry]:
    return sorted(table.fetch(BestiaryEntry), key=lambda each: (each.level, natural(each.name)))


def edit(
    request: HttpRequest,
    campaign_id: int,
    model: type[Prepared],
    pk: int,
    noun: str,
    build: Callable[[Table, Prepared | None, QueryDict | None], Form],
    save: Callable[[Table, Prepared | None, Form], None],
    template: str = "form.html",
) -> HttpResponse:
    """Make, change or delete one prepared thing."""

    def old(table: Table) -> Prepared | None:
        return find(table, model, pk) if pk else None

    back = reverse("prep", args=[campaign_id])
    was = model._default_manager.filter(pk=pk).values_list("name", flat=True).first() or ""
    if "delete" in request.POST and pk:
        with minding_adventures(request, campaign_id, was):
            act(request, campaign_id, lambda table: prep.delete(table, find(table, model, pk)))
        return redirect(back)
    renamed = was and request.POST.get("name", was) != was
    with minding_adventures(request, campaign_id, was) if renamed else nullcontext():
        submitted = submit(
            request,
            campaign_id,
            lambda table, data: build(table, old(table), data),
            lambda table, form: save(table, old(table), form),
        )
    title = f"Edit this {noun}" if pk else f"A new {noun}"
    context = {"title": title, "deletable": pk, "another": not pk, "thing": old(submitted[0])}
    return form_page(request, submitted, back, template, **context)
