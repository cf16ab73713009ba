"""Friendly error pages. To htmx they are one sentence, which app.js shows as a notice."""

import logging

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from companion.errors import Refused
from companion.store import disk_errors
from companion.web.htmx import is_htmx


def problem(request: HttpRequest, status: int, title: str, advice: str = "") -> HttpResponse:
    if is_htmx(request):
        sentence = f"{title.rstrip('.')}. {advice}".strip()
        return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")
    match = request.resolver_match
    in_campaign = match is not None and "campaign_id" in match.kwargs
    may_return = in_campaign and request.method == "GET" and status in (403, 404)
    context = {"title": title, "advice": advice, "may_return": may_return}
    return render(request, "errors/problem.html", context, status=status)


def refusal(reason: Refused) -> HttpResponse:
    """For a live screen, which shows it beside whatever sent the command."""
    return HttpResponse(str(reason), status=422, content_type="text/plain; charset=utf-8")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It was too large, or not sent to the address that Companion printed at start."
    return problem(request, 400, "That request was turned away", advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = "Players: ask your GM for your link. GM: open the link that Companion printed."
    return problem(request, 403, "This page needs a link", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Reload the page and try again, with cookies allowed."
    return problem(request, 403, "That form has expired", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "There is nothing here", "It may have been removed or undone.")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Nothing was changed. The details are in companion.log, in the data folder."
    return problem(request, 500, "Something went wrong", advice)


class Explain(MiddlewareMixin):
    """Gives the errors that have a known cause their own words, on whatever page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ObjectDoesNotExist):
            return not_found(request, error)
        if isinstance(error, Refused):
            return problem(request, 409, "That cannot be done", str(error))
        if advice := disk_errors.explain(error):
            logging.getLogger(__name__).error("The disk failed", exc_info=error)
            return problem(request, 507, "That was not saved", advice)
        return None
