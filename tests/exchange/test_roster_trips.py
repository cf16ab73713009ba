"""A roster carries the whole sheet, out and back."""

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import limits
from companion.cards import DECK
from companion.engine.campaign import items, levels, prep, sheets
from companion.engine.powers import library
from companion.engine.state import scar_history, scars
from companion.errors import Refused
from companion.exchange import roster, roster_file
from companion.exchange.roster_columns import says_nothing
from companion.models import BestiaryEntry, Item, SavedPower
from companion.rules import sheets as rules
from companion.rules.scars import Severity
from companion.store import campaigns
from companion.text.words import fold, tidy
from tests.support import Game

LETTERS = "ab =+-@'\",;|:Ł龍♠½🂡"
line = st.text(LETTERS, max_size=12).map(tidy) | st.sampled_from(["none", "-", "007", "1/2"])
name = line.filter(bool)
prose = st.text(LETTERS + "\n\t", max_size=20).map(str.strip)
power = st.fixed_dictionaries(
    {
        "name": name,
        "cost": st.sampled_from(["", "♠♠", "a pair", "2 red and 1 black"]),
        "effect": prose,
        "rule": st.sampled_from(
            ["", "costs ♠, foe: attack; hit: inflict slowed", 'minor, self: mark "A, b; c"']
        ),
    }
)
power = power.filter(lambda each: not all(map(says_nothing, filter(None, each.values()))))
powers = st.lists(power, max_size=3, unique_by=lambda each: fold(each["name"]))
numbers = {
    **dict.fromkeys([*rules.ATTRIBUTES, *rules.OWN_NUMBERS, "armor", "speed"], st.integers(0, 6)),
    "level": st.integers(1, 9),
    "notes": prose,
    "attack_with": st.sampled_from(["", "strength", "finesse"]),
    "reach": st.sampled_from(rules.REACHES),
    "temper": st.sampled_from(["", *rules.TEMPERS]),
    "bonuses": st.dictionaries(st.sampled_from(list(rules.SKILLS)), st.sampled_from([-1, 1, 2])),
}
words = {
    **dict.fromkeys(["player", "pronouns", "knack", "weapon", "weapon_power"], line),
    **dict.fromkeys(["gear", "gm_notes"], prose),
    "role": st.sampled_from(["", *rules.ROLES]),
    "finish": st.sampled_from(["", *rules.FINISHES]),
    "materials": st.sampled_from(["", "Metal and Ink", "paper, cardboard"]),
}
marks = st.dictionaries(
    st.sampled_from(DECK), st.tuples(st.sampled_from(Severity), prose), max_size=3
)


def bring(game, data, update=False):
    read = roster_file.load(data)
    return game.perform(lambda table: roster.import_roster(table, read, update)).news


def sheets_of(game):
    table = game.table

    def facts(owner):
        plain = [*numbers, *words, "name", "retired", "gains", "hp"]
        found = {field: getattr(owner, field, None) for field in plain if field != "bonuses"}
        found["draws"] = [owner.modifier(each) for each in rules.DRAWN]
        found["powers"] = [
            (p.name, p.cost, p.rule, p.effect) for p in library.powers_of(table, owner)
        ]
        return found

    scarred = [
        (table.health(hero), {card: (s.depth, s.story) for card, s in table.scars(hero).items()})
        for hero in table.heroes
    ]
    scarred += [(item.name, item.count) for item in table.fetch(Item)]
    return [facts(each) for each in [*table.heroes, *table.fetch(BestiaryEntry)]], scarred


@settings(max_examples=40)
@given(
    hero=st.fixed_dictionaries({"name": name, **numbers, **words}),
    enemy=st.fixed_dictionaries({"name": name, **numbers}),
    their=st.tuples(powers, powers, marks, line, st.booleans()),
    as_workbook=st.booleans(),
)
def test_export_then_import_changes_nothing(db, hero, enemy, their, as_workbook):
    hero_powers, enemy_powers, scarred, gain, retired = their

    def fill(table):
        made = sheets.create_hero(table, hero, (1, 2, 3, 9))
        entry = prep.save_entry(table, None, enemy | {"clubs": 3})
        for owner, own in ((made, hero_powers), (entry, enemy_powers)):
            for each in own:
                library.save_power(table, owner, None, each)
        for card, (severity, story) in scarred.items():
            scars.enter(table, made, card, severity, story)
        levels.level_up(table, made, levels.Gain(other=gain))
        items.give(table, made, f"{gain} x2", 3)
        items.give(table, made, "Rope")
        made.retired = retired

    with transaction.atomic():
        game, copy = Game(campaigns.create("Here").pk), Game(campaigns.create("There").pk)
        game.perform(fill)
        before, exported = sheets_of(game), roster.export(game.table, as_workbook)
        assert bring(game, exported, lambda change: True) == []
        assert sheets_of(game) == before
        bring(copy, exported)
        assert sheets_of(copy) == sheets_of(game)
        assert bring(copy, exported, lambda change: True) == []
        transaction.set_rollback(True)


def test_the_unfolded_and_a_fatal_scars_loss_make_the_trip(game):
    game("scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s", "defeat Tack")
    copy = Game(campaigns.create("Copy").pk)
    bring(copy, roster.export(game.table))
    assert (copy.who("Tack").status, copy.hp("Quill")["S"]) == ("unfolded", [2, 2])
    assert scar_history.fatal_loss(copy.table, copy.who("Quill")) == (2, 0, 0, 0)
    assert (roster.export(copy.table), copy.faults()) == (roster.export(game.table), [])


def test_a_full_bestiary_is_read_back(db):
    game, copy = Game(campaigns.create("Here").pk), Game(campaigns.create("There").pk)
    BestiaryEntry.objects.bulk_create(
        BestiaryEntry(campaign_id=game.pk, name=f"Imp {n}", spades=2, notes="x" * limits.TEXT)
        for n in range(limits.BESTIARY)
    )
    exported = roster.export(game.table)
    bring(copy, exported)
    assert roster.export(copy.table) == exported
    with pytest.raises(Refused, match="room for 1000 enemies"):
        bring(copy, b"name,kind,s,d,c,h\nOne more,enemy,1,1,1,1")
    SavedPower.objects.bulk_create(
        SavedPower(campaign_id=game.pk, entry=entry, name="Talk", effect="♠" * limits.TEXT)
        for entry in BestiaryEntry.objects.filter(campaign=game.pk)[:400]
    )
    with pytest.raises(Refused, match="too large to import"):
        roster.export(game.table)


def test_a_rule_that_the_campaign_cannot_use_is_named(game):
    with pytest.raises(Refused, match="Ada’s power Hex: “cursed” is not a condition"):
        bring(game, b"name,s,d,c,h,Power,Power rule\nAda,1,1,1,1,Hex,foe: inflict cursed")
    assert len(game.table.heroes) == 3
