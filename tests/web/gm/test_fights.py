"""What the GM screen offers in a fight, and that what was typed there is used."""

import html
import re

import pytest

from companion.web.presenters.gm import now
from tests.support import FIGHT

MOB = ("add Sentry x3", "fight Tack=2s Quill=3d Bastion=4h Sentry 1=kc")
HITS = (*MOB, "attack all sentry Tack,Quill,Bastion")


def words(response):
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", response.text).split()))


@pytest.fixture
def hits(game):
    """Three hits wait together, on Tack, Quill and Bastion."""
    game(*MOB)
    game(*(f"set Sentry {n} attack 12" for n in (1, 2, 3)), HITS[-1], "ok all")
    assert [step.kind for step in game.table.steps] == ["damage"] * 3


def test_every_amount_of_a_groups_damage_is_in_view_and_is_used(game, client, do, hits):
    assert client.get(game.url()).text.count('name="spades"') == 3
    nothing = ["", "", ""]
    do(["ok", "all"], spades=["1", "", "½"], diamonds=["", "2", ""], clubs=nothing, hearts=nothing)
    taken = [entry.text for entry in game.journal if entry.kind == "damage"]
    assert taken == ["Tack takes 1 ♠.", "Quill takes 2 ♦.", "Bastion takes ½ ♠."]


def test_typed_amounts_wait_behind_a_step_that_comes_between(game, hits):
    game("afflict Tack charmed by Sentry 1", "ok all 1s; 2d; 3c")
    assert game.state["step"] == {"kind": "save", "who": "Tack"}
    assert game("skip", "ok all")[1:] == ["Quill takes 2 ♦.", "Bastion takes 3 ♣."]


def test_too_many_amounts_are_refused(game, hits):
    assert "4 sets of amounts, for 3 hits" in game.refusal("ok all 1s; 1s; 1s; 1s")


def test_typed_cards_are_the_first_draws_when_all_are_dealt(game):
    game(*HITS)
    assert "9♠ 9♦ against 2♠" in game("ok all 9s 9d")[0]


def test_the_trick_is_not_a_draw_of_its_own(game, client):
    game(*FIGHT, "power Sentry Roar round, 2 foes: save agility", "target Quill 10d")
    game("set Quill agility 1", "set Tack agility 1", "use Sentry roar on Quill,Tack")
    game("ok 4c", "ok", "ok 10h")
    page = client.get(game.url())
    assert "2 of 2 draws succeed" in page.text
    assert page.text.count('<tr class="tone-') == 2


def test_a_bosss_round_action_is_in_view_on_a_heros_turn(game, client):
    game(*FIGHT, "power Sentry Roar round, self: heal 1")
    assert "Sentry: Roar" in words(client.get(game.url()))
    game("use Sentry roar")
    assert "Sentry: Roar" not in words(client.get(game.url()))


def test_a_marks_chip_has_its_words(game, client):
    game(*FIGHT, 'power Tack Torch foe: mark "On fire"', "use Tack torch")
    assert 'title="Torch: On fire">On fire <' in client.get(game.url()).text


def test_a_reaction_to_two_hits_asks_which(game, client, hits):
    game("power Quill Cover ally, when an ally is hit: boost armor +1 once")
    assert "?power=Cover" in client.get(game.url()).text
    dialog = client.get(game.url(f"panel/aim/{game.who('Quill').pk}/"), {"power": "Cover"})
    assert dialog.text.count('class="btn target"') == 3


def test_a_group_that_reaches_nobody_is_offered_a_move(game, client, do):
    game("zones Gate, Yard, Wall", *MOB, *(f"set Sentry {n} reach close" for n in (1, 2, 3)))
    dialog = client.get(game.url(f"panel/attack/{game.who('Sentry 1').pk}/?group"))
    assert "Nobody is in reach" in dialog.text
    assert do("attack all sentry").text == "Say whom the attack is on."
    assert do("attack all sentry Tack")["X-Forceable"]
    do(re.search(r'data-do="(go .*?)"', dialog.text)[1])
    assert {who["zone"] for who in game.state["characters"].values()} == {"Gate"}


def test_armor_that_works_once_is_shown_against_one_hit(game, client):
    game(*MOB, *(f"set Sentry {n} attack 12" for n in (1, 2, 3)), "attack all sentry Tack")
    game("ok all", "boost Tack armor +99 once")
    shown = [sum(n for _, n in hit.amounts) for hit in now.due(game.table).hits]
    assert shown[0] == 0 < shown[1]
    game("ok", "ok")
    assert sum(next(e for e in game.journal if e.kind == "damage").facts["amounts"]) == shown[1]


def test_a_bad_amount_is_quoted_as_it_was_typed(do):
    assert "“abc”" in do("hurt Tack", hearts="abc").text


def test_several_are_set_at_once(game):
    game("add Sentry x2", "set enemies morale half", "set Tack,Quill spades 1")
    assert [who.morale for who in game.table.others] == ["half", "half"]
    assert game.hp("Quill")["S"] == [1, 3]


def test_rename_does_not_put_a_hidden_enemys_name_on_the_scene(game):
    game("add Sentry hidden")
    for line in ('rename "Sentry" Lord Velvet', "rename Sentry Lord Velvet", 'rename "Tack" Pin'):
        assert "This names the scene" in game.refusal(line)
    game("rename Tack returns", 'rename "Sentry post"')
    assert game.state["scene"] == "Sentry post"
