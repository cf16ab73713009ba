import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from django.template.loader import render_to_string

from companion.engine.campaign import prep, sheets
from companion.engine.steps import Prompt
from companion.errors import Refused
from companion.models import BestiaryEntry
from companion.rules.powers import english
from companion.rules.powers.parser import parse_rule
from tests.moves import random_line
from tests.support import FIGHT
from tests.web.phones import words


def test_no_secret_is_in_any_response_to_a_player(game, phone):
    def plant(table):
        sheets.edit(table, table.heroes[0], {"gm_notes": "xyzzy-sheet"}, {})
        entry = prep.save_entry(table, None, {"name": "Xyzzy-entry", "notes": "xyzzy", "spades": 8})
        prep.save_entry(
            table, BestiaryEntry.objects.get(name="Sentry"), {"notes": "xyzzy-weakness"}
        )
        prep.save_encounter(table, None, {"name": "Xyzzy-plan", "notes": "xyzzy"}, {entry.pk: 2})

    game.perform(plant)
    tack = phone("Tack")
    lines = [
        *("note xyzzy-note", "encounter Xyzzy-plan hidden", "add Sentry"),
        "fight Tack=ks Quill=7d Bastion=4h Sentry=3c Xyzzy-entry 1=ac Xyzzy-entry 2=jd",
        *("inflict Tack charmed by Xyzzy-entry 1", "ok 7h", "skip", "attack Xyzzy-entry 1 Tack"),
        *("ok kh", "ok", "ok 8h", "skip", "attack Tack Xyzzy-entry 1", "ok ah 2h 3h", "ok"),
        *("inflict Xyzzy-entry 2 slowed by Tack", "ok 6h", "next", "next", "ok fail", "next"),
        *("ok 2s", "next", "ok fail", "ok 3s"),
        *("attack Xyzzy-entry 2 Quill", "ok pass", "ok 9s 9d 9c 9h", "order Quill Tack"),
        *("set Xyzzy-entry 2 armor 2", "remove Xyzzy-entry 2", "next", "ok", "undo"),
    ]
    for line in lines:
        game(line)
        seen = tack.everything()
        seen += "".join(tack.do(guess).text for guess in ("propose x slowed", "ok 9z", "hurt x"))
        for secret in ("xyzzy", "Ace of clubs", "A♣", "Jack of diamonds", "J♦"):
            assert secret.lower() not in seen.lower(), line
        assert not re.search(r"\b(AC|JD)\b", seen), line
    game("reveal enemies")
    assert "Xyzzy-entry" in tack.everything()


def test_hidden_enemies_stay_hidden_in_random_play(game, phone):
    rng, tack = Random(2), phone("Tack")
    game("add Xyzzy 9 9 9 9 x3 hidden", "fight")
    for _ in range(200):
        line = random_line(game.table, rng)
        with suppress(Refused):
            game("add Xyzzy 9 9 9 9 hidden" if line.startswith("reveal") else line)
        assert "xyzzy" not in tack.live().lower(), line


def test_what_the_hidden_do_does_not_even_tick_the_players_screens(game, phone):
    game(*FIGHT)
    tack = phone("Tack")
    before = tack.live()
    game("add Scrap x2 hidden", "hurt Scrap 1 ½s", "note A trap.", "remove Scrap 2")
    assert tack.live() == before
    version = re.search(r'data-version="(\w+)"', before)[1]
    assert tack.browser.get(tack.url, {"version": version}).status_code == 204


def test_numbering_does_not_give_hidden_copies_away(game, phone):
    game("add Sentry x3 hidden", "add Sentry", "reveal Sentry 3", "fight", "attack Tack Sentry 4")
    assert set(re.findall(r"Sentry(?: \d)?", phone("Tack").everything())) == {"Sentry", "Sentry 2"}


def test_a_hidden_enemys_turn_is_not_shown_as_one(game, phone):
    game(*FIGHT, "add Scrap hidden", "next", "skip", "next", "skip", "next")
    quill = phone("Quill")
    before = quill.live()
    game("next", "move Scrap down")
    assert game.state["turn"] == "Scrap"
    assert quill.live() == before


def test_an_enemys_attributes_are_not_told(game, phone):
    game(*FIGHT, "set Sentry strength 7", "inflict Sentry slowed by Tack", "draw upper")
    assert "Strength 7" not in phone("Tack").everything()


def test_an_unfolding_hero_in_a_group_save_is_asked_for_nothing(game, phone):
    game(*FIGHT, "hurt Quill 9s 9d 9c 9h", "inflict heroes slowed", "ok")
    assert 'id="step"' not in phone("Quill").live()
    assert 'id="step"' in phone("Bastion").live()


@pytest.mark.parametrize(
    ("setting", "shown"), [("exact", {"37½", "2½"}), ("rough", {">hurt<"}), ("hidden", set())]
)
def test_the_gm_chooses_how_much_of_enemy_hp_is_seen(game, phone, setting, shown):
    game(f"rule enemy-hp {setting}", "add Ogre 40 1 1 1", "hurt Ogre 2.5s")
    page = phone("Tack").everything()
    assert {mark for mark in ("37½", "2½", ">hurt<") if mark in page} == shown


def test_a_player_sees_their_own_sheet_and_not_anothers(game, phone):
    game.perform(lambda table: sheets.edit(table, table.heroes[0], {"gear": "A brass key"}, {}))
    assert "A brass key" in phone("Tack").everything()
    assert "A brass key" not in phone("Quill").everything()


def test_a_player_answers_their_own_step_and_no_more(game, phone):
    game(*FIGHT, "inflict Tack slowed by Sentry")
    tack = phone("Tack")
    assert "not yours to answer" in phone("Quill").do("ok").text
    for line in ("ok pass", "ok upper", "ok +3", "skip", "next", "undo", "heal Tack 1s"):
        assert tack.do(line).status_code == 422
    assert tack.do("ok 2h 3h 4h").status_code == 200
    assert tack.do("skip").status_code == 200  # the trick is theirs to decline
    assert game.state["characters"]["Tack"]["conditions"] == ["slowed"]
    game("undo", "undo")
    assert game.state["step"] == {"kind": "save", "who": "Tack"}


def test_helpers_draw_medicine_in_any_order(game, phone):
    game(*FIGHT, "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3s", "next")
    phone("Bastion").do("ok 6h")
    phone("Tack").do("ok 5h")
    assert game.hp("Quill")["H"] == [1, 3]


def test_a_player_proposes_a_hand_and_offers_a_joker(game, phone, visit):
    game(*FIGHT, "afflict Tack slowed", "award 9h")
    quill = phone("Quill")
    assert "a pair is two cards of one rank" in quill.do("propose Tack slowed 1 2").text
    quill.do("propose Tack slowed 2")
    assert "as Quill proposes" in visit().get(game.url()).text
    assert game("pay Tack slowed")[0].endswith("paying 9♥ and Quill’s Joker.")
    phone("Bastion").do("offer")
    assert ">offers a Joker<" in visit(game).get(game.url("display/")).text
    game("set Tack jokers 0")
    assert game("afflict Tack slowed", "pay Tack slowed")[1].endswith("2♠ and Bastion’s Joker.")
    assert ">offers a Joker<" not in quill.everything()


def test_a_player_tells_their_scars_story(game, phone):
    game("scar Tack ks major")
    assert "I held the door." in phone("Tack").do("story ks I held the door.").text
    assert "Quill has no scar on K♠" in phone("Quill").do("story ks Not mine.").text


def test_view_only_phones_cannot_act(game, phone):
    game("rule phones-act off", *FIGHT[:2])
    tack = phone("Tack")
    assert tack.do("ok").text == "The GM has made phones view-only."
    assert "data-send" not in tack.live()


def test_a_proposal_names_its_stakes_and_can_be_withdrawn(game, phone):
    game(*FIGHT, "afflict Tack slowed")
    quill, tack = phone("Quill"), phone("Tack")
    assert quill.do("propose Tack slowed").text.startswith("Nothing is ticked")
    assert "Withdraw my proposal" in quill.do("propose Tack slowed jokers").text
    assert "Withdraw my proposal" not in tack.live()
    assert tack.do("withdraw Tack slowed").status_code == 422
    assert "Withdraw my proposal" not in quill.do("withdraw Tack slowed").text


def test_a_face_down_cards_suit_is_on_no_phone_or_button(game, phone, visit):
    game("award 3s 3h", "flip 3s", "afflict Tack slowed")
    quill = phone("Quill")
    assert "a face-down 3" in quill.do("propose Tack slowed 1 2").text
    assert re.search("<span>Pay [^\n]*?a face-down 3", visit().get(game.url()).text)
    game("pay Tack slowed")
    assert quill.live().count("3♠") == 1  # when it was awarded, face-up


def test_a_round_that_the_hidden_lead_begins_with_the_first_seen_turn(game, phone):
    game("add Scrap hidden", "fight Tack=ks Quill=7d Bastion=4h Scrap=as")
    game("next", "skip", "next", "skip", "next", "skip")
    bastion = phone("Bastion")
    before = bastion.live()
    game("next")
    assert (game.state["round"], game.state["turn"]) == (2, "Scrap")
    assert bastion.live() == before
    game("next")
    assert "Round 2" in bastion.live()


def test_a_draw_against_the_hidden_shows_its_cards_and_no_name(game, phone):
    game(*FIGHT, "add Scrap hidden", "target Scrap 3c", "attack Tack Scrap")
    result = phone("Tack").do("ok 3h 4h 5h").text.split('id="result"')[1].split("</section>")[0]
    assert "4 of hearts" in result
    assert "hits" in result
    assert "Scrap" not in result
    assert "clubs" not in result


def test_the_display_tells_of_a_rescue_a_stabilization_and_a_scar(game, visit):
    def display():
        return words(visit(game).get(game.url("display/")).text.partition('id="reel"')[0])

    game(*FIGHT, "award 9h", "hurt Quill 9s 9d 9c 9h", "next", "ok", "ok 3c", "next", "ok 5h")
    game("ok 6d")
    assert "Quill decides whether to spend 9♥ for Bastion’s draw." in display()
    game("ok")
    assert "the table spends 9♥" in display()
    assert "Quill is stabilized in hearts." in display()
    game("skip", "scar Tack 5d major", "set Tack grit 1", "check Tack grit vs 2c", "ok 5d")
    assert "Major Scar on 5♦ triggers" in display()
    assert "stabilized" not in display()


@pytest.mark.parametrize(("chance", "words"), [(0, "cannot succeed"), (1, "cannot fail")])
def test_a_certainty_is_said_in_words(chance, words):
    prompt = Prompt("Medicine", chance=Fraction(chance))
    html = render_to_string("table/step/prompt.html", {"prompt": prompt})
    assert words in html
    assert " in 1" not in html


def test_the_gm_is_told_when_a_phone_ends_the_redo(game, phone, visit):
    game("award 7h", "undo")
    tack = phone("Tack")
    assert "Redo" not in tack.do("offer").text
    told = 'role="status">Redo is gone, since Tack moved from a phone. It was: The GM awards 7♥'
    assert told in visit().get(game.url()).text
    tack.do("withdraw")
    assert told not in visit().get(game.url()).text


def test_a_hand_names_its_cards_wherever_they_have_moved_in_the_pool(game, phone):
    game("award 4d 3s 3h 9c", "flip 3s", "afflict Tack slowed")
    quill = phone("Quill")
    boxes = re.findall(r'type="checkbox" class="visually-hidden".*? value="(.*?)"', quill.live())
    game("spend 4d")
    assert "proposes 3♥ and a face-down 3" in words(
        quill.do(["propose Tack slowed", *boxes[1:3]]).text
    )
    assert "no longer in the pool" in quill.do(["propose Tack slowed", boxes[0]]).text


def test_a_thing_carried_has_its_rule_in_words(game, phone, visit):
    game('library "Glue Pot" minor, ally: heal 2', "give Tack Glue Pot")
    sheet = visit().get(game.url(f"party/{game.who('Tack').pk}/")).text
    for page in (phone("Tack").live(), sheet):
        thing = words(page.split('class="things">')[1].split("</li>")[0])
        assert english.describe(parse_rule("minor, ally: heal 2")) in thing
