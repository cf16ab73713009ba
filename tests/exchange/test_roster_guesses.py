"""With no record of an earlier roster, an update guesses what play has changed, and keeps it."""

import pytest

from companion.cards import parse_card
from companion.engine.campaign import levels, own_sheet, sheets
from companion.engine.powers import library
from companion.engine.state import scars
from companion.exchange import roster, roster_file
from companion.models import Item, RosterRecord
from companion.rules.scars import Severity
from tests.support import PARTY


def update(game, text, choice=True):
    RosterRecord.objects.all().delete()
    read = roster_file.read(text)
    return game.perform(lambda table: roster.import_roster(table, read, choice)).news


def exported(game):
    return roster.export(game.table).decode("utf-8-sig")


def scars_of(game, name):
    return game.state["characters"][name]["scars"]


@pytest.fixture
def fatal(game):
    game("scar Quill 2s fatal", "check Quill agility vs 9c", "ok 2s")
    return game


def test_what_a_fatal_scar_took_is_kept_unless_chosen(fatal):
    text = PARTY.read_text(encoding="utf-8").replace("Martial,1", "Martial,2")
    assert update(fatal, text) == [
        "Tack, level: 1 → 2.",
        "Quill keeps spades 2, not the roster’s 3: a Fatal Scar took 1.",
    ]
    assert (fatal.who("Tack").level, fatal.hp("Quill")["S"]) == (2, [2, 2])
    update(fatal, text, lambda change: True)
    assert fatal.hp("Quill")["S"] == [3, 3]


@pytest.mark.parametrize(("cell", "maximum"), [(1, 1), (2, 2), (3, 2), (5, 4)])
def test_a_roster_can_still_change_that_suit_and_a_repeat_adds_nothing(fatal, cell, maximum):
    for _ in range(2):
        update(fatal, f"name,s,d,c,h\nQuill,{cell},5,3,3")
        assert fatal.hp("Quill")["S"][1] == maximum


def test_the_first_update_leaves_a_record(fatal):
    read = roster_file.read("name,s,d,c,h\nQuill,5,5,3,3")
    RosterRecord.objects.all().delete()
    first, second = (
        fatal.perform(lambda t: roster.import_roster(t, read, True)).news for _ in "12"
    )
    assert first == [
        "Quill, spades: 2 → 4.",
        "Quill keeps spades 4, not the roster’s 5: a Fatal Scar took 1.",
    ]
    assert (second, fatal.hp("Quill")["S"]) == ([], [4, 4])


def test_an_export_knows_what_had_been_taken_already(fatal):
    update(fatal, exported(fatal).replace("Caster,1,2,", "Caster,1,3,"))
    assert fatal.hp("Quill")["S"] == [3, 3]


def test_scars_stay_as_play_and_the_gm_left_them(game):
    text = "name,s,d,c,h,scars\nTack,5,4,4,4,KS major; 2H minor; 3H severe; 4H minor"
    update(game, text)

    def correct(table):
        marks = table.scars(table.heroes[0])
        scars.correct(table, marks[parse_card("ks")], parse_card("kd"), Severity.MAJOR)
        scars.correct(table, marks[parse_card("3h")], parse_card("3h"), Severity.MINOR)

    game.perform(correct)
    game("unscar Tack 2h", "scar Tack 4h fatal")
    news = update(game, f"{text}; 9C minor")
    assert scars_of(game, "Tack") == {"KD": "major", "3H": "minor", "4H": "fatal", "9C": "minor"}
    assert (
        "Tack keeps scar on K♠ none, not the roster’s Major: it was corrected in the app." in news
    )
    update(game, text, lambda change: True)
    assert scars_of(game, "Tack") == {"KS": "major", "2H": "minor", "3H": "severe", "4H": "minor"}


def test_a_level_gained_in_the_app_outlasts_an_older_roster(game):
    old = exported(game)
    gain = levels.Gain((2, 0, 0, 0), ("strength",))
    game.perform(lambda table: levels.level_up(table, table.heroes[0], gain))
    game("retire Quill")
    assert len(update(game, old)) == 4
    tack = game.who("Tack")
    assert (tack.level, tack.strength, game.hp("Tack")["S"]) == (2, 4, [6, 6])
    assert game.who("Quill").retired


def test_skills_rise_with_their_attribute_and_follow_the_finish(game):
    values = {"materials": "Metal (Brute) and Ink (Knowledge)", "finish": "Matte", "athletics": 1}
    game.perform(lambda table: sheets.edit(table, table.heroes[0], values, {}))
    update(game, exported(game).replace(",5,4,4,4,3,", ",5,4,4,4,4,").replace("Matte", "Shiny"))
    skills = ("brute", "athletics", "performance", "knowledge")
    assert [game.who("Tack").modifier(skill) for skill in skills] == [5, 5, 2, 1]


def test_an_old_exports_totals_do_not_erase_a_materials_bonus(game):
    game.perform(lambda t: sheets.edit(t, t.heroes[0], {"materials": "Metal (Brute)"}, {}))
    for _ in range(2):
        update(game, "name,s,d,c,h,strength,brute\nTack,5,4,4,4,4,4")
        assert game.who("Tack").modifier("brute") == 5
    update(game, "name,s,d,c,h,brute\nTack,5,4,4,4,7")
    assert game.who("Tack").modifier("brute") == 7


def test_powers_are_added_and_changed_but_never_removed(game):
    game('power Tack "Lunge" foe: attack', 'power Tack "Rest" self: heal 1')
    header = "name,s,d,c,h,power 1,power 1 rule,power 2,power 2 cost"
    update(game, f'{header}\nTack,5,4,4,4,Lunge,"costs s, foe: attack",Shout,pair')
    table = game.table
    assert [(p.name, p.cost) for p in library.powers_of(table, table.heroes[0])] == [
        ("Lunge", "♠"),
        ("Rest", ""),
        ("Shout", "a pair"),
    ]


def test_what_was_used_up_does_not_come_back_unless_chosen(game):
    game("give Tack Arrow x12", "give Tack Potion")
    old = exported(game)
    game("take Tack Potion", "give Tack Arrow x3")
    update(game, old)
    assert list(Item.objects.values_list("name", "count")) == [("Arrow", 15)]
    update(game, old, lambda change: True)
    assert dict(Item.objects.values_list("name", "count")) == {"Arrow": 12, "Potion": 1}


def test_a_new_attack_number_replaces_the_weapons_modifier(game):
    game("set Tack attack agility")
    assert update(game, "name,s,d,c,h,attack\nTack,5,4,4,4,5") == ["Tack, attack: agility → 5."]
    assert game.who("Tack").modifier("attack") == 5


def test_what_a_player_has_added_to_their_gear_is_kept_unless_chosen(game):
    old = "name,s,d,c,h,gear\nTack,5,4,4,4,A pin"
    update(game, old)
    game.perform(lambda table: own_sheet.write(table, table.heroes[0], {"gear": "A pin\nA key"}))
    assert update(game, old) == [
        "Tack keeps gear A pin A key, not the roster’s A pin: the sheet has more."
    ]
    update(game, old, lambda change: True)
    assert game.who("Tack").gear == "A pin"
