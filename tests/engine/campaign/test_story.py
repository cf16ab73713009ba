import pytest

from companion import limits
from companion.engine.campaign import items
from companion.errors import Refused
from companion.models import SavedPower
from companion.web.presenters import parts, story
from tests.support import FIGHT


def public(game):
    return [entry.public for entry in game.journal if entry.public]


@pytest.mark.parametrize(
    ("cards", "news"),
    [
        ("9s 2c", "is won, with 1 success and 0 failures."),
        ("6s 2c", "is won, with 1 success and 1 failure."),
        ("2s 2c", "is lost, with 0 successes and 1 failure."),
    ],
)
def test_a_challenge_is_announced_with_its_cards_and_a_tie_is_won(game, cards, news):
    game("challenge Haggle 1 1", "check Bastion sway vs 9h", f"ok {cards}")
    assert game.journal[-1].public == f"The challenge Haggle {news}"
    assert len(game.journal[-1].cards) == 2


def test_a_full_clock_is_announced_once(game):
    game("session start", "clock Flood 2", "tick Flood 5", "tick Flood")
    assert public(game)[-2:] == ["The clock Flood stands at 0 of 2.", "The clock Flood is full."]


def test_players_learn_nothing_of_a_hidden_clock_until_it_is_revealed(game):
    game(*FIGHT, "clock Flood 4")
    seen = public(game), story.public_clocks(game.table)
    game("clock Doom 2 hidden rounds", "tick Doom 2", "tick Doom", "tick Doom -1")
    game("clock Ruin 3 hidden", "unclock Ruin", "thread The mayor lies", "done the")
    assert (public(game), story.public_clocks(game.table)) == seen
    assert "Doom" in parts.render("story/clocks.html", story.gm_clocks(game.table))
    game("clock Doom 2")
    drawn = parts.render("story/public_clocks.html", story.public_clocks(game.table))
    assert 'aria-label="1 of 2"><i class="on"></i><i></i></span>' in drawn


def test_a_thing_named_for_a_library_power_is_used_up(game):
    game.perform(lambda table: table.add(SavedPower, name="Tönic", rule="self: heal 1"))
    game("power Sentry Rope foe: attack", "give Tack tonic x2", "give Tack Rope")

    def usable(name):
        return [power.name for power in items.usable(game.table, game.who(name))]

    def drink():
        return game.perform(lambda table: items.use_up(table, table.heroes[0], "Tönic")).news

    assert (usable("Tack"), usable("Quill")) == (["Tönic"], [])
    assert (drink(), drink()) == (["Tack has 1 Tönic left."], ["Tack has no Tönic left."])
    assert (usable("Tack"), game.state["characters"]["Tack"]["items"]) == ([], {"Rope": 1})
    with pytest.raises(Refused, match="Tack carries no Tönic"):
        drink()


@pytest.mark.parametrize(
    ("limit", "line"),
    [("CLOCKS", "clock {} 4"), ("THREADS", "thread {}"), ("ITEMS", "give Tack {}")],
)
def test_there_is_only_so_much_room(game, monkeypatch, limit, line):
    monkeypatch.setattr(limits, limit, 2)
    game(*map(line.format, "ABB"))
    assert "There is room for 2" in game.refusal(line.format("C"))
    assert "characters at most" in game.refusal(line.format("x" * 501))


def test_threads_and_gear_are_preparation_and_start_no_session(game):
    game("thread Who?", "give Tack Rope", "take Tack Rope", "done who")
    assert game.table.session is None
