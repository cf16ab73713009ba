"""The GM screen's dialogs for characters and the scene. Their buttons send commands."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.adventures import catalogue
from companion.cards import Suit
from companion.engine.campaign import adventures, threads
from companion.engine.fight import options
from companion.engine.journal import reading
from companion.engine.powers import effects
from companion.engine.state import overrides
from companion.engine.table import Table
from companion.models import (
    BestiaryEntry,
    Character,
    Condition,
    ConditionKind,
    Encounter,
    JournalEntry,
)
from companion.rules.sheets import DRAWN, MORALES
from companion.store import tables
from companion.text.words import natural
from companion.web.forms.sheets import ImproviseForm
from companion.web.presenters import parts, story
from companion.web.presenters.gm import acting, now, rows
from companion.web.views.common import find

QUICK_AMOUNTS = (1, 2, 3, 4, 6, 8)  # in halves


@require_safe
def health(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    return panel(
        request,
        "health",
        table,
        who=who,
        others=_others(table, who),
        gauges=parts.gauges(table, who),
        amounts=QUICK_AMOUNTS,
        nothing=[(suit, 0) for suit in Suit],
        suit=request.GET.get("suit"),
    )


@require_safe
def correction(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    line = next(iter(table.fetch(JournalEntry, id=pk)), None)
    if line is None or (amounts := reading.damage(line)) is None:
        raise Http404
    by_suit = list(zip(Suit, amounts, strict=True))
    picked = max(Suit, key=lambda suit: amounts[suit]).word
    return panel(request, "correction", table, line=line, amounts=by_suit, picked=picked)


@require_safe
def character(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    others = _others(table, who)
    opponents = [each for each in others if each.is_enemy != who.is_enemy]
    able = [each for each in opponents if not each.is_unfolding]
    return panel(
        request,
        "character",
        table,
        who=who,
        note=catalogue.of(campaign_id).find(who.name),
        others=others,
        defenders=opponents + [each for each in others if each not in opponents],
        source=table.scene.turn if table.scene.turn in able else next(iter(able), None),
        kinds=table.all(ConditionKind),
        reminders=[now.reminder(table, held) for held in table.conditions(who)],
        powers=[acting.button(each) for each in options.of(table, who, "use")],
        effects=rows.chips(effects.on(table, who)),
        numbers=[(name, who.modifier(name)) for name in DRAWN if name != "attack"],
        fields=overrides.NUMBERS,
        morales=MORALES.items(),
        in_order=table.scene.round and who in table.order,
    )


@require_safe
def newcomers(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return panel(
        request,
        "newcomers",
        table,
        bestiary=sorted(table.fetch(BestiaryEntry), key=lambda entry: natural(entry.name)),
        encounters=table.fetch(Encounter),
        form=ImproviseForm(None),
    )


@require_safe
def scene(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return panel(
        request,
        "scene",
        table,
        clocks=story.clocks_aside(table),
        has_story=bool(adventures.bookmark(table) or threads.still_open(table)),
        has_conditions=bool(table.all(Condition)),
    )


def panel(request: HttpRequest, name: str, table: Table, **context: object) -> HttpResponse:
    context |= {
        "table": table,
        "campaign": table.campaign,
        "campaign_id": table.campaign.pk,
        "suits": list(Suit),
    }
    return render(request, f"panels/{name}.html", context)


def _others(table: Table, who: Character) -> list[Character]:
    return [each for each in table.characters if each.in_play and each is not who]
