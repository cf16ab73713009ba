"""Game sessions, their recaps, and what a campaign opens on between them."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from companion.adventures import loose_ends, sections
from companion.engine.campaign import recaps, sessions, threads
from companion.engine.table import Table
from companion.models import GameSession, Thread
from companion.store import tables
from companion.web.forms.campaign import SessionForm
from companion.web.forms.story import RecapForm
from companion.web.presenters import recap
from companion.web.views.common import download, form_page, get_or_post, page, paged, submit
from companion.web.views.following import followed


@require_safe
@followed
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    played = paged(GameSession.objects.filter(campaign=campaign_id), request)
    done = Thread.objects.filter(campaign=campaign_id, done=True).order_by("-pk")[:30]
    return page(request, "sessions/index.html", table, **played, **still_open(table), done=done)


def still_open(table: Table) -> dict[str, Any]:
    return {"threads": threads.still_open(table), "loose_ends": loose_ends.of(table)}


@require_safe
def previously(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A part of the GM screen that is fetched apart, so that no action waits for it. Once play
    has begun, it opens as a dialog."""
    table = tables.load(campaign_id)
    context = {
        "table": table,
        "campaign": table.campaign,
        "told": recap.previous(table),
        **still_open(table),
        "standing": sections.standing(table),
    }
    folder = "panels" if "panel" in request.GET else "story"
    return render(request, f"{folder}/previously.html", context)


@get_or_post
@followed
def session(request: HttpRequest, campaign_id: int, n: int) -> HttpResponse:
    def build(table: Table, data: QueryDict | None) -> SessionForm:
        return SessionForm(data, _numbered(table, n), [hero.name for hero in table.heroes])

    def save(table: Table, form: SessionForm) -> None:
        sessions.describe(table, _numbered(table, n), **form.stored | form.changes)

    table, form = submit(request, campaign_id, build, save)
    played, for_players = _numbered(table, n), "players" in request.GET
    public = recap.of(played, for_players=True)
    return form_page(
        request,
        (table, form),
        _address(campaign_id, n, for_players),
        "sessions/recap.html",
        session=played,
        for_players=for_players,
        told=public if for_players else recap.of(played, for_players=False),
        markdown=public.file,
    )


@get_or_post
def edit_recap(request: HttpRequest, campaign_id: int, n: int) -> HttpResponse:
    for_players = "players" in request.GET

    def build(table: Table, data: QueryDict | None) -> RecapForm:
        played = _numbered(table, n)
        covers, told = recap.lines(played).count(), recap.of(played, for_players)
        return RecapForm(data, told.written, text=told.draft, covers=covers)

    def save(table: Table, form: RecapForm) -> None:
        covers = min(form.cleaned_data["covers"], form.initial["covers"])  # fewer after an undo
        recaps.write(table, _numbered(table, n), for_players, form.cleaned_data["text"], covers)

    table, form = submit(request, campaign_id, build, save)
    return form_page(
        request,
        (table, form),
        _address(campaign_id, n, for_players),
        "sessions/edit_recap.html",
        session=_numbered(table, n),
        for_players=for_players,
    )


@require_safe
def recap_file(request: HttpRequest, campaign_id: int, n: int) -> HttpResponse:
    played = get_object_or_404(GameSession, campaign=campaign_id, number=n)
    name = f"{played.campaign.name} session {n}"
    return download(recap.of(played, for_players=True).file, name, "md", "text/markdown")


def _numbered(table: Table, number: int) -> GameSession:
    for played in table.fetch(GameSession, number=number):
        return played
    raise Http404


def _address(campaign_id: int, number: int, for_players: bool) -> str:
    return reverse("session", args=[campaign_id, number]) + "?players" * for_players
