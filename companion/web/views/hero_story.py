"""A hero's story: as a page, which becomes their memorial, and as a file to take home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from companion import STATIC, limits
from companion.engine.campaign import own_sheet
from companion.engine.table import Table
from companion.models import Character
from companion.store import tables
from companion.text.words import tidy
from companion.web.access import Role, open_to
from companion.web.presenters.players import hero_story
from companion.web.views.common import act, download, find_hero, get_or_post


@open_to(Role.PLAYER)
@get_or_post
def story(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    """Posting writes their last words."""
    if request.method == "POST":
        words = tidy(request.POST.get("words", ""))

        def write(table: Table) -> None:
            own_sheet.write_last_words(table, find_hero(table, hero_id), words)

        act(request, campaign_id, write, quietly=True)
        return redirect(request.path)
    table = tables.load(campaign_id)
    context = {
        "story": hero_story.of(table, find_hero(table, hero_id), with_handouts=False),
        "campaign_id": campaign_id,
        "hero_id": hero_id,
        "may_act": table.campaign.phones_act,
        "most": limits.LAST_WORDS,
    }
    return render(request, "hero_story/page.html", context)


@open_to(Role.PLAYER)
@require_safe
def keepsake(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    hero = find_hero(table, hero_id)
    return download(as_file(table, hero), hero.name, "html", "text/html")


def as_file(table: Table, hero: Character) -> str:
    """It needs no server, script or network."""
    styles = (STATIC / "css" / "hero-story.css").read_text(encoding="utf-8")
    context = {"story": hero_story.of(table, hero, with_handouts=True), "styles": mark_safe(styles)}
    return render_to_string("hero_story/file.html", context | {"today": table.clock()})
