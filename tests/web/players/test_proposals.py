"""A proposed move says what it is, what it replaces and what it would spend."""

import re

import pytest

from companion.engine.campaign import prep, sheets
from companion.engine.powers import library
from companion.models import ConditionKind
from tests.support import FIGHT
from tests.web.phones import offers, words


@pytest.fixture
def asked(game, visit):
    """The first proposal, as the GM screen has it."""

    def read():
        page = visit().get(game.url()).text
        return words(page.split('class="proposal cluster">')[1].split("</p>")[0])

    return read


def test_a_move_that_replaces_another_says_so(game, phone):
    game(*FIGHT, "zones Gate, Yard", "place Tack Gate")
    tack = phone("Tack")
    tack.do("attack Sentry")
    assert "no longer" not in tack.do("attack Sentry").text
    now = words(tack.do("go Yard").text.split("</section>")[0])
    assert "You have asked to go to Yard." in now
    assert "Tack no longer asks to attack Sentry: one move can wait at a time." in now
    game("accept")
    assert "no longer" not in tack.live().split("</section>")[0]


def test_a_hand_that_replaces_anothers_says_so(game, phone):
    game("afflict Tack slowed")
    phone("Quill").do("propose Tack slowed jokers")
    phone("Bastion").do("propose Tack slowed jokers")
    assert game.journal[-1].public.endswith("of Slowed, in place of Quill’s hand.")


def test_ones_own_joker_comes_before_one_that_is_offered(game, phone, asked):
    game(*FIGHT, "power Tack Dig costs ♥, self: heal 1")
    tack = phone("Tack")
    phone("Quill").do("offer")
    assert re.findall(r"Pay with (.*?)<", tack.live()) == ["Tack’s Joker"]
    assert "to use Dig, paying Tack’s Joker." in tack.do(offers(tack)["Dig"]).text
    assert asked() == "Tack asks to use Dig, paying Tack’s Joker"
    game("set Tack jokers 0")
    assert asked() == "Tack asks to use Dig, paying Quill’s Joker"
    assert game("accept")[0] == "Tack uses Dig, paying Quill’s Joker."


def test_a_hand_that_another_proposed_is_named_as_the_payment(game, phone, asked):
    game(*FIGHT, "afflict Tack slowed", "set Tack jokers 0")
    tack = phone("Tack")
    phone("Quill").do("propose Tack slowed jokers")
    assert re.findall(r"Pay with (.*?)<", tack.live()) == ["2 of Quill’s Jokers"]
    tack.do(offers(tack)["Pay off Slowed"])
    assert asked() == "Tack asks to pay off Slowed, paying 2 of Quill’s Jokers"
    assert game("accept")[0].endswith("paying 2 of Quill’s Jokers.")


def test_a_payment_keeps_a_face_down_suit_to_itself(game, phone):
    game(*FIGHT, "award 2h", "flip 2h", "afflict Tack slowed")
    assert "paying 2♠ and a face-down 2." in words(phone("Tack").do("pay slowed").text)


@pytest.mark.parametrize("name", ["Paying Guest", "@1", "On", "Force", "Salt, and Pepper"])
def test_buttons_reach_a_target_and_a_power_of_any_name(game, phone, name):
    game(*FIGHT, "power Tack Jab foe: attack", "power Tack Sweep 2 foes: attack")
    game.perform(lambda table: rename_sentry(table, name))
    game.perform(lambda table: rename_power(table, name))
    tack = phone("Tack")
    moves = {"Attack": "attack", name: f"use {name} on", "Sweep": "use Sweep on"}
    for offer, move in moves.items():
        assert f"You have asked to {move} {name}." in tack.do(offers(tack)[offer]).text
        tack.do("cancel")


def rename_sentry(table, name="Warden"):
    sheets.edit(table, next(who for who in table.characters if who.is_enemy), {"name": name}, {})


def rename_power(table, name="Poke"):
    tack = table.heroes[0]
    jab = library.titled(table, tack, "Jab")
    library.save_power(table, tack, jab, {"name": name})


def rename_condition(table):
    slowed = next(kind for kind in table.all(ConditionKind) if kind.name == "Slowed")
    prep.save_condition(table, slowed, {"name": "Sticky"})


@pytest.mark.parametrize(
    ("offer", "rename", "move", "played"),
    [
        ("Jab", rename_sentry, "use Jab on Warden", "Tack uses Jab on Warden."),
        ("Jab", rename_power, "use Poke on Sentry", "Tack uses Poke on Sentry."),
        ("Pay off Slowed", rename_condition, "pay off Sticky", "Tack breaks free of Sticky"),
    ],
)
def test_a_proposal_survives_a_rename(game, phone, asked, offer, rename, move, played):
    game(*FIGHT, "power Tack Jab foe: attack", "afflict Tack slowed")
    tack = phone("Tack")
    tack.do(offers(tack)[offer])
    game.perform(rename)
    assert f"You have asked to {move}" in tack.live()
    assert asked().startswith(f"Tack asks to {move}")
    assert game("accept")[0].startswith(played)
