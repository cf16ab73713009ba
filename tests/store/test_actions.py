import pytest
from django.db import IntegrityError, transaction

from companion import limits
from companion.engine.campaign import sheets
from companion.engine.journal.kinds import Kind
from companion.errors import Refused
from companion.models import Character, PowerCard, Scar, ScarEvent, SuitHP, UndoEntry
from companion.store import actions, versions
from tests.support import FIGHT, Game


def test_undo_is_named_for_the_action_and_not_for_the_session_it_opened(game):
    game("hurt Quill 1.5d")
    assert game("undo") == ["Undone: Quill takes 1½ ♦."]
    assert game.table.session is None
    assert game("redo") == ["Redone: Quill takes 1½ ♦."]


def test_redo_deals_the_same_cards(game):
    game("add Sentry", "fight")
    dealt = game.state
    game("undo", "redo")
    assert game.state == dealt


def test_a_new_action_forgets_what_could_be_redone(game):
    game("award", "undo", "hurt Tack 1s")
    assert game.refusal("redo") == "There is nothing to redo."


def test_each_campaign_has_its_own_undo(game):
    other = Game.with_party("Other")
    game("hurt Tack 1s")
    other("hurt Tack 2s")
    game("undo")
    assert (game.hp("Tack")["S"], other.hp("Tack")["S"]) == ([5, 5], [3, 5])


def test_undo_takes_a_mistaken_scar_out_of_the_history(game):
    game(*FIGHT, "hurt Quill 3s 5d 3c 3h", "next", "ok")
    assert [event.kind for event in ScarEvent.objects.order_by("pk")] == ["fell", "deepened"]
    game("undo", "undo", "undo")
    assert not ScarEvent.objects.exists()
    assert not Scar.objects.exists()


def test_deleting_a_hero_is_undone_whole(game):
    game("scar Tack ks major", *FIGHT, "afflict Quill slowed by Tack")
    before, tack = game.export(), game.who("Tack").pk
    game.perform(lambda t: sheets.delete_hero(t, next(h for h in t.heroes if h.pk == tack)))
    assert game.state["turn"] == "Quill"
    game("undo")
    assert game.export() == before


def test_every_change_raises_the_version_undo_included(game):
    seen = [versions.current(game.pk)]
    for line in ("award", "undo", "redo"):
        game(line)
        seen.append(versions.current(game.pk))
    assert seen == sorted(set(seen))


def test_a_repeated_request_acts_once_even_after_it_is_undone(game):
    for line in ("hurt Tack 1s", "hurt Tack 1s"):
        actions.run(game.pk, line, request_id="a")
    assert game.hp("Tack")["S"] == [4, 5]
    game("undo")
    actions.run(game.pk, "hurt Tack 1s", request_id="a")
    assert game.hp("Tack")["S"] == [5, 5]


def test_undo_stops_at_an_upgrade(game):
    game("award")
    UndoEntry.objects.update(schema="older")
    assert "upgraded" in game.refusal("undo")


def test_old_undo_data_is_let_go(game, monkeypatch):
    monkeypatch.setattr(limits, "UNDO", 10)
    game(*["hurt Tack 1s", "heal Tack 1s"] * 40)
    assert 10 <= UndoEntry.objects.count() <= 60
    assert len(game.journal) > 80


def test_a_failure_halfway_leaves_neither_change_nor_journal_line(game):
    before = game.export()

    def halfway(table):
        table.heroes[0].jokers = 0
        table.say(Kind.NOTE, "Half done.")
        raise Refused("No.")

    with pytest.raises(Refused):
        game.perform(halfway)
    assert game.export() == before


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (SuitHP, {"current": -1}),
        (SuitHP, {"current": 99}),
        (SuitHP, {"maximum": 99}),
        (SuitHP, {"suit": 0}),
        (Character, {"status": "defeated"}),
        (Character, {"name": "Twin"}),
        (Character, {"jokers": -1}),
        (PowerCard, {"card": "2S"}),
        (PowerCard, {"card": "1X"}),
        (Scar, {"depth": 5}),
    ],
)
def test_the_database_holds_what_must_always_hold(game, model, values):
    game("award 2s 3s", "scar Tack ks major")
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**values)
