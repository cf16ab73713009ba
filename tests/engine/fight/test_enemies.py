from companion.engine.campaign import prep
from companion.models import BestiaryEntry


def enemies(game):
    return [each.name for each in game.table.others]


def test_copies_sort_by_number_and_keep_their_names(game):
    game("add Sentry x10", "remove Sentry 3", "add Sentry")
    assert enemies(game) == [f"Sentry {n}" for n in (1, 2, 4, 5, 6, 7, 8, 9, 10, 11)]


def test_a_second_copy_does_not_rename_the_first(game):
    game("add Sentry", "add sentry")
    assert enemies(game) == ["Sentry", "Sentry 2"]


def test_an_enemy_does_not_take_a_heros_name(game):
    game("add tack 1 1 1 1")
    assert enemies(game) == ["tack 2"]


def test_editing_or_deleting_in_the_bestiary_changes_nobody_on_the_table(game):
    game("add Sentry")
    before = game.state
    sentry = BestiaryEntry.objects.get(name="Sentry")
    game.perform(lambda table: prep.save_entry(table, sentry, {"name": "Big", "spades": 40}))
    game.perform(lambda table: prep.delete(table, BestiaryEntry.objects.get(name="Big")))
    assert game.state == before


def test_the_table_has_a_limit(game):
    game("add Scrap x100")
    assert game.refusal("add Sentry") == "There is room for 100 enemies and allies at most."


def test_more_enemies_than_the_table_deck_has_cards_can_still_fight(game):
    game("add Scrap x60", "fight")
    assert "Every card of the Table Deck is in play" in game.refusal("ok")
    game(*["skip"] * 8)
    assert game.state["turn"]
    assert game.faults() == []


def test_a_name_that_ends_in_a_large_number_is_never_doubled(game):
    game('add "Unit 99999" 1 1 1 1', "add Unit 1 1 1 1", "add Unit 1 1 1 1")
    assert enemies(game) == ["Unit 99999", "Unit 100000", "Unit 100001"]
