"""The GM screen's dialogs. Each is a set of buttons that send commands."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.cards import Suit
from companion.engine import aiming, effects, groups, overrides, pool, powers
from companion.engine.table import Table
from companion.models import BestiaryEntry, Character, Condition, ConditionKind, Encounter, Power
from companion.rules.costs import parse_cost
from companion.rules.sheets import DRAWN
from companion.store import tables
from companion.text.words import natural
from companion.web.forms.sheets import ImproviseForm
from companion.web.presenters import acting, aim, now, parts, rows
from companion.web.views.common import find

QUICK_AMOUNTS = (1, 2, 3, 4, 6, 8)  # in halves


@require_safe
def health(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    return _panel(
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
def character(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    others = _others(table, who)
    opponents = [each for each in others if each.is_enemy != who.is_enemy]
    able = [each for each in opponents if not each.is_unfolding]
    return _panel(
        request,
        "character",
        table,
        who=who,
        others=others,
        defenders=opponents + [each for each in others if each not in opponents],
        source=table.scene.turn if table.scene.turn in able else next(iter(able), None),
        kinds=table.all(ConditionKind),
        reminders=[now.reminder(table, held) for held in table.conditions(who)],
        powers=acting.options(table, who, everything=True),
        effects=rows.chips(effects.on(table, who)),
        numbers=[(name, who.modifier(name)) for name in DRAWN if name != "attack"],
        fields=overrides.NUMBERS,
        in_order=table.scene.round and who in table.order,
    )


@require_safe
def moves(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    options = sorted(acting.options(table, who, everything=True), key=lambda o: bool(o.obstacle))
    group = acting.attackers(table, who)
    return _panel(request, "moves", table, who=who, options=options, group=group)


@require_safe
def attack(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    attackers = acting.attackers(table, who) if "group" in request.GET else [who]
    return _panel(
        request,
        "aim",
        table,
        title=f"{groups.called(attackers)} attack{'' if attackers[1:] else 's'}",
        line="attack " + ",".join(f"@{each.pk}" for each in attackers),
        does="They are shared out over those whom you tick." if attackers[1:] else "",
        columns=aim.for_attack(table, attackers),
        several=len(attackers) > 1,
        ticked=True,
        accept="Attack",
    )


@require_safe
def use(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    named = (each for each in powers.every(table, who) if each.name == request.GET.get("power"))
    if (ability := next(named, None)) is None:
        raise Http404
    rule, cost = ability.rule, powers.cost_for(who, ability)
    ways = [now.Way.of(table, hand) for hand in pool.hands_for(table, cost, who) if hand]
    settled = not rule or (not rule.aim.zone and aiming.without_choice(table, who, rule))
    return _panel(
        request,
        "aim",
        table,
        title=f"{who} uses {ability.name}",
        line=f"use @{who.pk} {acting.word_for(ability)}",
        terms=acting.terms(who, ability),
        does=acting.does(ability),
        prose=ability.prose if rule else "",
        obstacle=powers.obstacle(table, who, ability),
        cost=cost if cost.size else None,
        ways=ways,
        columns=aim.for_power(table, who, rule) if rule else [],
        on="on",
        by_zone=rule and aiming.takes_a_zone(table, rule),
        several=not rule or rule.aim.most != 1,
        most=rule and not settled and rule.aim.most,
        ticked=settled or (rule and not rule.aim.most),
        accept=f"Use {ability.name}",
        **_spendable(table, ways[0].words.split() if ways else []),
    )


@require_safe
def newcomers(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return _panel(
        request,
        "newcomers",
        table,
        bestiary=sorted(table.fetch(BestiaryEntry), key=lambda entry: natural(entry.name)),
        encounters=table.fetch(Encounter),
        form=ImproviseForm(None),
    )


@require_safe
def scene(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _panel(request, "scene", tables.load(campaign_id))


@require_safe
def power_cards(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    places = request.GET.getlist("place")
    picked = [power.card.code for n, power in enumerate(table.pool, 1) if str(n) in places]
    return _panel(request, "pool", table, **_spendable(table, picked + request.GET.getlist("card")))


@require_safe
def pay_condition(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    held = now.reminder(table, find(table, Condition, pk))
    title = f"{held.who} breaks free of {held.name}"
    return _pay(request, table, title, f"pay {held.words}", held.cost, list(held.ways))


@require_safe
def pay_power(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    power = find(table, Power, pk)
    cost = parse_cost(power.cost)
    ways = [now.Way.of(table, hand) for hand in pool.hands_for(table, cost, power.hero)]
    line = f"use @{power.hero_id} @{power.pk}"
    return _pay(request, table, f"{power.hero} uses {power.name}", line, str(cost), ways)


def _pay(
    request: HttpRequest, table: Table, title: str, line: str, cost: str, ways: list[now.Way]
) -> HttpResponse:
    best = _spendable(table, ways[0].words.split() if ways else [])
    return _panel(request, "pay", table, title=title, line=line, cost=cost, ways=ways, **best)


def _others(table: Table, who: Character) -> list[Character]:
    return [each for each in table.characters if each.in_play and each is not who]


def _spendable(table: Table, picked: list[str]) -> dict[str, object]:
    """Each Power Card and Joker, with whether it starts out picked."""
    jokers = ((hero, n) for hero in table.party for n in range(hero.jokers))
    return {
        "cards": [(power, power.card.code in picked) for power in table.pool],
        "jokers": [(hero, n < picked.count(f"joker:@{hero.pk}")) for hero, n in jokers],
    }


def _panel(request: HttpRequest, name: str, table: Table, **context: object) -> HttpResponse:
    context |= {
        "table": table,
        "campaign": table.campaign,
        "campaign_id": table.campaign.pk,
        "suits": list(Suit),
    }
    return render(request, f"panels/{name}.html", context)
