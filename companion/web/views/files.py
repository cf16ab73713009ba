"""Heroes and rosters, in and out as files."""

import base64
import hashlib
from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file, spreadsheet, workbook
from companion.exchange.roster_changes import CellChange
from companion.exchange.roster_file import Roster
from companion.store import actions, tables
from companion.web.views.common import (
    act,
    announce,
    download,
    find_hero,
    get_or_post,
    page,
    request_id,
    uploaded,
)

_MOVED_ON = "A sheet has changed since the preview, so nothing was imported. Check it again."


class _Stale(Exception):
    """The preview no longer shows what the import would do."""


@require_safe
def export_hero(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    hero = find_hero(tables.load(campaign_id), pk)
    return download(exports.export_hero(hero), hero.name, "json", "application/json")


@require_safe
def export_roster(
    request: HttpRequest, campaign_id: int, as_workbook: bool = False
) -> HttpResponse:
    table = tables.load(campaign_id)
    try:
        content = roster.export(table, as_workbook)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("party", campaign_id)
    return _spreadsheet(content, f"{table.campaign.name} roster")


@require_safe
def roster_template(request: HttpRequest) -> HttpResponse:
    return _spreadsheet(roster.template("xlsx" in request.GET), "roster")


def download_cells(cells: Sequence[Sequence[object]], name: str, as_workbook: bool) -> HttpResponse:
    content = workbook.write(cells, "Scars") if as_workbook else spreadsheet.write(cells)
    return _spreadsheet(content, name)


def _spreadsheet(content: bytes, name: str) -> HttpResponse:
    if not workbook.is_one(content):
        return download(content, name, "csv", "text/csv")
    response = download(content, name, "xlsx", workbook.CONTENT_TYPE)
    response["Content-Type"] = workbook.CONTENT_TYPE  # which has no character set
    return response


@require_POST
def import_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    def bring(table: Table) -> None:
        document = json_format.parse(uploaded(request))
        if document["format"] != json_format.HERO:
            raise Refused("This is a whole campaign. Import it from the first page.")
        exports.import_hero(table, document, request.POST.get("name", "").strip())

    act(request, campaign_id, bring)
    return redirect("party", campaign_id)


@get_or_post
def import_roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A file is previewed; the preview carries its bytes, and posts them back to import it."""
    table = tables.load(campaign_id)
    if request.method != "POST":
        return page(request, "party/import.html", table)
    try:
        data = _roster_sent(request)
        read = roster_file.load(data)
    except Refused as refusal:
        return _problems(request, table, Roster(problems=[str(refusal)]))
    if read.problems:
        return _problems(request, table, read)
    if "confirm" in request.POST:
        try:
            done = actions.perform(
                campaign_id, lambda now: _import(request, now, read), request_id(request)
            )
        except _Stale:
            read.warnings.insert(0, _MOVED_ON)
        except Refused as refusal:
            read.problems = [str(refusal).removesuffix("\nNothing was imported.")]
            return _problems(request, table, read)
        else:
            announce(request, done.news or ["Nothing was changed."], undoable=bool(done.news))
            return redirect("party", campaign_id)
    return _preview(request, table, read, data)


def _preview(request: HttpRequest, table: Table, read: Roster, data: bytes) -> HttpResponse:
    rows = list(roster.compare(table, read))
    count = sum(len(row.changes) for row in rows)
    taken = [row.owner for row in rows if row.owner and roster.is_in_the_way(row.owner)]
    return page(
        request,
        "party/import.html",
        table,
        data=base64.urlsafe_b64encode(data).decode(),
        warnings=[*read.warnings, *map(roster.name_taken, taken)],
        new=[row.cells for row in rows if not row.owner],
        changed=[row for row in rows if row.news],
        edited=[row for row in rows if row.edits],
        same=[row.owner for row in rows if row.owner and not row.news and row.owner not in taken],
        shown=_digest(rows),
        one_by_one=count < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS // 3,
    )


def _roster_sent(request: HttpRequest) -> bytes:
    if request.POST.get("data"):
        try:
            return base64.urlsafe_b64decode(request.POST["data"])
        except ValueError:
            raise Refused("The preview has lost its file. Choose it again.") from None
    text = request.POST.get("text", "")
    return uploaded(request) if request.FILES or not text.strip() else text.encode()


def _import(request: HttpRequest, table: Table, read: Roster) -> None:
    ticked = set(request.POST.getlist("change"))

    def chosen(change: CellChange) -> bool:
        return change.key in ticked or ("update" in request.POST and not change.kept)

    rows, shown = list(roster.compare(table, read)), request.POST.get("shown")
    # To decline every change is a decision too, and is remembered.
    declined = shown and not any(row.owner and roster.is_in_the_way(row.owner) for row in rows)
    updating = request.POST["confirm"] != "new" and (ticked or "update" in request.POST or declined)
    if updating and shown and shown != _digest(rows):
        raise _Stale
    roster.import_roster(table, read, chosen if updating else False)


def _digest(rows: list[roster.Row]) -> str:
    keys = "".join(change.key for row in rows for change in row.changes)
    return hashlib.sha256(keys.encode()).hexdigest()


def _problems(request: HttpRequest, table: Table, read: Roster) -> HttpResponse:
    context = {"problems": read.problems, "warnings": read.warnings}
    return page(
        request, "party/import.html", table, 422, text=request.POST.get("text", ""), **context
    )
