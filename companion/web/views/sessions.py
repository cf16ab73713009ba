"""Game sessions, their recaps, and the whole journal."""

import re

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from companion import limits
from companion.engine import sessions
from companion.engine.table import Table
from companion.models import GameSession, JournalEntry
from companion.store import tables
from companion.text.words import tidy
from companion.web.forms.campaign import SessionForm
from companion.web.presenters import recap
from companion.web.views.common import download, form_page, get_or_post, number, page, paged, submit
from companion.web.views.following import followed


@require_safe
@followed
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    played = GameSession.objects.filter(campaign=campaign_id)
    return page(request, "sessions/index.html", tables.load(campaign_id), **paged(played, request))


@get_or_post
@followed
def session(request: HttpRequest, campaign_id: int, n: int) -> HttpResponse:
    def found(table: Table) -> GameSession:
        for played in table.fetch(GameSession, number=n):
            return played
        raise Http404

    table, form = submit(
        request,
        campaign_id,
        lambda table, data: SessionForm(data, found(table), [hero.name for hero in table.heroes]),
        lambda table, form: sessions.describe(table, found(table), **form.stored | form.changes),
    )
    played, for_players = found(table), "players" in request.GET
    return form_page(
        request,
        (table, form),
        request.path,
        "sessions/recap.html",
        session=played,
        for_players=for_players,
        chapters=recap.chapters(played, for_players),
        markdown=recap.markdown(played),
    )


@require_safe
def recap_file(request: HttpRequest, campaign_id: int, n: int) -> HttpResponse:
    played = get_object_or_404(GameSession, campaign=campaign_id, number=n)
    name = f"{played.campaign.name} session {n}"
    return download(recap.markdown(played), name, "md", "text/markdown")


@require_safe
@followed
def journal(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    entries = JournalEntry.objects.filter(campaign=campaign_id).select_related("session")
    for word in tidy(request.GET.get("q", ""))[: limits.LINE].split():
        # SQLite's LIKE ignores case only in ASCII.
        found = Q(text__icontains=word) if word.isascii() else Q(text__iregex=re.escape(word))
        entries = entries.filter(found)
    wanted = number(request.GET.get("who"))
    for who in (each for each in table.characters if each.pk == wanted):
        # Enemies come and go, so entries keep no reference to them.
        about = Q(hero=who) | Q(other_hero=who)
        entries = entries.filter(about if who.is_hero else Q(text__contains=who.name))
    if played := number(request.GET.get("session")):
        entries = entries.filter(session__number=played)
    return page(request, "sessions/journal.html", table, **paged(entries, request, 100))
