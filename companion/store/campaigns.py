"""Making, renaming and archiving campaigns. None of this is play, so none of it can be undone."""

from companion.cards import DECK
from companion.engine.state import validation
from companion.models import Campaign, ConditionKind, Scene, TableDeck
from companion.rules.conditions import STANDARD
from companion.store import versions
from companion.store.transactions import writing
from companion.text.words import fold, loose


def create(name: str, real_cards: bool = False, quick: bool = False) -> Campaign:
    """At the quick pace, a player's turn needs nothing of the GM."""
    pace = {"pace": Campaign.Pace.QUICK, "phone_moves": Campaign.PhoneMoves.PLAY} if quick else {}
    with writing():
        name = validation.free_name(name, Campaign.objects.all())
        campaign = Campaign.objects.create(name=name, real_cards=real_cards, **pace)
        Scene.objects.create(campaign=campaign)
        TableDeck.objects.create(campaign=campaign, draw_pile=DECK)
        for kind in STANDARD:
            ConditionKind.objects.create(campaign=campaign, **kind)
        return campaign


def named(name: str) -> Campaign | None:
    """The one with this very name, or else the only one that is typed like it."""
    alike = [each for each in Campaign.objects.all() if loose(each.name) == loose(name)]
    same = [each for each in alike if fold(each.name) == fold(name)] or alike
    return same[0] if len(same) == 1 else None


def unused_name(wanted: str) -> str:
    name, number = wanted, 1
    while named(name):
        number += 1
        name = f"{wanted[:50]} ({number})"
    return name


def rename(campaign: Campaign, name: str) -> None:
    with writing():
        name = validation.free_name(name, Campaign.objects.all(), campaign)
        Campaign.objects.filter(pk=campaign.pk).update(name=name)
        versions.advance(campaign.pk)


def archive(campaign: Campaign, archived: bool) -> None:
    with writing():
        Campaign.objects.filter(pk=campaign.pk).update(archived=archived)
        versions.advance(campaign.pk)
