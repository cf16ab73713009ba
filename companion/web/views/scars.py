"""Scar history: each hero's, the whole campaign's, and the memorial."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from companion.cards import DECK, Suit, parse_card
from companion.engine.campaign import applicants
from companion.engine.state import scar_history, scars
from companion.engine.table import Table
from companion.models import Character, Scar, ScarEvent
from companion.rules import odds
from companion.rules.scars import Severity
from companion.store import tables
from companion.text.words import listed
from companion.web.forms.campaign import NewScarForm, ScarForm
from companion.web.views.common import (
    act,
    find,
    find_hero,
    form_page,
    get_or_post,
    number,
    page,
    paged,
    submit,
)
from companion.web.views.files import download_cells
from companion.web.views.following import followed

_COLUMNS = "time session scene round hero card severity event text story cost helpers"


@get_or_post
@followed
def of_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    def enter(table: Table, form: NewScarForm) -> None:
        hero, typed = find_hero(table, pk), form.changes
        scar = parse_card(typed["card"]), Severity(typed["depth"]), typed["story"]
        if typed["tonight"]:
            scars.enter(table, hero, *scar)
        else:
            scars.enter_earlier(table, hero, *scar, typed["date"])

    table, form = submit(request, campaign_id, lambda table, data: NewScarForm(data), enter)
    hero = find_hero(table, pk)
    marks = table.scars(hero)
    context: dict[str, Any] = {
        "hero": hero,
        "successor": applicants.successor(table, hero),
        "deck": [[(card, marks.get(card)) for card in DECK if card.suit is s] for s in Suit],
        "chances": [(n, odds.of_meeting_a_scar(len(marks), n)) for n in range(1, 5)],
        "histories": scar_history.histories(table, hero),
        "severities": list(Severity),
    }
    return form_page(request, (table, form), request.path, "scars/hero.html", **context)


@get_or_post
def edit(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    def build(table: Table, data: QueryDict | None) -> ScarForm:
        scar = find(table, Scar, pk)
        return ScarForm(data, vars(scar) | {"card": scar.card.code})

    def save(table: Table, form: ScarForm) -> None:
        scar, values = find(table, Scar, pk), form.stored | form.changes
        scars.correct(table, scar, parse_card(values["card"]), Severity(values["depth"]))
        scars.tell_story(table, scar, values["story"])

    scar = find(tables.load(campaign_id), Scar, pk)
    back = reverse("hero-scars", args=[campaign_id, scar.hero_id])
    if "delete" in request.POST:
        act(request, campaign_id, lambda table: scars.erase(table, find(table, Scar, pk)))
        return redirect(back)
    return form_page(
        request,
        submit(request, campaign_id, build, save),
        back,
        title=f"{scar.hero}’s scar on {scar.card}",
        lead="A change of card or severity, or a deletion, is kept in the history as a correction.",
        deletable=True,
    )


@require_POST
def give_back(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    def action(table: Table) -> None:
        card, former = request.POST.get("card", ""), number(request.POST.get("former")) or 0
        scars.give_back(table, find_hero(table, pk), parse_card(card), former)

    act(request, campaign_id, action)
    return redirect("hero-scars", campaign_id, pk)


def history(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """For the party's page."""
    return {"severities": list(Severity), **paged(_filtered(request, campaign_id), request)}


@require_safe
def history_file(request: HttpRequest, campaign_id: int, as_workbook: bool = False) -> HttpResponse:
    table = tables.load(campaign_id)
    stories: dict[object, str] = {(s.hero_id, s.card, 0): s.story for s in table.all(Scar)}
    rows = [
        _row(event, stories.get((event.hero_id, event.card, event.former), ""))
        for event in _filtered(request, campaign_id).order_by("pk")
    ]
    return download_cells([_COLUMNS.split(), *rows], f"{table.campaign.name} scars", as_workbook)


@require_safe
@followed
def marking_list(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    lists = [
        (hero, sorted(table.scars(hero).values(), key=lambda scar: DECK.index(scar.card)))
        for hero in table.company
    ]
    return page(request, "scars/marking.html", table, lists=lists)


@require_safe
@followed
def memorial(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    ends = _events(campaign_id).filter(kind__in=["fell", "unfolded"]).order_by("pk")
    lost = [
        {
            "hero": hero,
            "successor": applicants.successor(table, hero),
            "scars": table.scars(hero).values(),
            **{event.kind: event for event in ends.filter(hero=hero)},
        }
        for hero in table.heroes
        if hero.status == Character.UNFOLDED
    ]
    return page(request, "scars/memorial.html", table, lost=lost)


def _row(event: ScarEvent, story: str) -> list[object]:
    return [
        f"{timezone.localtime(event.at):%Y-%m-%d %H:%M}" if event.at else "",
        event.session.number if event.session else "",
        *(event.scene, event.round or "", event.hero.name),
        *(event.card.code if event.card else "", str(event.severity or "").lower()),
        *(event.kind, event.text, story, scar_history.cost_of([event]), listed(event.helpers)),
    ]


def _events(campaign_id: int) -> QuerySet[ScarEvent]:
    return ScarEvent.objects.filter(campaign=campaign_id).select_related("hero", "session")


def _filtered(request: HttpRequest, campaign_id: int) -> QuerySet[ScarEvent]:
    columns = {"hero": "hero", "severity": "depth", "session": "session__number"}
    wanted = {column: number(request.GET.get(name)) for name, column in columns.items()}
    return _events(campaign_id).filter(**{c: n for c, n in wanted.items() if n is not None})
