"""Styles with their icons, and scripts, joined as they are sent: a browser spends longer on each
request than on each file, and this needs no build step."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from companion.web.access import Role, open_to

_ICON = re.compile(rb'url\("/static/([^"]+\.svg)"\)')


def _in(folder: str, names: str) -> list[str]:
    return [f"{folder}/{name}.{folder}" for name in names.split()]


# Order matters: a later style wins, and a later script may use an earlier one.
BUNDLES = {
    "base.css": [
        "vendor/bootstrap/bootstrap.min.css",
        *_in("css", "theme app topbar cards prose story"),
    ],
    "base.js": ["django_htmx/htmx-2.min.js", "vendor/idiomorph/idiomorph-ext.min.js", "js/app.js"],
    "search.js": _in("js", "search found"),
    "table.css": _in(
        "css", "table health step happened panels fight stage script leaves moments banner"
    ),
    "table.js": _in("js", "send panels picker bar stray keys zones script reel"),
}


@open_to(*Role)
@require_safe
@cache_control(max_age=60)  # as for the other static files
@conditional_page
def bundle(request: HttpRequest, name: str) -> HttpResponse:
    if name not in BUNDLES:
        raise Http404
    kind = "css" if name.endswith(".css") else "javascript"
    if settings.DEBUG:  # so that an edit shows
        _joined.cache_clear()
    return HttpResponse(_joined(name), content_type=f"text/{kind}; charset=utf-8")


@cache
def _joined(name: str) -> bytes:
    return _ICON.sub(_inline, b"\n".join(map(_read, BUNDLES[name])))


def _inline(icon: re.Match[bytes]) -> bytes:
    return b'url("data:image/svg+xml;base64,%b")' % b64encode(_read(icon[1].decode()))


def _read(path: str) -> bytes:
    return Path(str(finders.find(path))).read_bytes()
