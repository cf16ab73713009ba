"""The GM's side of making heroes: the invitation, the answer to each, and the ready heroes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from companion import limits
from companion.adventures import pictures
from companion.engine.campaign import applicants
from companion.engine.table import Table
from companion.exchange import ready_heroes
from companion.models import Applicant
from companion.store import receipts, tables, versions
from companion.store.transactions import writing
from companion.text.words import whole_number
from companion.web import guests, lan
from companion.web.forms.ready_hero import ReadyHeroForm
from companion.web.presenters import new_heroes as presenter
from companion.web.views.common import (
    act,
    find,
    form_page,
    get_or_post,
    number,
    page,
    request_id,
    submit,
)
from companion.web.views.following import followed_by
from companion.web.views.pictures import scaled_upload


def _version(campaign_id: int) -> str:
    """Asking for it is what keeps the invitation open."""
    version, invitation = versions.current(campaign_id), guests.keep_open(campaign_id)
    return f"{version}-{invitation.guests}-{invitation.key[:6]}"


@followed_by(_version)
@get_or_post
def invitation(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Posting revokes it."""
    table = tables.load(campaign_id)
    if request.method == "POST":
        with writing():
            if not receipts.is_repeat(request_id(request)):
                guests.revoke(campaign_id)
                messages.success(request, "The old code is dead, and its guests are turned away.")
        return redirect(request.path)
    invited = guests.keep_open(campaign_id)
    url = lan.lan_url(f"{reverse('home')}?join={invited.key}")
    return page(
        request,
        "joining/invitation.html",
        table,
        url=url,
        code=url and lan.qr_code(url),
        guests=invited.guests,
        applicants=presenter.waiting(table),
    )


@require_POST
def answer(request: HttpRequest, campaign_id: int, pk: int) -> HttpResponse:
    def action(table: Table) -> None:
        applicant = find(table, Applicant, pk)
        applicants.require_as_seen(applicant, number(request.POST.get("seen")))
        if "decline" in request.POST:
            applicants.decline(table, applicant)
            return
        level = whole_number(request.POST.get("level", "1"), "A level", 1, limits.LEVEL)
        choices = applicant.choices | {"name": request.POST.get("name", str(applicant))}
        applicants.admit(table, applicant, ready_heroes.make(table, choices, level))

    act(request, campaign_id, action)
    return redirect("invitation" if "inviting" in request.POST else "party", campaign_id)


@get_or_post
def ready_hero(request: HttpRequest, campaign_id: int) -> HttpResponse:
    role = request.GET.get("role", "")
    role = role if role in ready_heroes.ready() else next(iter(ready_heroes.ready()))

    def build(table: Table, data: QueryDict | None) -> ReadyHeroForm:
        form = ReadyHeroForm(data, role, ready_heroes.on_offer(table), {})
        form.fields["name"].label = "Name"
        return form

    def save(table: Table, form: ReadyHeroForm) -> None:
        hero = ready_heroes.make(table, form.choices)
        if request.FILES:
            hero.portrait = scaled_upload(request, pictures.PORTRAIT).keep(campaign_id)

    submitted = submit(request, campaign_id, build, save)
    back = reverse("party", args=[campaign_id])
    return form_page(request, submitted, back, "party/ready.html")
