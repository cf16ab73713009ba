"""Heroes made on phones: a guest's first, or a successor."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from companion.adventures import pictures
from companion.engine.campaign import applicants, items, own_sheet
from companion.engine.table import Table
from companion.exchange import ready_heroes
from companion.models import Applicant, Character
from companion.store import tables
from companion.web import guests, keys
from companion.web.access import Role, Visitor, open_to
from companion.web.errors import problem
from companion.web.forms.ready_hero import ReadyHeroForm
from companion.web.presenters import new_heroes as presenter
from companion.web.views.common import find_hero, get_or_post, status_of, submit
from companion.web.views.pictures import scaled_upload


@open_to(Role.GUEST)
@get_or_post
def join(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if not (guest := guests.of(request)) or guest.campaign_id != campaign_id:
        return problem(request, 200, "This page is for your players", "Invite them from Party.")
    return _making(request, campaign_id, guest.name)


@open_to(Role.PLAYER)
@get_or_post
def successor(request: HttpRequest, campaign_id: int, hero_id: int) -> HttpResponse:
    if "version" not in request.GET and not find_hero(tables.load(campaign_id), hero_id).has_ended:
        return problem(request, 200, "Their story is not over", "A successor can wait until it is.")
    return _making(request, campaign_id, Visitor(Role.PLAYER, hero_id=hero_id).owner, hero_id)


def _making(request: HttpRequest, campaign_id: int, maker: str, follows: int = 0) -> HttpResponse:
    """Their role, then the rest, and then the wait for the GM."""
    sent = Applicant.objects.filter(campaign=campaign_id, maker=maker).first()
    version = f"{sent.sendings}-{sent.declined}-{sent.hero}" if sent else "none"
    if "version" in request.GET:
        if request.GET["version"] != version:
            raise Http404  # on which the page loads afresh, and so can be given a link
        return HttpResponse(status=204)
    if sent and (seat := sent.hero and keys.first_seat(campaign_id, sent.hero)):
        response = redirect("phone", campaign_id, seat.hero_id)
        keys.give(request, response, seat.key)
        return response
    if (role := request.GET.get("role", "")) in ready_heroes.ready():
        return _choosing(request, campaign_id, maker, follows, role)
    table = tables.load(campaign_id)
    if sent and "again" not in request.GET:
        hero = presenter.summary(sent)
        return _page(request, table, follows, "sent", sent=hero, version=version)
    return _page(request, table, follows, "role", roles=presenter.roles(), version=version)


def _choosing(
    request: HttpRequest, campaign_id: int, maker: str, follows: int, role: str
) -> HttpResponse:
    def build(table: Table, data: QueryDict | None) -> ReadyHeroForm:
        sent, earlier = applicants.of(table, maker), _earlier(table, follows)
        things = [item.name for item in items.carried(table, earlier)] if earlier else []
        choices = sent.choices if sent else {"player": earlier.player if earlier else ""}
        return ReadyHeroForm(data, role, ready_heroes.on_offer(table), choices, things)

    def save(table: Table, form: ReadyHeroForm) -> None:
        if earlier := _earlier(table, follows):
            own_sheet.require_ended(table, earlier)
        applicant = applicants.send(table, maker, form.choices, follows)
        if request.FILES:
            applicant.portrait = scaled_upload(request, pictures.PORTRAIT).keep(campaign_id)

    table, form = submit(request, campaign_id, build, save)
    if form is None:
        list(messages.get_messages(request))  # drops the notice, which is in the GM's words
        return redirect(request.path)
    return _page(request, table, follows, "choices", status_of(form), form=form)


def _earlier(table: Table, pk: int) -> Character | None:
    return find_hero(table, pk) if pk else None


def _page(
    request: HttpRequest, table: Table, follows: int, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    """The template is handed no row, so that nothing of the GM's is within its reach."""
    earlier = _earlier(table, follows)
    context |= {"campaign_name": table.campaign.name, "follows": earlier.name if earlier else ""}
    return render(request, f"joining/{name}.html", context, status=status)
