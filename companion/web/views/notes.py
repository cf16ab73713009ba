"""The list of notes, and bringing them in from files or from a folder of this computer."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures import bundles, catalogue, drafts, example, importing, sections, writing
from companion.engine.campaign import adventures
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure
from companion.store import actions, tables
from companion.web import lan
from companion.web.htmx import is_htmx
from companion.web.presenters import shelf
from companion.web.views.common import act, announce, find, get_or_post, number, page, request_id

_progress: dict[int, tuple[int, int]] = {}  # of the imports under way, by campaign
_reports: dict[int, dict[str, Any]] = {}  # of the last import


@get_or_post
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """An import answers with this page, since what it has to say is more than a notice holds."""
    table, context = tables.load(campaign_id), dict[str, Any]()
    if request.method == "POST":
        try:
            context = _reports[campaign_id] = _import(request, campaign_id)
        except Refused as refusal:
            context = {"refusals": str(refusal).split("\n"), "typed": request.POST.get("folder")}
        finally:
            _progress.pop(campaign_id, None)
        if not any(context.values()):
            return redirect("adventures", campaign_id)
        table = tables.load(campaign_id)
    elif "report" in request.GET:  # come back to
        context = _reports.get(campaign_id, {})
    typed, path = request.GET.get("q", "").strip(), request.GET.get("folder", "")
    folder = shelf.found(campaign_id, typed) if typed else shelf.folder(campaign_id, path)
    context = context | {"folder": folder, "q": typed, "standing": sections.standing(table)}
    if is_htmx(request) and request.method != "POST":
        return render(request, "adventures/folder.html", context | {"campaign": table.campaign})
    context["choices"] = shelf.choices(campaign_id) + shelf.clashes(table)
    if _is_on_the_laptop(request):
        context |= {"on_the_laptop": True, "remembered": shelf.remembered(campaign_id)}
    status = 422 if "refusals" in context else 200
    return page(request, "adventures/index.html", table, status, **context)


@require_safe
def progress(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return JsonResponse(_progress.get(campaign_id, ()), safe=False)


@require_POST
def choose(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponse:
    keep, enemy = request.POST.get("keep", ""), request.POST.get("enemy")

    def settle(table: Table) -> None:
        note = find(table, Adventure, adventure_id)
        writing.settle_enemy(table, note, enemy, keep) if enemy else writing.settle(
            table, note, keep
        )

    act(request, campaign_id, settle)
    return redirect("adventures", campaign_id)


@require_POST
def remove(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Those of a `folder`, or those whose ids are listed."""

    def action(table: Table) -> None:
        folder, listed = request.POST.get("folder"), request.POST.get("notes", "").split()
        ids, every = set(map(number, listed)), catalogue.of(campaign_id).notes.values()
        gone = [n for n in every if n.pk in ids or (folder and n.path.startswith(f"{folder}/"))]
        adventures.delete(table, *(table.load(Adventure, id=note.pk)[0] for note in gone))

    act(request, campaign_id, action)
    return redirect("adventures", campaign_id)


def _import(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    delivery, reports = _delivery(request, campaign_id), []

    def bring(table: Table) -> None:
        reports.append(importing.bring(table, delivery, ask=True))

    done = actions.perform(campaign_id, bring, request_id(request))
    if not reports:  # the second half of a double click
        return {}
    news = f"{done.table.label or 'Nothing has changed'}."
    announce(request, [news], undoable=bool(done.news))
    changes = [] if reports[0].is_first or delivery.is_single else reports[0].changes
    warnings = reports[0].warnings(tables.load(campaign_id))
    return {
        "warned": len(warnings),
        "warnings": shelf.grouped(warnings),
        "changes": [
            each for each in changes if each.what not in (importing.WAITING, importing.GONE)
        ],
        "gone": [each for each in reports[0].changes if each.what == importing.GONE],
    }


def _delivery(request: HttpRequest, campaign_id: int) -> drafts.Delivery:
    def tell(done: int, total: int) -> None:
        _progress[campaign_id] = done, total

    if "example" in request.POST:
        return example.delivery()
    if "folder" in request.POST:
        return drafts.from_path(_typed_path(request), campaign_id, tell, apart=True)
    if not (uploads := request.FILES.getlist("file")):
        raise Refused("Choose a file first.")
    given: Any = [(upload.name or "", upload.file) for upload in uploads]
    return drafts.from_files(given, campaign_id, tell)


def _typed_path(request: HttpRequest) -> Path:
    """As it was copied: perhaps in quotes, with a terminal's backslashes, or as an address."""
    if not _is_on_the_laptop(request):
        raise Refused("A folder can be read only on the laptop that Companion runs on. Send a zip.")
    typed = request.POST["folder"].strip().strip("\"'“”")
    plain = url2pathname(urlsplit(typed).path) if typed.startswith("file:///") else typed
    for name in map(os.path.expanduser, (plain, re.sub(r"\\(\W)", r"\1", plain))):
        if os.path.exists(name) and Path(name).is_absolute() and bundles.is_adventure(name):  # noqa: PTH110
            return Path(name)
    if not typed:
        raise Refused("Type or paste the folder’s path first.")
    raise Refused(f"There is no folder at {typed[:300]}. Give its whole path.")


def _is_on_the_laptop(request: HttpRequest) -> bool:
    """With `--lan`, the GM's key may be on a tablet."""
    address = request.META.get("REMOTE_ADDR", "")
    own = {urlsplit(origin).hostname for origin in lan.origins()}
    return address in own or ipaddress.ip_address(address).is_loopback
