"""Tuning a line-up to a rating: an encounter's, or one for a fight that nobody planned."""

from collections.abc import Callable
from random import Random

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from companion.engine.table import Table
from companion.errors import Refused
from companion.forecast import quarrels, recent, search, setups
from companion.forecast.fight import ROUNDS
from companion.forecast.figures import WORDS
from companion.forecast.runs import Run, Tuner
from companion.forecast.search import Wish
from companion.models import BestiaryEntry
from companion.store import tables
from companion.text.words import natural
from companion.web.presenters import forecast as presenter
from companion.web.views.common import number
from companion.web.views.forecast import GONE, edited_lineup, options, part
from companion.web.views.panels import panel


@require_POST
def offers(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Starts a search, or with `poll` says how it stands."""

    def start(table: Table, wish: Wish) -> Tuner:
        party, lineup = setups.party(table, **options(request)), edited_lineup(request, table)
        setups.prepare(table, lineup)  # for what it may refuse
        return Tuner(party, lineup, wish, patience=recent.PATIENCE)

    return _searching(request, campaign_id, "offers", start)


@require_safe
def quarrel(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    bestiary = sorted(table.fetch(BestiaryEntry), key=lambda entry: natural(entry.name))
    return panel(request, "quarrel", table, bestiary=bestiary, ratings=WORDS)


@require_POST
def quarrel_lineup(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A first guess, and then what the search makes of it."""

    def start(table: Table, wish: Wish) -> Tuner:
        party, kind = setups.party(table), number(request.POST.get("kind"))
        entry = next(iter(table.fetch(BestiaryEntry, id=kind)), None) if kind else None
        before = recent.find(campaign_id, request.POST.get("trial", ""), Tuner)
        last = before.lineup.squads[0].entry if before else 0
        lineup = quarrels.lineup(table, wish, entry, Random(), last)
        guess = search.Search(party, lineup, wish).guess()
        return Tuner(party, guess, wish, most=1, patience=recent.PATIENCE)

    return _searching(request, campaign_id, "quarrel", start)


def _searching(
    request: HttpRequest, campaign_id: int, name: str, start: Callable[[Table, Wish], Tuner]
) -> HttpResponse:
    table, token = tables.load(campaign_id), request.POST.get("trial", "")
    try:
        if "poll" not in request.POST:
            recent.stop(campaign_id, [token])
            token = recent.keep(campaign_id, start(table, _wish(request, campaign_id)))
        if (tuner := recent.find(campaign_id, token, Tuner)) is None:
            raise Refused(GONE)
        return part(request, campaign_id, name, token=token, **presenter.tuning(table, tuner))
    except Refused as refusal:
        return part(request, campaign_id, name, problem=refusal)


def _wish(request: HttpRequest, campaign_id: int) -> Wish:
    """`way` asks for the rating next to that of the page's forecast."""
    rating = request.POST.get("rating", "")
    if rating not in WORDS:
        run = recent.find(campaign_id, request.POST.get("run", ""), Run)
        figures = run.figures() if run else None
        now = WORDS.index(figures.rating.word if figures else "fair")
        step = {"easier": -1, "harder": 1}.get(request.POST.get("way", ""), 0)
        rating = WORDS[min(max(now + step, 0), len(WORDS) - 1)]
    return Wish(rating, min(number(request.POST.get("rounds")) or 0, ROUNDS) or None)
