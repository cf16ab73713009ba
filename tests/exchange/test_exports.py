import json
from random import Random

import pytest
from django.db import transaction

from companion.errors import Refused
from companion.exchange import example, exports, json_format
from companion.models import Campaign, ScarEvent
from companion.store import campaigns
from companion.web.presenters import gm, players
from tests.moves import content, play_at_random, scar_the_party
from tests.support import FIGHT, Game

MID_STEP = (*FIGHT, "afflict Tack slowed by Sentry", "hurt Quill 9s 9d 9c 9h", "next", "ok fail")
MID_STEP += ("ok", "ok 3s", "next", "ok 5h")


def bring(text, name=""):
    return Game(exports.import_campaign(json_format.parse(text.encode()), name).pk)


def bring_hero(game, text, name=""):
    game.perform(lambda table: exports.import_hero(table, json_format.parse(text.encode()), name))


def test_a_fight_in_mid_step_goes_on_in_the_copy_and_not_in_the_original(game):
    game(*MID_STEP)
    original = game.export()
    copy = bring(original)
    assert copy.table.campaign.name == "Trial (2)"
    assert content(copy.export()) == content(original)
    copy("ok 9h")
    assert copy.state["characters"]["Quill"]["status"] == "active"
    assert game.export() == original


@pytest.mark.parametrize("seed", range(3))
def test_any_table_makes_the_round_trip(db, seed):
    game, rng = Game(example.create().pk), Random(seed)
    for _ in range(6):
        play_at_random(game, rng, 25)
        assert content(bring(game.export()).export()) == content(game.export())


def test_a_hero_takes_their_scars_and_history_along(game):
    game(*MID_STEP, "ok 9h")
    other = Game(campaigns.create("Other").pk)
    exported = exports.export_hero(game.who("Quill"))
    bring_hero(other, exported)
    assert other.state["characters"]["Quill"]["scars"] == {"7D": "minor"}
    assert other.hp("Quill") == game.hp("Quill")
    again = json.loads(exports.export_hero(other.who("Quill")))
    assert again["scar_events"] == json.loads(exported)["scar_events"] != []
    with pytest.raises(Refused, match="The name Quill is already taken"):
        bring_hero(other, exported)
    other("undo")
    assert not ScarEvent.objects.filter(campaign=other.pk).exists()


def edited(path, value):
    def edit(document):
        *way, last = path
        for key in way:
            document = document[key]
        document[last] = value

    return edit


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (edited(["format"], "other"), "format: this is not a campaign"),
        (edited(["version"], 99), "from a newer Companion"),
        (edited(["hp", 1, "current"], 99), "hp, row 2: it breaks the rule “hp stays within"),
        (edited(["hp", 1, "current"], 1.5), "hp, row 2, current: This must be a whole number"),
        (edited(["hp", 1, "suit"], 0), "hp, row 2: it repeats an earlier row"),
        (edited(["hp"], []), "hp: Tack has 0 suits"),
        (edited(["pool", 0, "card"], "10C"), "table_deck: 2♠ is in 0 places"),
        (edited(["table_deck", 0, "discards"], "2S"), "table_deck: 2♠ is in 2 places"),
        (edited(["pool", 0, "card"], "1X"), "pool, row 1, card: “1X” is not a card"),
        (edited(["scars", 0, "hero"], 40), "scars, row 1, hero: There is no row 40"),
        (edited(["steps", 0, "kind"], "dance"), "steps: “dance” is not a kind of step"),
        (edited(["characters", 1, "status"], "active"), "hp: Quill is active although"),
        (edited(["characters", 0, "name"], "x" * 61), "characters, row 1, name: Ensure"),
        (edited(["characters", 0, "luck"], 1), "characters, row 1: 'luck' is not part"),
        (edited(["journal", 0, "at"], "yesterday"), "journal, row 1, at: This must be a time"),
    ],
)
def test_an_edited_file_is_refused_with_the_place_and_the_reason(game, edit, reason):
    game(*MID_STEP)
    document = json.loads(game.export())
    edit(document)
    with pytest.raises(Refused, match=reason):
        bring(json.dumps(document))
    assert Campaign.objects.count() == 1


def test_a_cut_or_deeply_nested_file_is_refused(game):
    with pytest.raises(Refused, match=r"Line \d+, column \d+: this is not whole JSON"):
        bring(game.export()[:-200])
    with pytest.raises(Refused, match="nests too deeply"):
        bring("[" * 100_000)


JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    4,
    10**30,
    1.5,
    "",
    " ",
    "x",
    "KS",
    "\ud800",
    [],
    [[]],
    {},
    {"a": 1},
]
JUNK += ["hero", "enemy", "unfolding", "defeated", "save", "trick", "suit", "scene", "turn", "SD"]


def damage(document, rng):
    section = rng.choice([name for name, value in document.items() if value])
    rows = document[section]
    if not isinstance(rows, list) or rng.random() < 0.05:
        document[section] = rng.choice(JUNK)
    elif rng.random() < 0.15:
        rows.pop(rng.randrange(len(rows))) if rng.random() < 0.5 else rows.append(rng.choice(rows))
    else:
        row = rng.choice(rows)
        key = rng.choice(list(row))
        alike = [each for each in JUNK if type(each) is type(row[key])]
        row[key] = rng.choice(alike if alike and rng.random() < 0.7 else JUNK)


@pytest.mark.parametrize("hero_only", [False, True])
def test_a_damaged_file_is_refused_whole_or_gives_a_table_that_plays(game, hero_only):
    rng, outcomes = Random(3), set()
    game(*MID_STEP)
    scar_the_party(game, rng)
    text = exports.export_hero(game.who("Quill")) if hero_only else game.export()
    before = game.export()
    for _ in range(150):
        document = json.loads(text)
        damage(document, rng)
        with transaction.atomic():
            try:
                if hero_only:
                    bring_hero(copy := game, json.dumps(document), "Twin")
                else:
                    copy = bring(json.dumps(document))
            except Refused:
                outcomes.add("refused")
                assert (Campaign.objects.count(), game.export()) == (1, before)
            else:
                outcomes.add("imported")
                assert gm.render(copy.table)
                assert players.view(copy.table)
                play_at_random(copy, rng, 4)
            transaction.set_rollback(True)
    assert outcomes == {"refused", "imported"}


def test_the_example_is_ready_to_fight(db):
    game = Game(example.create().pk)
    assert len(game.table.party) == 4
    assert sum(bool(game.table.scars(hero)) for hero in game.table.party) == 1
    assert game.refusal("undo") == "There is nothing to undo."
    game("fight")
    assert game.state["round"] == 1
