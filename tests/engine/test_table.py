"""The table apart from the database."""

from datetime import UTC, datetime

from django.db import models

from companion import commands
from companion.engine import flow
from companion.exchange import snapshot
from companion.models import Condition, JournalEntry, ScarEvent
from tests.support import FIGHT, GameInMemory


def play(table, *lines):
    for line in lines:
        flow.perform(table, commands.read(line).action)
    return snapshot.of(table)


def test_a_copy_shares_nothing_and_deals_the_same_cards(game, no_queries):
    game(*FIGHT, "set Tack brute 5")
    table = GameInMemory(game).table
    with no_queries():
        twin, before = table.copy(), snapshot.of(table)
        twin.heroes[0].bonuses["brute"] = 0
        after = play(twin, "attack Tack Sentry", "ok", "add Scrap")
        assert (snapshot.of(table), table.heroes[0].modifier("brute")) == (before, 5)
        assert play(table, "attack Tack Sentry", "ok", "add Scrap") == after != before


def test_every_time_comes_from_the_clock_that_was_handed_in(game):
    table, then = GameInMemory(game).table, datetime(1999, 1, 2, tzinfo=UTC)
    table.clock, old = lambda: then, table.all(JournalEntry)
    play(table, "scar Tack ks minor", "note Rain.", "session end")
    new = [row for row in (*table.all(JournalEntry), *table.all(ScarEvent)) if row not in old]
    assert {row.at for row in new} | {table.last_session.started, table.last_session.ended} == {
        then
    }


def test_a_json_value_changed_in_place_is_saved_and_undone(game):
    game.perform(lambda table: table.heroes[0].bonuses.update(brute=2))
    assert game.who("Tack").bonuses == {"brute": 2}
    game("undo")
    assert game.who("Tack").bonuses == {}


def test_copies_of_an_enemy_do_not_share_their_bonuses(game):
    table = GameInMemory(game).table
    play(table, "add Sentry x2")
    table.others[0].bonuses["brute"] = 2
    assert table.others[1].bonuses == {}


def test_a_protected_row_is_not_dropped(game, monkeypatch):
    game("add Sentry", "afflict Tack slowed by Sentry")
    source = Condition._meta.get_field("source").remote_field
    monkeypatch.setattr(source, "on_delete", models.PROTECT)
    assert game.refusal("remove Sentry") == "Sentry is still in use, and cannot be deleted."


def test_a_row_that_was_dropped_is_not_fetched_again(game):
    game("scar Tack ks minor")
    table = game.table
    table.drop(*table.fetch(ScarEvent))
    assert table.fetch(ScarEvent) == []


def test_a_table_with_the_systems_own_randomness_can_be_copied(game):
    table = game.table
    table.copy().heroes[0].name = "Nail"
    assert table.heroes[0].name == "Tack"
