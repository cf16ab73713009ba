"""How a second device gets its seat. The link's key is traded for a cookie at once."""

import re

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from companion.web.access import Role, open_to, visitor
from companion.web.errors import problem
from companion.web.keys import COOKIE_AGE

from .. import actions
from ..forms import JoinForm
from ..models import HOST, Match
from .seats import DEVICE_COOKIE, same_key

INVITATION_COOKIE = "companion_delve_invitation"


@open_to(*Role)
@require_safe
def invitation(request: HttpRequest, pk: int) -> HttpResponse:
    response = redirect("delve:join", pk)
    response["Referrer-Policy"] = "no-referrer"
    key = _as_key(request.GET.get("key", ""))
    response.set_cookie(
        INVITATION_COOKIE, key, path=reverse("delve:join", args=[pk]), httponly=True, samesite="Lax"
    )
    # Given out before the seat is taken, so that a form sent twice comes from the same device.
    device = _device(request) or actions.new_key()
    response.set_cookie(
        DEVICE_COOKIE, device, COOKIE_AGE, path=reverse("delve:home"), httponly=True, samesite="Lax"
    )
    return response


@open_to(*Role)
@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def join(request: HttpRequest, pk: int) -> HttpResponse:
    match, device = Match.objects.filter(pk=pk).first(), _device(request)
    if match and same_key(match.guest, device):
        return redirect("delve:board", pk, "guest")
    key = request.COOKIES.get(INVITATION_COOKIE, "")
    if not (match and device and same_key(match.invitation, key)):
        advice = "It was used or replaced, or cookies are off. Ask your host to invite you again."
        return problem(request, 404, "This invitation does not work", advice)
    host = match.names[HOST]
    data = request.POST if request.method == "POST" else None
    form = JoinForm(host, data, initial={"name": visitor(request).name})
    if form.is_valid():
        actions.accept(match, device, form.cleaned_data["name"])
        return redirect("delve:board", pk, "guest")
    context = {"form": form, "host": host}
    return render(request, "delve/join.html", context, status=422 if form.errors else 200)


def _device(request: HttpRequest) -> str:
    return _as_key(request.COOKIES.get(DEVICE_COOKIE, ""))


def _as_key(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z0-9_-]{32}", text) else ""
