"""What the table's views have in common."""

import hashlib
import re
from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from companion import limits
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Character
from companion.store import actions, tables, undo
from companion.web.forms.base import EditForm
from companion.web.htmx import is_htmx

Form = TypeVar("Form", bound=EditForm)
Model = TypeVar("Model", bound=models.Model)

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class _Invalid(Exception):
    """Rolls an action back when its form has errors."""


def request_id(request: HttpRequest) -> str:
    """The same for two requests only if they have the same `once` field and ask the same thing."""
    if not request.POST.get("once"):
        return ""
    asked = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(upload.name, upload.size) for upload in request.FILES.values()]  # type: ignore[union-attr]
    return hashlib.sha256(ascii((request.path, asked, files)).encode()).hexdigest()


def number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"[0-9]{1,15}", text) else None


def find(table: Table, model: type[Model], pk: int) -> Model:
    for row in table.all(model):
        if row.pk == pk:
            return row
    for row in table.fetch(model, id=pk):
        return row
    raise Http404


def find_hero(table: Table, pk: int) -> Character:
    hero = find(table, Character, pk)
    if not hero.is_hero:
        raise Http404
    return hero


def page(
    request: HttpRequest, template: str, table: Table, status: int = 200, **context: Any
) -> HttpResponse:
    """A page under a campaign's bar. After a change it offers the undo."""
    # Reading notices uses them up, and those that a poll would find are another tab's.
    notices = [] if getattr(request, "polling", False) else list(messages.get_messages(request))
    changed = any("changed" in notice.tags for notice in notices)
    entry = undo.next_entry(table.campaign.pk) if changed else None
    context |= {"table": table, "campaign": table.campaign, "messages": notices, "undo": entry}
    return render(request, template, context, status=status)


def announce(request: HttpRequest, news: list[str], undoable: bool = True) -> None:
    if news:
        text = " ".join(news)
        text = text if len(text) < 900 else f"{text[:900]}… The journal has the rest."
        messages.success(request, text, extra_tags="changed" if undoable else "")


def act(
    request: HttpRequest, campaign_id: int, action: Callable[[Table], object], quietly: bool = False
) -> None:
    """For a button with no form of its own: the next page tells how it went, or if it is done
    `quietly`, only why it did not."""
    try:
        news = actions.perform(campaign_id, action, request_id(request)).news
        announce(request, [] if quietly else news)
    except Refused as refusal:
        messages.error(request, str(refusal))


def submit(
    request: HttpRequest,
    campaign_id: int,
    build: Callable[[Table, QueryDict | None], Form],
    save: Callable[[Table, Form], object],
) -> tuple[Table, Form | None]:
    """The form to show, or None once it is saved. It is checked under the write lock, so
    against the very table that it changes."""
    if request.method != "POST":
        table = tables.load(campaign_id)
        return table, build(table, None)
    built: list[Form] = []

    def action(table: Table) -> None:
        built.append(build(table, request.POST))
        if not built[0].is_valid():
            raise _Invalid
        save(table, built[0])

    try:
        done = actions.perform(campaign_id, action, request_id(request))
    except (_Invalid, Refused) as error:
        table = tables.load(campaign_id)
        form = built[0] if built else build(table, request.POST)
        if isinstance(error, Refused):
            form.add_error(error.field if error.field in form.fields else None, str(error))
        return table, form
    if not is_htmx(request):
        announce(request, done.news)
    return done.table, None


def form_page(
    request: HttpRequest,
    submitted: tuple[Table, EditForm | None],
    back: str,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or go `back` once it is saved."""
    table, form = submitted
    if form is None:
        return redirect(request.path if "another" in request.POST else back)
    return page(request, template, table, status_of(form), form=form, back=back, **context)


def status_of(form: EditForm | None) -> int:
    return 422 if form and form.errors else 200


def download(content: bytes | str, name: str, extension: str, content_type: str) -> HttpResponse:
    stem = re.sub(r'[\\/:*?"<>|\x00-\x20]+', " ", name).strip(". ") or "companion"
    response = HttpResponse(content, content_type=f"{content_type}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{extension}") or ""
    return response


def paged(rows: "models.QuerySet[Model]", request: HttpRequest, size: int = 60) -> dict[str, Any]:
    """Newest first. Paging by id costs the same at any age, which counting would not."""
    if before := number(request.GET.get("before")):
        rows = rows.filter(pk__lt=before)
    found = list(rows.order_by("-pk")[: size + 1])
    older = found[size - 1].pk if len(found) > size else None
    return {"rows": found[:size], "older": older, "newest": not before}


def uploaded(request: HttpRequest) -> bytes:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refused("Choose a file first.")
    return bytes(upload.read(limits.UPLOAD_BYTES + 1))
