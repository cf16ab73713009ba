"""The adventure in the box."""

from companion.adventures import buttons, documents, example, sections, writing
from companion.exchange import example as example_campaign
from companion.models import Picture
from tests.adventures.support import newest
from tests.support import Game


def with_the_adventure():
    game = Game(example_campaign.create().pk)
    example.add_to(game.pk)
    return game


def test_it_has_no_problem(db):
    game = with_the_adventure()
    assert writing.warnings(game.table, newest(game)) == []
    assert Picture.objects.count() >= 2
    assert "nothing to undo" in game.refusal("undo")


def test_every_button_can_be_pressed_in_order(db):
    game = with_the_adventure()
    pk, document = newest(game).pk, documents.read(newest(game).text)
    scenes = [(scene.line, buttons.play_scene, scene.anchor) for scene in document.scenes]
    presses = [(each.line, buttons.press, each.key) for each in document.buttons.values()]
    for _, act, what in sorted(scenes + presses, key=lambda each: each[0]):
        game.perform(lambda table: act(table, pk, what))  # noqa: B023 - called at once
        while game.table.steps:
            game("ok")
    standing = sections.standing(game.table)
    assert standing.played == standing.scenes == 6
    assert game.state["characters"]["Pip"]["items"] == {"Dab of Paste": 1, "Lucky Penny": 1}
    assert (game.state["clocks"], game.state["challenge"], game.table.others) == ({}, None, [])
    assert game.faults() == []


def test_the_queen_has_two_phases(db):
    game = with_the_adventure()
    game("scene The Queen's Tableau", "add Patience Queen", "fight")
    game("hurt Patience 9s 9d 9c 9h")
    assert [(who.name, who.status) for who in game.table.others] == [("House of Cards", "active")]
