"""Friendly error pages. To htmx they are one sentence, which app.js shows as a notice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def problem(request: HttpRequest, status: int, title: str, advice: str = "") -> HttpResponse:
    if request.headers.get("HX-Request"):
        sentence = f"{title.rstrip('.')}. {advice}".strip()
        return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "errors/problem.html", {"title": title, "advice": advice}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It was too large, or not sent to the address that Companion printed at start."
    return problem(request, 400, "That request was turned away", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "This page is not yours", "Ask your GM for your link.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Reload the page and try again, with cookies allowed."
    return problem(request, 403, "That form has expired", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "There is nothing here", "It may have been removed or undone.")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Nothing was changed. The details are in companion.log, in the data folder."
    return problem(request, 500, "Something went wrong", advice)
