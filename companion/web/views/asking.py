"""The GM screen's dialogs for when the players leave the script."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures import deal_me, rolling, sections, table_list, writing
from companion.engine.campaign import bound_cards
from companion.store import actions, tables
from companion.text.search import Query
from companion.web.views.common import request_id
from companion.web.views.panels import panel
from companion.web.views.sessions import still_open

_KINDS = {"person": "p", "place": "l", "reward": "r", "complication": "c"}  # with their keys
_FEW, _MOST = 12, 60  # tables


@require_safe
def cards(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return panel(request, "cards", table, kinds=_KINDS.items(), bound=bound_cards.every(table))


@require_safe
def random_tables(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Fetched apart, so that the dialog does not wait for a large vault to be looked through."""
    every = table_list.every(campaign_id, sections.open_adventure(tables.load(campaign_id)))
    query, names = Query(request.GET.get("q", "")), [f"{it.name} {it.note}" for it in every]
    found = [every[index] for index in query.best(names)] if query else every
    context = {"tables": found[:_MOST], "many": len(every) > _FEW, "narrowing": "q" in request.GET}
    return render(request, "panels/random_tables.html", context | {"campaign_id": campaign_id})


@require_POST
def our_tables(request: HttpRequest, campaign_id: int) -> HttpResponse:
    actions.perform(campaign_id, deal_me.copy_ours, request_id(request))
    return redirect("adventure-edit", campaign_id, writing.titled(campaign_id, rolling.OURS))


@require_safe
def loose_ends(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    return panel(request, "open", table, **still_open(table))
