"""Making campaigns, and their settings."""

from collections.abc import Mapping
from typing import Any

from companion.cards import DECK
from companion.models import Campaign, ConditionKind, Scene, TableDeck
from companion.play import cast, door
from companion.play.table import Table
from companion.rules.conditions import STANDARD
from companion.rules.house import MEANINGS
from companion.words import fold

SETTINGS = MEANINGS | {
    "real_cards": "Real cards",
    "table_level": "Table Level",
    "enemy_hp": "What players see of enemy HP",
    "phones_act": "Players can act from their phones",
}


def create(name: str, real_cards: bool = False) -> Campaign:
    with door.writing():
        name = cast.free_name(name, Campaign.objects.all())
        campaign = Campaign.objects.create(name=name, real_cards=real_cards)
        Scene.objects.create(campaign=campaign)
        TableDeck.objects.create(campaign=campaign, draw_pile=DECK)
        for kind in STANDARD:
            ConditionKind.objects.create(campaign=campaign, **kind)
        return campaign


def named(name: str) -> Campaign | None:
    return next((each for each in Campaign.objects.all() if fold(each.name) == fold(name)), None)


def unused_name(wanted: str) -> str:
    name, number = wanted, 1
    while named(name):
        number += 1
        name = f"{wanted[:50]} ({number})"
    return name


# A campaign's name and shelf are not part of its play, so they are outside its undo.


def rename(campaign: Campaign, name: str) -> None:
    with door.writing():
        name = cast.free_name(name, Campaign.objects.all(), campaign)
        Campaign.objects.filter(pk=campaign.pk).update(name=name)
        door.raise_version(campaign.pk)


def shelve(campaign: Campaign, archived: bool) -> None:
    with door.writing():
        Campaign.objects.filter(pk=campaign.pk).update(archived=archived)
        door.raise_version(campaign.pk)


def configure(table: Table, values: Mapping[str, Any]) -> None:
    for setting, value in values.items():
        if getattr(table.campaign, setting) != value:
            setattr(table.campaign, setting, value)
            shown = ("on" if value else "off") if isinstance(value, bool) else value
            table.say(f"“{SETTINGS[setting]}” is now {shown or 'the highest hero level'}.")
