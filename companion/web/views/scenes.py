"""An adventure at the table: the scene panel and its buttons."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.adventures import buttons, people
from companion.engine.campaign import showing
from companion.engine.table import Table
from companion.errors import Refused
from companion.store import actions, tables
from companion.store.transactions import reading
from companion.web.errors import refusal
from companion.web.htmx import is_htmx
from companion.web.presenters import gm
from companion.web.presenters.gm import scene
from companion.web.views.common import act, number, request_id

_PRESSES: dict[str, Callable[[Table, int, str], None]] = {
    "press": buttons.press,
    "tick": lambda table, pk, key: buttons.press(table, pk, key, tick=True),
    "take_down": lambda table, *_: showing.take_down(table),
    "scene": buttons.play_scene,
}


@require_safe
def panel(request: HttpRequest, campaign_id: int) -> HttpResponse:
    pk = number(request.GET.get("adventure"))
    looking = (pk, request.GET.get("at", "")) if pk else None
    with reading():
        table = tables.load(campaign_id)
        context = scene.panel(table, looking, request.GET.get("since"))
    if context is None:
        return HttpResponse(status=204)
    return render(request, "adventures/panel.html", context | {"campaign": table.campaign})


@require_POST
def press(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The GM screen gets the table, as after any command. Another page is sent there."""

    def action(table: Table) -> None:
        if "words" in request.POST:
            return buttons.show_words(table, request.POST["words"])
        if "ticked" in request.POST:
            return buttons.pin(table, request.POST["ticked"], tick=True)
        if "page" in request.POST:  # of a scene of the GM's own
            note = people.start(table, table.scene.name)
            return people.add_line(table, note, "", request.POST["page"])
        for name, do in _PRESSES.items():
            adventure, _, key = request.POST.get(name, "").partition(" ")
            if pk := number(adventure):
                return do(table, pk, key)
        raise Refused("No button was pressed.")

    if not is_htmx(request):
        act(request, campaign_id, action, quietly="scene" in request.POST)
        return redirect("sessions" if "back" in request.POST else "table", campaign_id)
    try:
        return HttpResponse(gm.render(*actions.perform(campaign_id, action, request_id(request))))
    except Refused as reason:
        return refusal(reason)
