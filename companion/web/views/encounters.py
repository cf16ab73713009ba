"""Building an encounter from the bestiary."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from companion.engine.campaign import prep
from companion.engine.table import Table
from companion.models import Encounter, SavedPower
from companion.store import tables
from companion.text.words import loose
from companion.web.forms.encounters import EncounterForm
from companion.web.presenters import power_lists
from companion.web.views import prep as prep_views
from companion.web.views.common import get_or_post

SHOWN = 40  # stat blocks at a time


@get_or_post
def edit(request: HttpRequest, campaign_id: int, pk: int = 0) -> HttpResponse:
    if "preview" in request.POST:
        return _lineup(request, tables.load(campaign_id))

    def build(table: Table, old: Encounter | None, data: QueryDict | None) -> EncounterForm:
        return EncounterForm(data, prep_views.by_level(table), old)

    def save(table: Table, old: Encounter | None, form: EncounterForm) -> None:
        prep.save_encounter(table, old, form.values, form.counts, form.places, form.tunings)

    page = "prep/encounter.html"
    return prep_views.edit(request, campaign_id, Encounter, pk, "encounter", build, save, page)


@require_safe
def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Every word must be in an entry's name, notes, temper or powers."""
    table = tables.load(campaign_id)
    words = [loose(word) for word in request.GET.get("q", "")[:200].split()]
    powers: dict[int | None, list[SavedPower]] = {}
    for power in table.fetch(SavedPower):
        powers.setdefault(power.entry_id, []).append(power)
    found = []
    for entry in prep_views.by_level(table):
        own = powers.get(entry.pk, [])
        text = loose(" ".join([entry.name, entry.notes, entry.temper, *map(_words_of, own)]))
        if all(word in text for word in words):
            found.append((entry, own))
    found.sort(key=lambda each: not all(word in loose(each[0].name) for word in words))
    blocks = [(entry, list(map(power_lists.listed, own))) for entry, own in found[:SHOWN]]
    context = {"campaign": table.campaign, "blocks": blocks, "more": len(found) - len(blocks)}
    return render(request, "prep/stat_blocks.html", context | {"searched": bool(words)})


def _words_of(power: SavedPower) -> str:
    return f"{power.name} {power.rule}"


def _lineup(request: HttpRequest, table: Table) -> HttpResponse:
    """Nothing is saved. The event sets the forecast going."""
    form = EncounterForm(request.POST, prep_views.by_level(table), None)
    form.adjust(request.POST.get("less", ""), request.POST.get("more", ""))
    response = render(request, "prep/lineup.html", {"form": form, "campaign": table.campaign})
    response["HX-Trigger-After-Settle"] = "lineup"
    return response
