"""The whole journal, and the search of everything."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from companion import limits
from companion.engine.journal.kinds import Kind
from companion.engine.table import Table
from companion.models import Campaign, JournalEntry
from companion.store import search, tables
from companion.text.search import Query
from companion.web.htmx import is_htmx
from companion.web.presenters import hits
from companion.web.presenters.recap import journal
from companion.web.views.common import number, page, paged
from companion.web.views.following import followed

PAGE = 100
LEFT = "left:"  # before a name, where those on the table have their id


@require_safe
@followed
def whole(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table, asked = tables.load(campaign_id), request.GET
    entries = JournalEntry.objects.filter(campaign=campaign_id).select_related("session")
    if played := number(asked.get("session")):
        entries = entries.filter(session__number=played)
    about, query = _about(table, entries, asked.get("who", "")), Query(asked.get("q", ""))
    if played and (query or about is not None):
        in_session = set(entries.values_list("pk", flat=True))
        about = in_session if about is None else about & in_session
    filtered = bool(query) or about is not None
    if filtered:
        ids = _matching(campaign_id, query, about, number(asked.get("before")))
        entries = entries.filter(pk__in=list(islice(ids, PAGE + 1)))
    elif "at" not in asked:  # Preparation is there only for whoever searches for it.
        entries = entries.exclude(kind=Kind.PREP)
    shown = paged(entries, request, PAGE)
    rows = shown["rows"]
    return page(
        request,
        "sessions/journal.html",
        table,
        **shown,
        folds=[journal.Fold(row, []) for row in rows] if filtered else journal.folded(rows),
        departed=[(LEFT + name, name) for name in journal.departed(table)],
        marked=number(asked.get("at")),
    )


@require_safe
def everything(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The best few for the search box, and more on a page of its own."""
    typed = request.GET.get("q", "")[: limits.LINE]
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    brief = is_htmx(request)
    groups = hits.groups(campaign, Query(typed), 4 if brief else 50)
    context: dict[str, Any] = {"typed": typed.strip(), "groups": groups, "brief": brief}
    if brief:
        return render(request, "story/found.html", {**context, "campaign": campaign})
    return page(request, "story/search.html", tables.load(campaign_id), **context)


def _matching(
    campaign_id: int, query: Query, among: set[int] | None, before: int | None
) -> Iterator[int]:
    """Newest first."""
    if query:
        found = search.journal(campaign_id, query, before)
        return (pk for pk in found if among is None or pk in among)
    return (pk for pk in sorted(among or (), reverse=True) if not before or pk < before)


def _about(table: Table, entries: QuerySet[JournalEntry], who: str) -> set[int] | None:
    """The ids of the entries about someone, or None for everyone's."""
    here = (each for each in table.characters if each.pk == number(who))
    wanted = who.removeprefix(LEFT)[: limits.NAME] if who.startswith(LEFT) else next(here, None)
    return None if wanted is None else journal.about(entries, table.campaign.pk, wanted)
