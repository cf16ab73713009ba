"""One note's pages: reading it and writing it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures import (
    backlinks,
    documents,
    links,
    packs,
    people,
    preparation,
    problems,
    writing,
)
from companion.adventures.drafts import digest
from companion.engine.campaign import adventures
from companion.engine.table import Table
from companion.errors import Refused, RefusedLine
from companion.models import Adventure, BestiaryEntry, Encounter, Heading
from companion.rules.sheets import DRAWN
from companion.store import actions, tables
from companion.text.search import Query
from companion.web.presenters import mentions
from companion.web.presenters.script import Script
from companion.web.views.common import (
    act,
    download,
    find,
    get_or_post,
    number,
    page,
    request_id,
)

_FIRST_WORDS = """\
# A new adventure

## The first scene

> Words to read aloud.

Your own notes, which players do not see.
"""


class _Overtaken(Refused):
    """The text was changed elsewhere after the editor was opened."""


@require_safe
def read(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    script = Script(table, find(table, Adventure, adventure_id))
    played = Heading.objects.filter(adventure=adventure_id, played=True)
    found = backlinks.to(script.page.names, script.adventure, script.document)
    names = script.page.names.notes.notes[adventure_id].names
    return page(
        request,
        "adventures/read.html",
        table,
        adventure=script.adventure,
        scenes=script.document.scenes,
        played=set(played.values_list("anchor", flat=True)),
        text=script.whole(found),
        found=found[""],
        added=script.adventure.added,
        mentions=mentions.of(campaign_id, names, found[""].notes),
    )


@require_safe
def as_given(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    adventure = Adventure.objects.get(campaign=campaign_id, pk=adventure_id)
    return download(people.with_added(adventure), adventure.title, "md", "text/markdown")


@require_safe
def pack(
    request: HttpRequest, campaign_id: int, adventure_id: int = 0, entry_id: int = 0
) -> HttpResponse:
    table = tables.load(campaign_id)
    if entry_id:
        entry = find(table, BestiaryEntry, entry_id)
        return download(packs.of_enemy(table, entry), entry.name, "zip", "application/zip")
    note = find(table, Adventure, adventure_id)
    return download(packs.of_adventure(table, note), note.title, "zip", "application/zip")


@require_POST
def delete(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    act(request, campaign_id, lambda t: adventures.delete(t, find(t, Adventure, adventure_id)))
    return redirect("adventures", campaign_id)


@get_or_post
def edit(request: HttpRequest, campaign_id: int, adventure_id: int | None = None) -> HttpResponse:
    if request.method != "POST":
        table = tables.load(campaign_id)
        text = find(table, Adventure, adventure_id).text if adventure_id else _FIRST_WORDS
        return _editor(request, table, adventure_id, _as_typed(text), digest(text))
    # One that was deleted meanwhile is saved anew, so that the writing is not lost with it.
    if Adventure.objects.filter(pk=adventure_id or 0).exclude(campaign=campaign_id).exists():
        raise Http404
    text, base = _as_typed(request.POST.get("text", "")), request.POST.get("base", "")

    def save(table: Table) -> None:
        for old in table.fetch(Adventure, id=adventure_id or 0):
            if digest(old.text) not in (base, digest(text)):
                raise _Overtaken(old.text)
        writing.save(table, adventure_id, text)

    try:
        actions.perform(campaign_id, save, request_id(request))
    except _Overtaken as error:
        table, theirs = tables.load(campaign_id), str(error)
        return _editor(request, table, adventure_id, text, digest(theirs), theirs=theirs)
    except Refused as refusal:
        refusals = str(refusal).split("\n")
        return _editor(
            request, tables.load(campaign_id), adventure_id, text, base, refusals=refusals
        )
    messages.success(request, "Saved.", extra_tags="changed")
    kept = Adventure.objects.filter(pk=adventure_id or 0).exists()
    saved = adventure_id if kept else writing.titled(campaign_id, documents.read(text).title)
    return redirect("adventure-edit", campaign_id, saved) if saved else redirect(request.path)


@require_POST
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table, text = tables.load(campaign_id), _as_typed(request.POST.get("text", ""))
    context = _preview(table, number(request.POST.get("adventure")), text)
    return render(request, "adventures/preview.html", context)


@require_safe
def names(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """What `[[` can go on to: each as the link would have it, with a word on what it is."""
    table, query = tables.load(campaign_id), Query(request.GET.get("q", ""))
    return JsonResponse(links.offered(table, query), safe=False)


def _preview(table: Table, adventure_id: int | None, text: str) -> dict[str, Any]:
    """The preparation is played on the table, which is never saved."""
    old = Adventure.objects.filter(campaign=table.campaign.pk, pk=adventure_id or 0).first()
    try:
        title, document = writing.read_as(old, text)
    except RefusedLine as refusal:
        return {"problems": [problems.Problem(refusal.line, refusal.reason, refuses=True)]}
    except Refused as refusal:
        return {"problems": [problems.Problem(1, str(refusal), refuses=True)]}
    due = writing.due_in(table, old, document)
    adventure = old or Adventure()
    adventure.text, adventure.title, adventure.headed = (
        text,
        title,
        document.headed or not document.title,
    )
    found = sorted([*preparation.play(table, due), *writing.warnings(table, adventure)])
    script = Script(table, adventure)
    html = script.html(script.document.tokens)
    return {"problems": found, "title": adventure.title, "preview": html}


def _editor(
    request: HttpRequest, table: Table, adventure_id: int | None, text: str, base: str, **why: Any
) -> HttpResponse:
    """With a reason `why` it was not saved, the text stays as it was typed."""
    names = {
        name: list(model.objects.filter(campaign=table.campaign.pk).values_list("name", flat=True))
        for name, model in (("enemies", BestiaryEntry), ("encounters", Encounter))
    }
    context: dict[str, Any] = {
        "adventure_id": adventure_id,
        "text": text,
        "base": base,
        "unsaved": bool(why),
    }
    context |= _preview(tables.load(table.campaign.pk), adventure_id, text) | names | why
    return page(
        request, "adventures/edit.html", table, 422 if why else 200, skills=DRAWN, **context
    )


def _as_typed(text: str) -> str:
    """A browser sends its own line ends, whatever the text had."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
