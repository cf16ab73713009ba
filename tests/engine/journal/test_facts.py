import json

import pytest

from companion.errors import Refused
from companion.exchange import exports, json_format
from companion.models import JournalEntry
from tests.moves import content
from tests.support import FIGHT


def last(game, kind):
    return [entry for entry in game.journal if entry.kind == kind][-1]


def imported(document):
    return exports.import_campaign(json_format.parse(json.dumps(document).encode()), "Copy")


def test_a_hit_keeps_its_people_cards_and_numbers(game):
    game(*FIGHT, "attack Tack Sentry", "ok 10h 2c 3c", "ok 1h")
    tack, sentry = game.who("Tack").pk, game.who("Sentry").pk
    draw, damage = last(game, "draw"), last(game, "damage")
    assert [(each.role, each.character) for each in draw.people] == [
        ("who", tack),
        ("target", sentry),
    ]
    assert ([card.code for card in draw.cards], draw.against.code) == (["10H", "2C", "3C"], "10C")
    assert draw.facts["success"] is True
    assert (damage.people[0].character, damage.facts["amounts"]) == (sentry, [0, 0, 0, 2])


def test_an_export_tells_apart_those_who_have_left_the_table(game):
    game("add Sentry", "remove Sentry", "add Sentry", "remove Sentry")
    copy = imported(json.loads(game.export()))
    lines = JournalEntry.objects.filter(campaign=copy, kind__in=["arrival", "departure"])
    first, gone, second, also_gone = (each.people[0].character for each in lines.order_by("pk"))
    assert first == gone != second == also_gone
    assert content(exports.export_campaign(copy.pk)) == content(game.export())


@pytest.mark.parametrize(
    "bad",
    [
        {"people": "Tack"},
        {"people": [{"name": "Tack"}]},
        {"people": [["who", 1, "Tack", "Tack", "Tack", "hero"]]},
        {"facts": []},
        {"facts": {"amounts": [[1]]}},
        {"facts": {"round": 1.5}},
    ],
)
def test_an_export_with_malformed_facts_is_refused_by_its_place(game, bad):
    document = json.loads(game.export())
    document["journal"][0] |= bad
    with pytest.raises(Refused, match=f"journal.*{next(iter(bad))}"):
        imported(document)
