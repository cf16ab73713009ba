"""The party, and each character's sheet."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from companion.engine.campaign import levels, sheets, weapons
from companion.engine.powers import library
from companion.engine.table import Table
from companion.models import Character, SavedPower
from companion.store import tables
from companion.text.words import natural
from companion.web.forms.base import EditForm
from companion.web.forms.hero_builder import BuilderForm
from companion.web.forms.levels import CorrectionForm, LevelForm
from companion.web.forms.sheets import ENEMY, NEW_HERO, SECTIONS, SheetForm
from companion.web.presenters import new_heroes
from companion.web.presenters.sheets import summary, whole
from companion.web.views import scars
from companion.web.views.common import (
    act,
    find,
    find_hero,
    form_page,
    get_or_post,
    number,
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
    living = [summary(table, hero) for hero in heroes if hero.status != Character.UNFOLDED]
    context = scars.history(request, campaign_id)
    context |= {"lost": len(heroes) - len(living), "applicants": new_heroes.waiting(table)}
    return page(request, "party/party.html", table, sheets=living, **context)


@get_or_post
def new_hero(request: HttpRequest, campaign_id: int, guided: bool = False) -> HttpResponse:
    submitted = submit(
        request,
        campaign_id,
        lambda table, data: BuilderForm(data) if guided else SheetForm(data, NEW_HERO),
        lambda table, form: sheets.create_hero(table, form.values, tuple(form.hp.values())),
    )
    back = reverse("party" if guided else "table", args=[campaign_id])
    context = {"guided": guided, "another": True, "roles": new_heroes.roles()}
    return form_page(request, submitted, back, "party/new.html", **context)


@require_safe
@followed
def sheet(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return page(request, "party/sheet.html", table, **whole(table, find_hero(table, pk)))


@get_or_post
def section(request: HttpRequest, campaign_id: int, pk: int, name: str) -> HttpResponse:
    """One section of a hero's sheet, edited in place."""
    form: EditForm | None
    if name == "levels" and (level := number(request.GET.get("level"))):
        table, form = _correct_level(request, campaign_id, pk, level)
    elif name == "levels":
        table, form = _level_up(request, campaign_id, pk)
    elif name in SECTIONS:
        table, form = _edit(request, campaign_id, pk, SECTIONS[name])
    else:
        raise Http404
    context = whole(table, find_hero(table, pk))
    context["name"] = name
    if form is None or "cancel" in request.GET:
        return page(request, "party/section.html", table, **context)
    return page(request, "party/section_form.html", table, status_of(form), form=form, **context)


@get_or_post
def edit_enemy(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    submitted = _edit(request, campaign_id, pk, ENEMY)
    who, back = find(submitted[0], Character, pk), reverse("table", args=[campaign_id])
    return form_page(request, submitted, back, "prep/entry.html", title=f"Edit {who}", thing=who)


@require_POST
def delete_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    act(request, campaign_id, lambda table: sheets.delete_hero(table, find_hero(table, pk)))
    return redirect("party", campaign_id)


def _edit(
    request: HttpRequest, campaign_id: int, pk: int, groups: list[str]
) -> tuple[Table, SheetForm | None]:
    def build(table: Table, data: QueryDict | None) -> SheetForm:
        who = find(table, Character, pk)
        powers = [power.name for power in library.powers_of(table, who)]
        shelf = [power.name for power in _to_learn(table, who) if power.group == "weapon"]
        hp = tuple(hp.sheet for hp in table.health(who))
        return SheetForm(data, groups, who, hp, [*powers, *shelf])

    def save(table: Table, form: SheetForm) -> None:
        who = find(table, Character, pk)
        had = who.weapon_power
        sheets.edit(table, who, form.values, form.hp)
        weapons.give_up_power(table, who, had)
        for power in _to_learn(table, who):
            if power.name == form.changes.get("weapon_power"):
                library.copy_power(table, power, who)

    return submit(request, campaign_id, build, save)


def _level_up(request: HttpRequest, campaign_id: int, pk: int) -> tuple[Table, LevelForm | None]:
    def build(table: Table, data: QueryDict | None) -> LevelForm:
        hero = find_hero(table, pk)
        return LevelForm(data, hero, _for_a_level(table, hero))

    def save(table: Table, form: LevelForm) -> None:
        levels.level_up(table, find_hero(table, pk), form.gain)

    return submit(request, campaign_id, build, save)


def _correct_level(
    request: HttpRequest, campaign_id: int, pk: int, level: int
) -> tuple[Table, CorrectionForm | None]:
    def build(table: Table, data: QueryDict | None) -> CorrectionForm:
        hero = find_hero(table, pk)
        if str(level) not in hero.gains or level > hero.level:
            raise Http404
        gain = levels.brought(table, hero, level)
        return CorrectionForm(data, hero, _for_a_level(table, hero), level, gain)

    def save(table: Table, form: CorrectionForm) -> None:
        if "take_back" in request.POST:
            levels.take_back(table, find_hero(table, pk), level)
        elif form.changes:
            levels.correct(table, find_hero(table, pk), level, form.gain)

    return submit(request, campaign_id, build, save)


def _for_a_level(table: Table, hero: Character) -> list[SavedPower]:
    return [power for power in _to_learn(table, hero) if power.group != "enemy"]


def _to_learn(table: Table, who: Character) -> list[SavedPower]:
    return sorted(library.to_learn(table, who), key=lambda power: natural(power.name))
