"""The tips of a first game."""

from random import Random

import pytest

from companion.games.delve import lessons
from companion.games.delve.computer import LEVELS, next_move
from companion.games.delve.models import Match
from companion.games.delve.rules.dungeons import cards_of
from companion.games.delve.rules.game import new_game
from companion.games.delve.rules.moves import play
from companion.games.delve.rules.view import view_of
from tests.games.delve.matches import HOME, press, saved, url
from tests.games.delve.table import after, table

pytestmark = pytest.mark.django_db


def tip(response):
    lesson = response.context["lesson"]
    assert not lesson or lesson.text in response.text
    return lesson and lesson.name


def test_only_an_owners_first_game_against_the_computer_teaches(client):
    saved(table(), owner="hero:7")
    for mode in ("laptop", "hard", "easy"):
        client.post(HOME, {"mode": mode})
    taught = [match.mode for match in Match.objects.all() if match.lessons]
    assert taught == ["hard"]


def test_each_tip_comes_when_it_applies_and_only_once(client):
    match = saved(
        table("Pebble Rat Pebble", "Torch Torch Torch Sword Boots"), lessons=lessons.NAMES
    )
    assert tip(client.get(url(match))) == tip(client.get(url(match))) == "moving"
    assert press(client, match, "walk:5", "Torch").status_code == 422
    for pressed, expected in [
        (("rent:Key", "Torch"), "moving"),
        (("walk:1", "Torch"), "items"),
        (("walk:2", "Torch"), "surprise"),
        (("claim:0", "Sword"), "going-on"),
        (("walk:3", "Boots"), "ending"),
        (("end",), "watching"),
    ]:
        assert tip(press(client, match, *pressed)) == expected
    assert tip(press(client, match, "computer-turn")) == "tools"


def test_a_locked_item_is_never_said_to_cost_energy():
    view = view_of(after(table("Sabre"), "walk 1 Torch"), 0)
    assert lessons.current(view, ["items", "locks"]).name == "locks"
    assert lessons.current(view, ["items"]) is None


def test_tips_can_be_stopped_and_asked_for(client):
    match = saved(table(), lessons=lessons.NAMES)
    assert tip(press(client, match, "stop-teaching")) is None
    assert tip(press(client, match, "teach")) == "moving"
    assert press(client, saved(table(), "laptop"), "teach").status_code == 422


def test_every_tip_comes_up_in_real_games():
    never = set(lessons.NAMES)
    for seed in range(3):
        game, unlearned = new_game(cards_of("harbour"), seed), lessons.NAMES
        while not game.ending:
            move = next_move(game, LEVELS["easy"], Random(0))
            unlearned = lessons.left_after(view_of(game, 0), unlearned, move)
            play(game, game.seat, move)
        never &= set(unlearned)
    assert not never
