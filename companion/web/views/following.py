"""Pages that keep up with the table by asking for themselves again, as `app.follow` does."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from companion.store import versions

View = Callable[..., HttpResponse]


def notices(request: HttpRequest) -> dict[str, Any]:
    """For a template. Reading them uses them up, and those that a poll finds are another tab's."""
    polling = getattr(request, "polling", False)
    return {"messages": [] if polling else messages.get_messages(request)}


def followed_by(current: Callable[..., object]) -> Callable[[View], View]:
    """`current` gives the page's version, and is passed the route's values."""

    def decorate(view: View) -> View:
        @wraps(view)
        def follow(request: HttpRequest, **route: Any) -> HttpResponse:
            if request.method != "GET":  # a form's errors stay in view
                return view(request, **route)
            # Read first, so that the page is never older than the version it claims.
            version = str(current(**route))
            query = request.GET.copy()
            seen = query.pop("version", None)
            if seen == [version]:
                return HttpResponse(status=204)
            vars(request).update(GET=query, version=version, polling=bool(seen))
            return view(request, **route)

        return follow

    return decorate


# Mark the page's forms `data-keep`: they must hold on to the values they were opened with.
followed = followed_by(lambda campaign_id, **_: versions.current(campaign_id))
