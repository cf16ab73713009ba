"""Time inside the WSGI application, in this process, on the real database file."""

import io
import itertools
import time
from statistics import median
from urllib.parse import urlencode

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from django.urls import path

from companion import commands, urls
from companion.engine import flow
from companion.models import Receipt
from tests.benchmarks.table.fights import moves
from tests.installation import TOKEN
from tests.support import GameInMemory

PAGES = {"GM screen": "", "journal": "sessions/journal/", "scar history": "scars/"}
_marks = itertools.count()


def bare(request):
    Receipt.objects.create(key=request.POST["once"])
    return HttpResponse("saved")


urlpatterns = [path("bare/", bare), *urls.urlpatterns]


def timed(application, url, line=None):
    body = urlencode({"line": line, "once": next(_marks)}).encode() if line else b""
    environ = {
        "REQUEST_METHOD": "POST" if line else "GET",
        "PATH_INFO": url,
        "HTTP_HOST": "127.0.0.1",
        "HTTP_HX_REQUEST": "true",
        "HTTP_COOKIE": f"companion_csrf={TOKEN}",
        "HTTP_X_CSRFTOKEN": TOKEN,
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": "http",
    }
    start = time.perf_counter()
    response = application(environ, lambda *_: None)
    response.close()
    elapsed = time.perf_counter() - start
    assert response.status_code == 200, response.text
    return elapsed * 1000


def measure(games, laps):
    """Median milliseconds, by campaign and then by name. The campaigns take turns."""
    settings.ROOT_URLCONF = __name__
    application, times = WSGIHandler(), [{} for _ in games]
    for lap in range(laps):
        for game, found in zip(games, times, strict=True):
            for name, line in moves(lap):
                found.setdefault(name, []).append(timed(application, game.url("do/"), line))
            while game.table.steps:
                timed(application, game.url("do/"), "skip")
            found.setdefault("bare", []).append(timed(application, "/bare/", "x"))
            for name, page in PAGES.items():
                found.setdefault(name, []).append(timed(application, game.url(page)))
    return [{name: median(each) for name, each in found.items() if name} for found in times]


def in_memory(game, laps):
    """Median milliseconds for the moves that are not undone, with no database or page."""
    table, times = GameInMemory(game).table, []
    for lap in range(laps):
        copy = table.copy()
        for _name, line in moves(lap):
            if line not in ("award", "undo"):
                while line == "next" and copy.steps:
                    flow.perform(copy, commands.read("skip").action)
                start = time.perf_counter()
                flow.perform(copy, commands.read(line).action)
                times.append(time.perf_counter() - start)
    return median(times) * 1000
