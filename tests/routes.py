"""Every route in the URL configuration, with its blanks filled in for one campaign."""

import re

from django.urls import URLResolver, get_resolver

from companion.engine.campaign import prep
from companion.engine.powers import library
from companion.models import (
    BestiaryEntry,
    Condition,
    ConditionKind,
    Encounter,
    JournalEntry,
    Power,
    SavedPower,
    Scar,
)
from companion.store import backups
from tests.adventures import support as adventures
from tests.support import FIGHT


def furnish(game):
    """So that the campaign has one of everything that a route can name."""
    game(*FIGHT, "scar Tack 9h major", "afflict Tack slowed by Sentry", "award 2h", "hurt Quill ½s")

    def add(table):
        power = {"name": "Lunge", "cost": "♠", "effect": "Reach."}
        library.save_power(table, table.heroes[0], None, power)
        library.write_rule(table, None, "Trip", "foe, close: attack; hit: inflict slowed")
        counts = {entry.pk: 1 for entry in table.fetch(BestiaryEntry)}
        prep.save_encounter(table, None, {"name": "Ambush"}, counts)

    game.perform(add)
    adventures.furnish(game)
    return game


def patterns(resolver=None, prefix=""):
    """Each route, with its view."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from patterns(entry, prefix + str(entry.pattern))
        else:
            yield "/" + prefix + str(entry.pattern), entry.callback


def urls(game, games=False):
    """From each route to a URL for it."""

    def first(model, **where):
        return model.objects.filter(campaign=game.pk, **where).earliest("pk").pk

    hero = game.table.heroes[0].pk
    backup = (backups.listed() or [None])[0]
    blanks = {
        "<id:campaign_id>": game.pk,
        **adventures.blanks(game),
        "panel/pay/<id:pk>": f"panel/pay/{first(Condition)}",
        "panel/correct/<id:pk>": f"panel/correct/{first(JournalEntry, kind='damage')}",
        "panel/aim/<id:pk>/": f"panel/aim/{hero}/?power=Lunge",
        "panel/use/<id:pk>": f"panel/use/{first(Power)}",
        "prep/enemies/<id:pk>": f"prep/enemies/{first(BestiaryEntry)}",
        "enemies/<id:pk>": f"enemies/{game.table.others[0].pk}",
        "scars/<id:pk>": f"scars/{first(Scar)}",
        "encounters/<id:pk>": f"encounters/{first(Encounter)}",
        "conditions/<id:pk>": f"conditions/{first(ConditionKind)}",
        "prep/powers/<id:power_id>": f"prep/powers/{first(SavedPower)}",
        "<id:power_id>": first(Power),
        "<id:pk>": hero,
        "<id:hero_id>": hero,
        "edit/<slug:name>": "edit/identity",
        "bundles/<str:name>": "bundles/base.css",
        "backups/<str:name>": f"backups/{backup.path.name if backup else 'none'}",
    }
    found = {}
    for route, _ in patterns():
        url = route
        for blank, value in blanks.items():
            url = url.replace(blank, str(value))
        if games or not re.match("/games/.", route):
            found[route] = re.sub("<[^>]+>", "1", url)
    return found
