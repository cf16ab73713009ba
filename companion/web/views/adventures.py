"""The Adventures pages: the list, importing, reading and writing."""

import hashlib
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion import limits
from companion.adventures import bundles, documents, example, problems, sections, writing
from companion.engine.campaign import adventures
from companion.engine.table import Table
from companion.errors import Refused, RefusedLine
from companion.models import Adventure, BestiaryEntry, Encounter, Heading
from companion.rules.sheets import DRAWN
from companion.store import actions, tables
from companion.web.presenters.script import Script
from companion.web.views.common import (
    act,
    announce,
    download,
    find,
    get_or_post,
    number,
    page,
    request_id,
)

_FIRST_WORDS = "# A new adventure\n\n## The first scene\n\n> Words to read aloud.\n"


class _Overtaken(Refused):
    """The text was changed elsewhere after the editor was opened."""


@get_or_post
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """An import answers with this page, since its warnings may be more than a notice holds."""
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            drafts = [example.draft()] if "example" in request.POST else _uploaded(request)
            done = actions.perform(
                campaign_id, lambda table: writing.bring(table, drafts), request_id(request)
            )
        except Refused as refusal:
            context["refusals"] = str(refusal).split("\n")
        else:
            announce(request, [f"{done.table.label}."] if done.news else [])
            if done.news:
                context["warnings"] = writing.warnings_after(tables.load(campaign_id), drafts)
            if not context.get("warnings"):
                return redirect("adventures", campaign_id)
    table = tables.load(campaign_id)
    context |= {"adventures": _with_progress(campaign_id), "standing": sections.standing(table)}
    status = 422 if "refusals" in context else 200
    return page(request, "adventures/index.html", table, status, **context)


@require_safe
def read(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    script = Script(table, find(table, Adventure, adventure_id))
    played = Heading.objects.filter(adventure=adventure_id, played=True)
    return page(
        request,
        "adventures/read.html",
        table,
        adventure=script.adventure,
        scenes=script.document.scenes,
        played=set(played.values_list("anchor", flat=True)),
        text=script.whole(sections.backlinks(campaign_id, adventure_id)),
    )


@require_safe
def as_given(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    adventure = Adventure.objects.get(campaign=campaign_id, pk=adventure_id)
    return download(adventure.text, adventure.title, "md", "text/markdown")


@require_POST
def delete(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    act(request, campaign_id, lambda t: adventures.delete(t, find(t, Adventure, adventure_id)))
    return redirect("adventures", campaign_id)


@get_or_post
def edit(request: HttpRequest, campaign_id: int, adventure_id: int | None = None) -> HttpResponse:
    if request.method != "POST":
        table = tables.load(campaign_id)
        text = find(table, Adventure, adventure_id).text if adventure_id else _FIRST_WORDS
        return _editor(request, table, adventure_id, _as_typed(text), _digest(text))
    # One that was deleted meanwhile is saved anew, so that the writing is not lost with it.
    if Adventure.objects.filter(pk=adventure_id or 0).exclude(campaign=campaign_id).exists():
        raise Http404
    text, base = _as_typed(request.POST.get("text", "")), request.POST.get("base", "")

    def save(table: Table) -> None:
        for old in table.fetch(Adventure, id=adventure_id or 0):
            if _digest(old.text) not in (base, _digest(text)):
                raise _Overtaken(old.text)
        writing.save(table, adventure_id, text)

    try:
        actions.perform(campaign_id, save, request_id(request))
    except _Overtaken as error:
        table, theirs = tables.load(campaign_id), str(error)
        return _editor(request, table, adventure_id, text, _digest(theirs), theirs=theirs)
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


def _with_progress(campaign_id: int) -> list[tuple[Adventure, object]]:
    """Newest first, each with how many scenes it has and how many have been played."""
    scenes = Heading.objects.filter(campaign=campaign_id, is_scene=True).values("adventure")
    counts = scenes.annotate(scenes=Count("pk"), done=Count("pk", filter=Q(played=True)))
    progress = {each["adventure"]: each for each in counts}
    every = Adventure.objects.filter(campaign=campaign_id).defer("text").order_by("-pk")
    return [(each, progress.get(each.pk)) for each in every]


def _preview(table: Table, adventure_id: int | None, text: str) -> dict[str, Any]:
    """The preparation is played on the table, which is never saved."""
    stored = Adventure.objects.filter(campaign=table.campaign.pk, pk=adventure_id or 0)
    adventure = stored.defer("text").first() or Adventure()
    try:
        document = documents.read_new(text)
    except RefusedLine as refusal:
        return {"problems": [problems.Problem(refusal.line, refusal.reason, refuses=True)]}
    except Refused as refusal:
        return {"problems": [problems.Problem(1, str(refusal), refuses=True)]}
    adventure.text, adventure.title = text, document.title or adventure.title
    found = sorted([*problems.play_prep(table, document), *writing.warnings(table, adventure)])
    html = Script(table, adventure).html(document.tokens)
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


def _uploaded(request: HttpRequest) -> list[bundles.Draft]:
    uploads = request.FILES.getlist("file")
    if not uploads:
        raise Refused("Choose a file first.")
    if sum(upload.size or 0 for upload in uploads) > limits.UPLOAD_BYTES:
        raise Refused(f"What is sent at once can be {limits.UPLOAD_BYTES >> 20} MB at most.")
    return bundles.from_files((upload.name or "", upload.read()) for upload in uploads)


def _as_typed(text: str) -> str:
    """A browser sends its own line ends, whatever the text had."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _digest(text: str) -> str:
    return hashlib.sha256(_as_typed(text).encode(errors="replace")).hexdigest()[:16]
