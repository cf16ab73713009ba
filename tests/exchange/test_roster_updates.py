"""An update takes what has changed in the file since the last import, and nothing else."""

import json

import pytest

from companion.engine.campaign import levels, prep, sheets
from companion.engine.powers import library
from companion.errors import Refused
from companion.exchange import exports, json_format, roster, roster_file
from companion.models import BestiaryEntry, Item, RosterRecord
from tests.support import PARTY, Game

OLD = PARTY.read_text(encoding="utf-8")


def update(game, text, choice=True):
    read = roster_file.read(text)
    return game.perform(lambda table: roster.import_roster(table, read, choice)).news


def overwrite(game, text):
    return update(game, text, lambda change: True)


def edit(game, who, **values):
    game.perform(lambda table: sheets.edit(table, table.heroes[who], values, {}))


def tack(**cells):
    header = ",".join(column.replace("_", " ") for column in cells)
    return f"name,s,d,c,h,{header}\nTack,5,4,4,4," + ",".join(f'"{c}"' for c in cells.values())


def test_an_old_roster_with_one_cell_changed_changes_that_cell(game):
    edit(game, 0, player="Kim", agility=1)
    gain = levels.Gain((2, 0, 0, 0), ("strength",))
    game.perform(lambda table: levels.level_up(table, table.heroes[0], gain))
    assert update(game, OLD.replace("4,4,4,3,2,1,", "4,4,4,3,2,0,")) == ["Tack, vitality: 1 → 0."]
    hero = game.who("Tack")
    assert (hero.player, hero.agility, hero.level, hero.strength) == ("Kim", 1, 2, 4)


def test_a_cell_that_changed_on_both_sides_is_reported_once(game):
    game("set Tack strength 4")
    assert update(game, tack(strength=5)) == [
        "Tack keeps strength 4, not the roster’s 5: both have changed from 3."
    ]
    assert update(game, tack(strength=5)) == []
    assert overwrite(game, tack(strength=5)) == ["Tack, strength: 4 → 5."]


def test_an_import_that_is_no_update_or_is_undone_is_not_remembered(game):
    update(game, tack(strength=5), False)
    for _ in range(2):
        assert update(game, tack(strength=5)) == ["Tack, strength: 3 → 5."]
        game("undo")


def test_whoever_was_renamed_in_the_app_is_still_their_row(game):
    edit(game, 0, name="Sir Tack")
    game.perform(lambda t: prep.save_entry(t, t.fetch(BestiaryEntry)[0], {"name": "Guard"}))
    game('power Quill "Call" self: add Guard')
    assert update(game, OLD.replace("Martial,1", "Martial,2")) == ["Sir Tack, level: 1 → 2."]
    assert overwrite(game, OLD) == [
        *("Sir Tack, name: Sir Tack → Tack.", "Sir Tack, level: 2 → 1."),
        "Guard, name: Guard → Sentry.",
    ]
    assert "Sentry" in library.powers_of(game.table, game.who("Quill"))[0].rule


def test_a_file_with_both_the_old_name_and_the_new_has_two_heroes(game):
    edit(game, 0, name="Old Tack")
    assert update(game, "name,s,d,c,h\nTack,1,1,1,1\nOld Tack,5,4,4,4") == ["Tack joins the party."]


def test_the_starter_bestiary_is_no_roster(game):
    game.perform(roster.add_starter_bestiary)
    assert RosterRecord.objects.count() == 5


@pytest.mark.parametrize(("bring", "brute"), [(update, 5), (overwrite, 4)])
def test_a_skill_whose_cell_is_as_it_was_follows_its_attribute(game, bring, brute):
    update(game, tack(strength=3, brute=4))
    bring(game, tack(strength=4, brute=4))
    assert (bring(game, tack(strength=4, brute=4)), game.who("Tack").modifier("brute")) == (
        [],
        brute,
    )
    assert update(game, tack(strength=4, brute=7)) == [f"Tack, brute: {brute} → 7."]


def test_a_skill_that_is_only_its_attribute_gains_no_other_bonus(game):
    for _ in range(2):
        update(game, tack(strength=4, brute=3))
        assert game.who("Tack").bonuses == {}


@pytest.fixture
def fatal(game):
    game("scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s")
    return game


@pytest.mark.parametrize("cells", [[(3, 2), (3, 2)], [(2, 2), (4, 4), (4, 4)]])
def test_a_fatal_loss_counts_once_whether_or_not_the_file_learns_of_it(fatal, cells):
    for cell, maximum in cells:
        update(fatal, f"name,s,d,c,h\nQuill,{cell},5,3,3")
        assert fatal.hp("Quill")["S"][1] == maximum


def test_a_new_maximum_that_may_or_may_not_allow_for_the_loss_is_asked_about(fatal):
    assert update(fatal, "name,s,d,c,h\nQuill,5,5,3,3") == [
        "Quill keeps spades 2, not the roster’s 5: both have changed from 3, and a Fatal Scar "
        "took 1."
    ]


def test_an_export_says_that_it_allows_for_the_loss(fatal):
    text = roster.export(fatal.table).decode("utf-8-sig")
    for old, new in [(2, 3), (3, 4)]:
        edited = text.replace("Caster,1,2,", f"Caster,1,{new},")
        assert update(fatal, edited) == [f"Quill, spades: {old} → {new}."]


def test_what_is_said_of_an_attack_is_true(game):
    def after(**cells):
        return update(game, tack(**cells)), game.who("Tack").modifier("attack")

    assert after(attack="agility") == (["Tack, attack with: none → agility."], 2)
    assert after(attack=1) == (["Tack, attack: agility → 1."], 1)
    assert after(attack="agility") == (["Tack, attack with: none → agility."], 2)
    assert after(attack=5, attack_with="agility") == (
        ["Tack, attack with no weapon’s modifier: 1 → 5."],
        2,
    )
    assert after(attack=5, attack_with="") == ([], 2)
    assert overwrite(game, tack(attack=5)) == ["Tack, attack: agility → 5."]


def test_each_line_of_a_list_is_merged_by_itself(game):
    update(game, tack(things="Rope\nArrow x12\nPotion", scars="KS major; 2H minor"))
    game("take Tack Potion", "give Tack Key", "scar Tack ks severe", "scar Tack 3d minor")
    assert update(game, tack(things="Arrow x20\nPotion", scars="KS major; 9C minor")) == [
        *("Tack, scar on 9♣: none → Minor.", "Tack, scar on 2♥: Minor → none."),
        *("Tack, Arrow: 12 → 20.", "Tack, Rope: 1 → none."),
    ]
    assert dict(Item.objects.values_list("name", "count")) == {"Arrow": 20, "Key": 1}


def test_a_power_that_was_deleted_stays_so(game):
    text = tack(power="Hex", power_effect="Itches")
    update(game, text)
    game.perform(lambda t: library.delete_power(t, library.powers_of(t, t.heroes[0])[0]))
    assert update(game, text) == []
    assert "Tack keeps power Hex none" in update(game, text.replace("Itches", "Burns"))[0]
    assert overwrite(game, text) == ["Tack, power Hex: none → Hex · Itches."]


def test_a_record_goes_with_its_campaign_and_with_its_owner(game):
    game("set Tack strength 4")
    copy = Game(exports.import_campaign(json_format.parse(game.export().encode())).pk)
    assert update(copy, OLD) == []
    copy.perform(lambda table: sheets.delete_hero(table, table.heroes[0]))
    copy.perform(lambda table: prep.delete(table, table.fetch(BestiaryEntry)[0]))
    assert RosterRecord.objects.filter(campaign=copy.pk).count() == 3


@pytest.mark.parametrize("damage", [{"given": {"name": 1}}, {"entry": 1}, {"hero": 2}])
def test_a_damaged_record_in_an_export_is_refused(game, damage):
    document = json.loads(game.export())
    document["roster_records"][0] |= damage
    with pytest.raises(Refused, match="roster_records, row"):
        exports.import_campaign(document)


def test_a_name_is_matched_whatever_its_quotes_and_accents(game):
    header = "name,s,d,c,h,power,power effect\n"
    update(game, header + "Zoë O'Dell,1,1,1,1,Cat's Paw,Old\nタイキ,1,1,1,1")
    update(game, header + "Zoe O’Dell,2,1,1,1,Cat’s Paw,New\nダイキ,1,1,1,1")
    assert [hero.name for hero in game.table.heroes[3:]] == ["Zoe O’Dell", "タイキ", "ダイキ"]
    assert game.hp("Zoe O’Dell")["S"] == [2, 2]
    assert [each.effect for each in library.powers_of(game.table, game.who("Zoe O’Dell"))] == [
        "New"
    ]


def test_names_that_differ_by_an_accent_can_both_be_in_a_roster(game):
    update(game, "name,s,d,c,h\nZoë,1,1,1,1")
    assert update(game, "name,s,d,c,h\nZoe,2,2,2,2\nZoë,1,1,1,1") == ["Zoe joins the party."]


def test_a_weapons_power_comes_from_the_library_or_is_said_to_be_missing(game):
    game("library Hook foe: attack")
    rows = ["name,s,d,c,h,weapon power", "Tack,5,4,4,4,Hook", "Ada,1,1,1,1,hook", "Bo,1,1,1,1,Hok"]
    news = update(game, "\n".join(rows))
    assert "Bo’s weapon power, Hok, is not on the sheet or in the library." in news
    for name in ("Tack", "Ada"):
        assert [each.name for each in library.powers_of(game.table, game.who(name))] == ["Hook"]
