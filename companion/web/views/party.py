"""The party, and each character's sheet."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from companion.engine import sheets
from companion.engine.table import Table
from companion.models import Character, Power
from companion.rules.sheets import ATTRIBUTES, SKILLS
from companion.store import tables
from companion.web.forms.sheets import ENEMY, NEW_HERO, SECTIONS, BuilderForm, PowerForm, SheetForm
from companion.web.presenters import parts
from companion.web.views.common import (
    act,
    find,
    find_hero,
    form_page,
    get_or_post,
    page,
    status_of,
    submit,
)
from companion.web.views.following import followed


@require_safe
@followed
def party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    heroes = sorted(table.heroes, key=lambda hero: (hero.retired, hero.pk))
    living = [_sheet(table, hero) for hero in heroes if hero.status != Character.UNFOLDED]
    return page(request, "party/party.html", table, sheets=living, lost=len(heroes) - len(living))


@get_or_post
def new_hero(request: HttpRequest, campaign_id: int, guided: bool = False) -> HttpResponse:
    submitted = submit(
        request,
        campaign_id,
        lambda table, data: BuilderForm(data) if guided else SheetForm(data, NEW_HERO),
        lambda table, form: sheets.create_hero(table, form.values, tuple(form.hp.values())),
    )
    back = reverse("party" if guided else "table", args=[campaign_id])
    return form_page(request, submitted, back, "party/new.html", guided=guided, another=True)


@require_safe
@followed
def sheet(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return page(request, "party/sheet.html", table, **_sheet(table, find_hero(table, pk)))


@get_or_post
def section(request: HttpRequest, campaign_id: int, pk: int, name: str) -> HttpResponse:
    """One section of a hero's sheet, edited in place."""
    if name not in SECTIONS:
        raise Http404
    table, form = _edit(request, campaign_id, pk, SECTIONS[name])
    context = _sheet(table, find_hero(table, pk))
    if form is None or "cancel" in request.GET:
        return page(request, f"party/sections/{name}.html", table, **context)
    context |= {"form": form, "name": name}
    return page(request, "party/sections/form.html", table, status_of(form), **context)


@get_or_post
def edit_enemy(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    submitted = _edit(request, campaign_id, pk, ENEMY)
    title = f"Edit {find(submitted[0], Character, pk)}"
    return form_page(request, submitted, reverse("table", args=[campaign_id]), title=title)


@require_POST
def delete_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    act(request, campaign_id, lambda table: sheets.delete_hero(table, find_hero(table, pk)))
    return redirect("party", campaign_id)


@get_or_post
def power(request: HttpRequest, campaign_id: int, pk: int, power_id: int = 0) -> HttpResponse:
    def old(table: Table) -> Power | None:
        found = find(table, Power, power_id) if power_id else None
        if found and found.hero_id != find_hero(table, pk).pk:
            raise Http404
        return found

    back = reverse("sheet", args=[campaign_id, pk])
    if "delete" in request.POST and power_id:
        act(
            request,
            campaign_id,
            lambda table: sheets.delete_power(table, find(table, Power, power_id)),
        )
        return redirect(back)
    submitted = submit(
        request,
        campaign_id,
        lambda table, data: PowerForm(data, vars(known) if (known := old(table)) else None),
        lambda table, form: sheets.save_power(
            table, find_hero(table, pk), old(table), form.stored | form.changes
        ),
    )
    title = f"A power of {find_hero(submitted[0], pk)}"
    return form_page(
        request, submitted, back, title=title, deletable=power_id, another=not power_id
    )


def _edit(
    request: HttpRequest, campaign_id: int, pk: int, groups: list[str]
) -> tuple[Table, SheetForm | None]:
    def build(table: Table, data: QueryDict | None) -> SheetForm:
        who = find(table, Character, pk)
        return SheetForm(data, groups, who, tuple(hp.sheet for hp in table.health(who)))

    def save(table: Table, form: SheetForm) -> None:
        sheets.edit(table, find(table, Character, pk), form.values, form.hp)

    return submit(request, campaign_id, build, save)


def _sheet(table: Table, hero: Character) -> dict[str, Any]:
    def skills(attribute: str) -> list[tuple[str, int]]:
        return [(skill, hero.modifier(skill)) for skill, of in SKILLS.items() if of == attribute]

    return {
        "hero": hero,
        "gauges": parts.gauges(table, hero),
        "attributes": [(name, hero.modifier(name), skills(name)) for name in ATTRIBUTES],
        "powers": sheets.powers(table, hero),
        "scars": list(table.scars(hero).values()),
        "conditions": table.conditions(hero),
    }
