"""The GM screen: the page, its polls, and the commands that everything on it sends."""

from collections.abc import Callable
from itertools import chain, zip_longest

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from companion import commands
from companion.cards import Suit
from companion.commands.table import RULE_NAMES
from companion.engine.campaign import sessions
from companion.engine.fight import enemies
from companion.engine.table import Table
from companion.errors import Blocked, Refused
from companion.models import BestiaryEntry, Encounter
from companion.rules.amounts import parse_amount
from companion.rules.sheets import DRAWN
from companion.store import actions, tables, versions
from companion.web.errors import refusal
from companion.web.forms.sheets import ImproviseForm
from companion.web.htmx import is_htmx
from companion.web.presenters import gm
from companion.web.views.common import announce, number, page, request_id


@require_safe
def screen(request: HttpRequest, campaign_id: int) -> HttpResponse:
    table = tables.load(campaign_id)
    vocabulary = {
        "commands": {
            verb: [each.usage, each.does] for verb, each in sorted(commands.COMMANDS.items())
        },
        "SKILL": DRAWN,
        "add": list(
            BestiaryEntry.objects.filter(campaign=campaign_id).values_list("name", flat=True)
        ),
        "encounter": list(
            Encounter.objects.filter(campaign=campaign_id).values_list("name", flat=True)
        ),
        "rule": list(RULE_NAMES),
    }
    return page(request, "table/screen.html", table, live=gm.render(table), vocabulary=vocabulary)


@require_safe
def poll(request: HttpRequest, campaign_id: int) -> HttpResponse:
    if request.GET.get("version") == str(versions.current(campaign_id)):
        return HttpResponse(status=204)
    return HttpResponse(gm.render(tables.load(campaign_id)))


@require_POST
def command(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A form's `line` fields make up one command, and any fields named for suits its amounts."""
    post = request.POST
    expected = commands.Expected(
        number(post.get("step")), post.get("turn"), number(post.get("action"))
    )

    def run() -> actions.Done:
        # A payment that names no cards would be made with the best hand.
        if "ticked" in post and post.getlist("line")[1:2] in ([], ["on"]):
            raise Refused("Nothing is ticked. Tick the cards and Jokers to pay with.")
        line = " ".join([*map(str, post.getlist("line")), _amounts(post)])
        return actions.run(campaign_id, line, expected, request_id(request))

    return _reply(request, campaign_id, run)


def _amounts(post: QueryDict) -> str:
    """A form has a set of four fields for each hit."""
    typed = [[amount.strip() or "0" for amount in post.getlist(suit.word)] for suit in Suit]
    for amount in chain(*typed):
        parse_amount(amount)  # so that a refusal quotes the field, and not the command
    by_suit = ([amount + suit.letter for amount in typed[suit]] for suit in Suit)
    return "; ".join(" ".join(hit) for hit in zip_longest(*by_suit, fillvalue=""))


@require_POST
def improvise(request: HttpRequest, campaign_id: int) -> HttpResponse:
    form = ImproviseForm(request.POST)

    def add(table: Table) -> None:
        if not form.is_valid():
            raise Refused(
                " ".join(f"{form[name].label}: {why[0]}" for name, why in form.errors.items())
            )
        sessions.ensure_open(table)
        how = (form.changes[name] for name in ("copies", "hidden", "ally"))
        enemies.add(table, BestiaryEntry(**form.values), *how)

    return _reply(
        request, campaign_id, lambda: actions.perform(campaign_id, add, request_id(request))
    )


def _reply(
    request: HttpRequest, campaign_id: int, action: Callable[[], actions.Done]
) -> HttpResponse:
    """The GM screen gets the table or the refusal. Any other page is gone back to."""
    on_screen = is_htmx(request)
    try:
        done = action()
    except Refused as reason:
        if on_screen:
            response = refusal(reason)
            if isinstance(reason, Blocked):
                response["X-Forceable"] = "yes"
            return response
        messages.error(request, str(reason))
    else:
        if on_screen:
            return HttpResponse(gm.render(*done, held=request.headers.get("X-Held", "").split()))
        if "back" in request.POST:
            announce(request, done.news, undoable="action" not in request.POST)
    back = request.POST.get("back", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
        return redirect(back)
    return redirect("table", campaign_id)
