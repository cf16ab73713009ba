"""The power editor, for anyone on the table, a bestiary entry or the library; and the library."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.engine.powers import library
from companion.engine.powers.library import AnyPower, Owner
from companion.engine.table import Table
from companion.errors import Refused
from companion.exchange import starters
from companion.models import BestiaryEntry, Character, Power, SavedPower
from companion.store import tables
from companion.text.words import natural
from companion.web.forms.powers import Draft, PowerForm
from companion.web.presenters import power_lists
from companion.web.views.common import act, find, form_page, get_or_post, number, page, submit

Locate = Callable[[Table], tuple[Owner, AnyPower | None]]


@get_or_post
def of_character(
    request: HttpRequest, campaign_id: int, pk: int, power_id: int = 0
) -> HttpResponse:
    def locate(table: Table) -> tuple[Owner, AnyPower | None]:
        power = find(table, Power, power_id) if power_id else None
        if power and power.owner_id != pk:
            raise Http404
        return find(table, Character, pk), power

    return _edit(request, campaign_id, locate)


@get_or_post
def new_saved(request: HttpRequest, campaign_id: int, pk: int = 0) -> HttpResponse:
    """For a bestiary entry, or with none for the library."""
    return _edit(request, campaign_id, lambda t: (find(t, BestiaryEntry, pk) if pk else None, None))


@get_or_post
def saved(request: HttpRequest, campaign_id: int, power_id: int) -> HttpResponse:
    def locate(table: Table) -> tuple[Owner, AnyPower | None]:
        power = find(table, SavedPower, power_id)
        return library.owner_of(table, power), power

    return _edit(request, campaign_id, locate)


@require_safe
def shelves(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    recipients, to = _recipients(table), request.GET.get("to", "")
    return page(
        request,
        "powers/library.html",
        table,
        shelves=power_lists.shelves(table, recipients.get(to)),
        to=to,
        recipient=recipients.get(to),
        recipients=power_lists.by_kind(recipients),
        missing=len(starters.missing_powers(table)),
    )


@require_POST
def copy(request: HttpRequest, campaign_id: int) -> HttpResponse:
    to, picked = request.POST.get("to", ""), set(map(number, request.POST.getlist("power")))

    def action(table: Table) -> None:
        powers = [each for each in library.powers_of(table, None) if each.pk in picked]
        if not (owner := _recipients(table).get(to)):
            raise Refused("Choose who gets the copies.")
        library.copy_powers(table, powers, owner)

    act(request, campaign_id, action)
    owner = _recipients(tables.load(campaign_id)).get(to)
    if owner and picked and request.POST.get("came_from") == to:
        return redirect(power_lists.home(campaign_id, owner))
    return redirect(power_lists.library_address(campaign_id, owner))


@require_POST
def add_ours(request: HttpRequest, campaign_id: int) -> HttpResponse:
    act(request, campaign_id, starters.add_powers)
    owner = _recipients(tables.load(campaign_id)).get(request.POST.get("to", ""))
    return redirect(power_lists.library_address(campaign_id, owner))


def _recipients(table: Table) -> dict[str, Character | BestiaryEntry]:
    entries = sorted(table.fetch(BestiaryEntry), key=lambda each: natural(each.name))
    everyone: list[Character | BestiaryEntry] = [*table.company, *table.others, *entries]
    return {power_lists.key(owner): owner for owner in everyone}


def _edit(request: HttpRequest, campaign_id: int, locate: Locate) -> HttpResponse:
    table = tables.load(campaign_id)
    owner, power = locate(table)
    back = power_lists.home(campaign_id, owner)
    if "preview" in request.POST:
        draft = Draft(table, owner, power, request.POST)
        return render(request, "powers/rule.html", {"draft": draft, "campaign": table.campaign})
    if "delete" in request.POST and power:
        act(request, campaign_id, lambda t: library.delete_power(t, find(t, type(power), power.pk)))
        return redirect(back)

    def save(table: Table, form: PowerForm) -> None:
        written = library.save_power(table, *locate(table), form.values)
        if "to_library" in request.POST and owner:
            library.copy_power(table, written, None)

    submitted = submit(request, campaign_id, lambda t, data: PowerForm(data, t, *locate(t)), save)
    title = f"A power of {owner}" if owner else "A power in the library"
    context = {"title": title, "owner": owner, "power": power}
    return form_page(request, submitted, back, "powers/editor.html", **context)
