"""The Rules pages: the reference, the house rules, the GM's sheet and the odds."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from companion import limits
from companion.cards import DECK
from companion.engine.campaign.settings import configure
from companion.engine.state import unfolding
from companion.engine.table import Table
from companion.exchange.reference import topics
from companion.models import Character, ConditionKind
from companion.rules import draws, odds
from companion.rules.conditions import STANDARD
from companion.rules.draws import Advantage, Outcome
from companion.rules.house import MEANINGS
from companion.rules.scars import Severity
from companion.store import tables
from companion.text.words import loose
from companion.web.forms.campaign import HouseRulesForm
from companion.web.views.common import form_page, get_or_post, number, page, submit
from companion.web.views.following import followed


@followed
@require_safe
def reference(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    words = loose(request.GET.get("q", ""))[: limits.LINE].split()
    found = [
        {**topic, "lines": lines}
        for topic in topics()
        if (lines := [x for x in _lines(table, topic) if _mentions(topic["title"], x[1], words)])
    ]
    return page(request, "rules/reference.html", table, topics=found)


@followed
@get_or_post
def house_rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    submitted = submit(
        request,
        campaign_id,
        lambda table, data: HouseRulesForm(data, vars(table.campaign)),
        lambda table, form: configure(table, form.changes),
    )
    return form_page(request, submitted, request.path, "rules/house.html")


@followed
@require_safe
def gm_sheet(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    house = [(meaning, getattr(table.campaign, name)) for name, meaning in MEANINGS.items()]
    kinds = table.all(ConditionKind)
    return page(
        request, "rules/sheet.html", table, kinds=kinds, severities=list(Severity), house=house
    )


@followed
@require_safe
def chances(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    typed, most = request.GET.get("modifier", "2").strip(), limits.CARDS_IN_A_DRAW - 1
    modifier = number(typed)
    outcomes = [outcome for outcome in Outcome if outcome]

    def chance(count: int, least: Outcome, advantage: Advantage) -> Any:
        return odds.of_draw(draws.cards_to_draw(count, advantage), DECK[0], least, advantage)

    advantages = (Advantage.LOWER, Advantage.EVEN, Advantage.UPPER)
    return page(
        request,
        "rules/odds.html",
        table,
        modifier=typed,
        most=most,
        exact=[
            (each, [chance(modifier, each, advantage) for advantage in advantages])
            for each in outcomes
            if modifier is not None and modifier <= most
        ],
        glance=[
            (n, [chance(n, Outcome.PARTIAL, advantage) for advantage in advantages])
            for n in range(1, 7)
        ],
        party=[_rescue(table, hero) for hero in table.party],
        four_suits=odds.of_four_suits(),
    )


def _lines(table: Table, topic: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Whose rule each is, its text, and an anchor if it has one of its own."""
    lines = [("rule", text, "") for text in topic.get("rules", [])]
    if topic["anchor"] == "conditions":
        lines += map(_describe, table.all(ConditionKind))
    lines += [("ruling", text, "") for text in topic.get("rulings", [])]
    for name in topic.get("house", []):
        state = "on" if getattr(table.campaign, name) else "off"
        lines.append(("house", f"{MEANINGS[name]}: {state} in this campaign.", ""))
    return lines


def _describe(kind: ConditionKind) -> tuple[str, str, str]:
    cost = f"Paid off with {kind.cost}." if kind.cost else "It cannot be paid off."
    text = f"{kind}. {kind.effect} The save is {kind.saved_with}, repeated {kind.repeats}. {cost}"
    published = any(vars(kind).items() >= standard.items() for standard in STANDARD)
    return "rule" if published else "house", text, f"condition-{kind.pk}"


def _mentions(title: str, text: str, words: list[str]) -> bool:
    return all(word in loose(f"{title} {text}") for word in words)


def _rescue(table: Table, hero: Character) -> dict[str, Any]:
    helpers = unfolding.helpers(table, hero)
    helping = [(draws.cards_to_draw(each.medicine, Advantage.EVEN), DECK) for each in helpers]
    attempt = odds.of_medicine(helping) if helping else 0
    return {"hero": hero, "helpers": helpers, "attempt": attempt, "all": odds.of_surviving(helping)}
