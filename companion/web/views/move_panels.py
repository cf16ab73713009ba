"""The GM screen's dialogs for choosing a move, aiming it and paying for it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from companion.engine.fight import options
from companion.engine.journal.phrases import crowd
from companion.engine.powers import abilities, targeting
from companion.engine.state import pool
from companion.engine.table import Table
from companion.models import Character, Condition, Power
from companion.rules.costs import parse_cost
from companion.store import tables
from companion.web.presenters.gm import acting, aim, now
from companion.web.views.common import find
from companion.web.views.panels import panel


@require_safe
def moves(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    buttons = sorted(
        map(acting.button, options.of(table, who, "use")), key=lambda b: bool(b.obstacle)
    )
    group = acting.attackers(table, who)
    return panel(request, "moves", table, who=who, options=buttons, group=group)


@require_safe
def attack(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    attackers = acting.attackers(table, who) if "group" in request.GET else [who]
    columns = aim.for_attack(table, attackers)
    too_far = any(each.targets for each in columns) and not any(each.open for each in columns)
    return panel(
        request,
        "aim",
        table,
        title=f"{crowd(attackers)} attack{'' if attackers[1:] else 's'}",
        line="attack " + ",".join(f"@{each.pk}" for each in attackers),
        does="They are shared out over those whom you tick." if attackers[1:] else "",
        columns=columns,
        too_far=too_far,
        closer=aim.ways_closer(table, attackers) if too_far else [],
        several=len(attackers) > 1,
        ticked=True,
        accept="Attack",
    )


@require_safe
def use(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    table = tables.load(campaign_id)
    who = find(table, Character, pk)
    option = _find_option(table, who, request.GET.get("power"))
    ability, rule, cost = option.ability, option.rule, option.cost
    assert ability
    ways = [now.Way.of(table, hand) for hand in option.hands]
    settled = not rule or (not rule.aim.zone and targeting.without_choice(table, who, rule))
    return panel(
        request,
        "aim",
        table,
        title=f"{who} uses {ability.name}",
        line=f"use @{who.pk} {acting.word_for(ability)}",
        terms=acting.terms(who, ability),
        does=acting.does(ability),
        prose=ability.prose if rule else "",
        obstacle=abilities.obstacle(table, who, ability),
        cost=cost if cost.size else None,
        ways=ways,
        columns=aim.for_power(table, who, rule) if rule else [],
        on="on",
        by_zone=rule and targeting.takes_a_zone(table, rule),
        several=not rule or rule.aim.most != 1,
        most=rule and not settled and rule.aim.most,
        ticked=settled or (rule and not rule.aim.most),
        accept=f"Use {ability.name}",
        **_best_picked(table, ways),
    )


@require_safe
def power_cards(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    places = request.GET.getlist("place")
    picked = [power.card.code for n, power in enumerate(table.pool, 1) if str(n) in places]
    return panel(request, "pool", table, **_spendable(table, picked + request.GET.getlist("card")))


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
    ways = [now.Way.of(table, hand) for hand in pool.hands_for(table, cost, power.owner)]
    line = f"use @{power.owner_id} @{power.pk}"
    return _pay(request, table, f"{power.owner} uses {power.name}", line, str(cost), ways)


def _find_option(table: Table, who: Character, power: str | None) -> options.Option:
    for option in options.of(table, who, "use"):
        if option.move.subject == power:
            return option
    raise Http404


def _pay(
    request: HttpRequest, table: Table, title: str, line: str, cost: str, ways: list[now.Way]
) -> HttpResponse:
    best = _best_picked(table, ways)
    return panel(request, "pay", table, title=title, line=line, cost=cost, ways=ways, **best)


def _best_picked(table: Table, ways: list[now.Way]) -> dict[str, object]:
    return _spendable(table, ways[0].words.split() if ways else [])


def _spendable(table: Table, picked: list[str]) -> dict[str, object]:
    """Each Power Card and Joker, with whether it starts out picked."""
    jokers = ((hero, n) for hero in table.party for n in range(hero.jokers))
    return {
        "cards": [(power, power.card.code in picked) for power in table.pool],
        "jokers": [(hero, n < picked.count(f"joker:@{hero.pk}")) for hero, n in jokers],
    }
