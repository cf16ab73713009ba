"""Scar history: each hero's, the whole campaign's, and the memorial."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from companion.cards import DECK, Card, Suit, parse_card
from companion.engine import scars
from companion.engine.table import Table
from companion.exchange import spreadsheet
from companion.models import Character, Scar, ScarEvent
from companion.rules import odds
from companion.rules.scars import Severity
from companion.store import tables
from companion.web.forms.campaign import ScarForm
from companion.web.views.common import (
    act,
    download,
    find,
    find_hero,
    form_page,
    get_or_post,
    number,
    page,
    paged,
    submit,
)
from companion.web.views.following import followed

_COLUMNS = [
    "time",
    "session",
    "scene",
    "round",
    "hero",
    "card",
    "severity",
    "event",
    "text",
    "story",
]


class Timeline(NamedTuple):
    card: Card | None
    scar: Scar | None  # none once removed, or before the first Unfolding card
    events: list[ScarEvent]
    triggers: list[ScarEvent]


@get_or_post
@followed
def of_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    def enter(table: Table, form: ScarForm) -> None:
        card, severity = parse_card(form.changes["card"]), Severity(form.changes["depth"])
        scars.enter(table, find_hero(table, pk), card, severity, form.changes["story"])

    table, form = submit(request, campaign_id, lambda table, data: ScarForm(data), enter)
    hero = find_hero(table, pk)
    marks = table.scars(hero)
    context: dict[str, Any] = {
        "hero": hero,
        "deck": [[(card, marks.get(card)) for card in DECK if card.suit is s] for s in Suit],
        "chances": [(n, odds.of_meeting_a_scar(len(marks), n)) for n in range(1, 5)],
        "timelines": timelines(table, hero),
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

    if "delete" in request.POST:
        act(request, campaign_id, lambda table: scars.erase(table, find(table, Scar, pk)))
        return redirect("scars", campaign_id)
    scar = find(tables.load(campaign_id), Scar, pk)
    back = reverse("hero-scars", args=[campaign_id, scar.hero_id])
    return form_page(
        request,
        submit(request, campaign_id, build, save),
        back,
        title=f"{scar.hero}’s scar on {scar.card}",
        lead="A change of card or severity, or a deletion, is kept in the history as a correction.",
        deletable=True,
    )


@require_safe
@followed
def history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return page(
        request,
        "scars/history.html",
        table,
        heroes=[(hero, table.scars(hero).values()) for hero in table.heroes],
        severities=list(Severity),
        **paged(_filtered(request, campaign_id), request),
    )


@require_safe
def history_csv(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    stories = {(scar.hero_id, scar.card): scar.story for scar in table.all(Scar)}
    rows = [
        [
            f"{timezone.localtime(event.at):%Y-%m-%d %H:%M}",
            event.session.number if event.session else "",
            *(event.scene, event.round or "", event.hero.name),
            *(event.card.code if event.card else "", str(event.severity or "").lower()),
            *(
                event.kind,
                event.text,
                stories.get((event.hero_id, event.card), "") if event.card else "",
            ),
        ]
        for event in _filtered(request, campaign_id).order_by("pk")
    ]
    name = f"{table.campaign.name} scars"
    return download(spreadsheet.write([_COLUMNS, *rows]), name, "csv", "text/csv")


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
            "scars": table.scars(hero).values(),
            **{event.kind: event for event in ends.filter(hero=hero)},
        }
        for hero in table.heroes
        if hero.status == Character.UNFOLDED
    ]
    return page(request, "scars/memorial.html", table, lost=lost)


def timelines(table: Table, hero: Character) -> list[Timeline]:
    marks = table.scars(hero)
    by_card: dict[Card | None, list[ScarEvent]] = defaultdict(list, {card: [] for card in marks})
    for event in ScarEvent.objects.filter(hero=hero).select_related("session").order_by("pk"):
        by_card[event.card].append(event)
    return [
        Timeline(
            card,
            marks.get(card) if card else None,
            [event for event in events if event.kind != "triggered"],
            [event for event in events if event.kind == "triggered"],
        )
        for card, events in by_card.items()
    ]


def _events(campaign_id: int) -> QuerySet[ScarEvent]:
    return ScarEvent.objects.filter(campaign=campaign_id).select_related("hero", "session")


def _filtered(request: HttpRequest, campaign_id: int) -> QuerySet[ScarEvent]:
    columns = {"hero": "hero", "severity": "depth", "session": "session__number"}
    wanted = {column: number(request.GET.get(name)) for name, column in columns.items()}
    return _events(campaign_id).filter(**{c: n for c, n in wanted.items() if n is not None})
