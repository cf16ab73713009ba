"""How a second device gets its seat. The link's key is traded for a cookie at once."""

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
from . import seats

INVITATION_COOKIE = "companion_delve_invitation"


@open_to(*Role)
@require_safe
def invitation(request: HttpRequest, pk: int) -> HttpResponse:
    response = redirect("delve:join", pk)
    response["Referrer-Policy"] = "no-referrer"
    key = seats.as_key(request.GET.get("key", ""))
    response.set_cookie(
        INVITATION_COOKIE, key, path=reverse("delve:join", args=[pk]), httponly=True, samesite="Lax"
    )
    # Given out before the seat is taken, so that a form sent twice comes from the same device.
    device = seats.device(request) or actions.new_key()
    home = reverse("delve:home")
    response.set_cookie(
        seats.DEVICE_COOKIE, device, COOKIE_AGE, path=home, httponly=True, samesite="Lax"
    )
    return response


@open_to(*Role)
@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def join(request: HttpRequest, pk: int) -> HttpResponse:
    match, device = Match.objects.filter(pk=pk).first(), seats.device(request)
    side = match and seats.side_of(request, match)
    if side == "guest":
        return redirect("delve:board", pk, "guest")
    key = request.COOKIES.get(INVITATION_COOKIE, "")
    if not (match and device and seats.same_key(match.invitation, key)):
        advice = "It was used or replaced, or cookies are off. Ask your host to invite you again."
        return problem(request, 404, "This invitation does not work", advice)
    if side == "host":
        advice = "You would see both hands. It still works: have them open it on their own device."
        return problem(request, 409, "This invitation is for your rival", advice)
    host = match.names[HOST]
    data = request.POST if request.method == "POST" else None
    form = JoinForm(host, data, initial={"name": visitor(request).name})
    if form.is_valid():
        actions.accept(match, device, form.cleaned_data["name"])
        return redirect("delve:board", pk, "guest")
    context = {"form": form, "host": host}
    return render(request, "delve/join.html", context, status=422 if form.errors else 200)
