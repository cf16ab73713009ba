"""Pages that keep up with the table by asking for themselves again, as `app.follow` does."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from companion.store import versions

View = Callable[..., HttpResponse]


def followed(view: View) -> View:
    """Mark the page's forms `data-keep`: they must hold on to the values they were opened with."""

    @wraps(view)
    def follow(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponse:
        if request.method != "GET":  # a form's errors stay in view
            return view(request, campaign_id, **route)
        # Read first, so that the page is never older than the version it claims.
        version = str(versions.current(campaign_id))
        query = request.GET.copy()
        seen = query.pop("version", None)
        if seen == [version]:
            return HttpResponse(status=204)
        vars(request).update(GET=query, version=version, polling=bool(seen))
        return view(request, campaign_id, **route)

    return follow
