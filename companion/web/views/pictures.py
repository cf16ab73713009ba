"""Pictures: their addresses, the campaign's library of them, portraits, and what was shown."""

from collections import defaultdict

from django.contrib import messages
from django.db.models import Q
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion import limits
from companion.adventures import pictures
from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.errors import Refused
from companion.models import Adventure, BestiaryEntry, Campaign, Character, Sheet, Showing
from companion.store import pictures as stored
from companion.store import tables
from companion.web.access import Role, open_to, visitor
from companion.web.errors import refusal
from companion.web.presenters.players import shown
from companion.web.views.common import act, find, get_or_post, page, paged


@open_to(Role.PLAYER, Role.DISPLAY)
@require_safe
def picture(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    """To players, one that they have not been shown is like one that does not exist."""
    if not visitor(request).is_gm and not _is_public(campaign_id, key):
        raise Http404
    response = HttpResponse(stored.of(campaign_id).get(key=key).data, content_type="image/webp")
    response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def _is_public(campaign_id: int, key: str) -> bool:
    faces = Character.objects.filter(campaign=campaign_id, portrait=key, hidden=False)
    return faces.exists() or Showing.objects.filter(campaign=campaign_id, picture=key).exists()


@open_to(Role.PLAYER, Role.DISPLAY)
@require_safe
def look_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    kept = Q(picture="") | Q(picture__in=stored.of(campaign_id).values("key"))
    context = paged(Showing.objects.filter(kept, campaign=campaign_id), request, size=30)
    context["showings"] = [(each.at, shown.of(each)) for each in context["rows"]]
    context["campaign"] = Campaign.objects.get(pk=campaign_id)
    return render(request, "adventures/look_back.html", context)


@require_POST
def paste(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Answers with a name for the editor to write, which no other picture has."""
    Campaign.objects.get(pk=campaign_id)
    try:
        scaled = scaled_upload(request, pictures.SCREEN)
        key = scaled._replace(name=f"picture-{scaled.key[:8]}.webp").keep(campaign_id)
    except Refused as reason:
        return refusal(reason)
    return HttpResponse(f"picture-{key[:8]}.webp", content_type="text/plain")


@get_or_post
def library(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table, uses = tables.load(campaign_id), _uses(campaign_id)
    if request.method == "POST":
        if "delete" in request.POST:
            stored.delete(campaign_id, request.POST.getlist("delete"))
        else:
            act(request, campaign_id, lambda table: _show(table, request.POST.get("show", "")))
        return redirect("pictures", campaign_id)
    every = stored.of(campaign_id).order_by("-pk").values("key", "name", size=Length("data"))
    rows = [{**each, "uses": list(dict.fromkeys(uses[each["key"]]))} for each in every]
    room = {"used": stored.total_bytes(campaign_id), "room": limits.PICTURES_BYTES}
    return page(request, "adventures/pictures.html", table, pictures=rows, **room)


@get_or_post
def portrait(
    request: HttpRequest, campaign_id: int, pk: int = 0, entry_id: int = 0
) -> HttpResponse:
    """Of someone at the table, or of a bestiary entry."""

    def whose(table: Table) -> Sheet:
        return find(table, BestiaryEntry, entry_id) if entry_id else find(table, Character, pk)

    table = tables.load(campaign_id)
    who = whose(table)
    if request.method != "POST":
        return page(request, "adventures/portrait.html", table, who=who, of_entry=entry_id)
    try:
        scaled = None if "remove" in request.POST else scaled_upload(request, pictures.PORTRAIT)
    except Refused as reason:
        messages.error(request, str(reason))
    else:
        act(
            request,
            campaign_id,
            lambda t: showing.set_portrait(t, whose(t), scaled.keep(campaign_id) if scaled else ""),
        )
    return redirect(request.path)


def scaled_upload(request: HttpRequest, side: int) -> pictures.Scaled:
    if not (upload := request.FILES.get("file")):
        raise Refused("Choose a picture first.")
    return pictures.scale(upload.name or "", upload.read(limits.PICTURE_BYTES + 1), side)


def _show(table: Table, key: str) -> None:
    if not stored.of(table.campaign.pk).filter(key=key).exists():
        raise Refused("That picture has been deleted.")
    showing.show(table, "", key)


def _uses(campaign_id: int) -> dict[str, list[str]]:
    """What each picture is needed for, by its key."""
    uses = defaultdict(list)
    for title, keys in Adventure.objects.filter(campaign=campaign_id).values_list(
        "title", "pictures"
    ):
        for key in keys.values():
            uses[key].append(title)
    for model in (Character, BestiaryEntry):
        for name, key in model.objects.filter(campaign=campaign_id).values_list("name", "portrait"):
            uses[key].append(f"{name}’s portrait")
    for key in Showing.objects.filter(campaign=campaign_id).values_list("picture", flat=True):
        uses[key].append("shown to players")
    return uses
