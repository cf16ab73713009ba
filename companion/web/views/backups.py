"""The backups: listed, made, downloaded, uploaded and restored."""

import shutil
import sqlite3
import zlib
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.models import Receipt
from companion.store import backups, copying, database, disk_errors, receipts
from companion.store.transactions import write_lock, writing
from companion.web.views.common import get_or_post, request_id
from companion.web.views.following import followed_by, notices


def _version() -> int:
    """Changes with the list."""
    return zlib.crc32(" ".join(each.path.name for each in backups.listed()).encode())


@get_or_post
@followed_by(_version)
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _make(request)
        return redirect("backups")
    every = backups.listed()
    total = sum(each.size for each in every)
    context = {"backups": every, "total": total, "folder": settings.DATA_DIR}
    return render(request, "backups.html", context | notices(request))


def _make(request: HttpRequest) -> None:
    try:
        with writing():
            if not receipts.is_repeat(request_id(request)):
                backups.make("manual")
    except (Refused, OSError, sqlite3.Error) as error:
        messages.error(request, f"No backup was made. {disk_errors.explain(error) or error}")
    else:
        messages.success(request, "The backup is made.")


@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    return FileResponse(_find(name).path.open("rb"), as_attachment=True)


@require_POST
def restore(request: HttpRequest, name: str) -> HttpResponse:
    return _restore(request, lambda: database.restore(_find(name).path))


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    return _restore(request, lambda: _restore_upload(request))


def _restore_upload(request: HttpRequest) -> Path | None:
    file = request.FILES.get("file")
    if file is None:
        raise Refused("Choose a file first.")
    if (file.size or 0) > backups.UPLOAD_BYTES:
        raise Refused("An upload can be 1 GB at most. For this one use: companion restore FILE")
    with copying.scratch_file() as path:
        with path.open("wb") as stream:
            shutil.copyfileobj(file, stream)
        return database.restore(path, file.name or "The file")


def _restore(request: HttpRequest, replace: Callable[[], Path | None]) -> HttpResponse:
    once = request_id(request)
    try:
        with write_lock:
            if not Receipt.objects.filter(key=once).exists():
                kept = replace()
                receipts.is_repeat(once)  # only now, or the note would go with the old data
                messages.success(request, f"Restored. {_whereabouts(kept)}".strip())
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("backups")
    return redirect("home" if "home" in request.POST else "backups")


def _whereabouts(kept: Path | None) -> str:
    for backup in backups.listed():
        if backup.path == kept:
            made = date_format(localtime(backup.made), "j M Y, H:i:s")
            return f"What was here is in the backup of {made}, “{backup.occasion}”."
    return ""


def _find(name: str) -> backups.Backup:
    for backup in backups.listed():
        if backup.path.name == name:
            return backup
    raise Http404
