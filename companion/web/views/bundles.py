"""Styles and scripts, joined as they are sent: a browser spends longer on each request than on
each file, and this needs no build step."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from companion import STATIC
from companion.web.access import Role, open_to


def _in(folder: str, names: str) -> list[str]:
    return [f"{folder}/{name}.{folder}" for name in names.split()]


# Order matters: a later style wins, and a later script may use an earlier one.
BUNDLES = {
    "base.css": [
        "vendor/bootstrap/bootstrap.min.css",
        *_in("css", "theme app topbar cards prose story"),
    ],
    "base.js": ["vendor/idiomorph/idiomorph-ext.min.js", "js/app.js"],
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
    joined = b"\n".join((STATIC / path).read_bytes() for path in BUNDLES[name])
    return HttpResponse(joined, content_type=f"text/{kind}; charset=utf-8")
