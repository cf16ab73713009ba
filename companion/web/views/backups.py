"""The backups: listed, made, downloaded and restored."""

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.errors import Refused
from companion.store import backups, database, receipts
from companion.store.transactions import write_lock, writing
from companion.web.views.common import get_or_post, request_id


@get_or_post
def index(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with writing():
            if not receipts.is_repeat(request_id(request)):
                backups.make("manual")
        messages.success(request, "The backup is made.")
        return redirect("backups")
    context = {"backups": backups.listed(), "folder": settings.DATA_DIR}
    return render(request, "backups.html", context)


@require_safe
def download(request: HttpRequest, name: str) -> FileResponse:
    return FileResponse(_find(name).path.open("rb"), as_attachment=True)


@require_POST
def restore(request: HttpRequest, name: str) -> HttpResponse:
    try:
        with write_lock:
            if not receipts.is_repeat(request_id(request)):
                database.restore(_find(name).path)
                receipts.is_repeat(
                    request_id(request)
                )  # the first note of it went with the old data
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "Restored. What was there is now the backup “Before a restore”.")
    return redirect("backups")


def _find(name: str) -> backups.Backup:
    for backup in backups.listed():
        if backup.path.name == name:
            return backup
    raise Http404
