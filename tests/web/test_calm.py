"""What the GM screen leaves out until it matters."""

import re

from tests.support import FIGHT


def live(client, game):
    return client.get(game.url("")).text.partition('id="live"')[2].partition('id="bar"')[0]


def test_an_empty_suit_counts_only_its_last_three_rounds(game, client):
    game(*FIGHT, "hurt Tack 9h")
    assert "wearing" not in live(client, game)
    game("set Tack hearts max 1.5")
    assert "3 rounds<span> left" in live(client, game)


def test_a_hidden_clock_waits_in_the_scenes_dialog_during_a_fight(game, client):
    def over_the_table():
        clocks = live(client, game).partition('id="clocks"')[2].partition('id="characters"')[0]
        return re.findall(r"<b>(\w+)</b>", clocks)

    game("clock Plot 2 hidden", "clock Fuse 6 rounds hidden", "clock Flood 4")
    assert over_the_table() == ["Plot", "Fuse", "Flood"]
    game(*FIGHT)
    assert over_the_table() == ["Fuse", "Flood"]
    assert re.findall(r"<b>(\w+)</b>", client.get(game.url("panel/scene/")).text) == ["Plot"]
    game("tick Plot 2")
    assert "Plot" in over_the_table()


def test_a_chance_is_a_percentage_alone(game, client):
    game(*FIGHT, "attack Tack Sentry")
    chance = re.search(r'class="chance">(.*?)</p>', live(client, game), re.S)[1]
    assert re.fullmatch(r"<b>\d+%</b>", chance.strip())


def test_the_journal_has_play_and_no_preparation(game, client):
    game("note The door is ajar", *(f"enemy Moth{n} 1 1 1 1" for n in range(25)))
    journal = live(client, game).partition('id="journal"')[2]
    assert "The door is ajar" in journal
    assert "Moth" not in journal


def test_a_fights_start_does_not_list_the_cards_that_stand_beside_the_names(game, client):
    game("rule pace quick", "add Sentry", "fight")
    happened = live(client, game).partition('id="result"')[2].partition("</section>")[0]
    assert "A fight begins" in happened
    assert "Target Card" not in happened


def test_a_reply_shows_a_link_as_its_words(do):
    assert re.search(
        r'data-news="[^"[]*owes the miller', do("note Tack owes [[Marl|the miller]]").text
    )


def test_the_partys_page_has_the_scar_history_once_there_is_one(game, client):
    assert "Scar history" not in client.get(game.url("party/")).text
    game("scar Tack ks major")
    for page in ("party/", "scars/"):
        text = client.get(game.url(page)).text
        assert "The party" in text
        assert "Scar history" in text


def offers(client, game):
    now = live(client, game).partition('id="now"')[2].partition("</section>")[0]
    return re.findall(r'data-do="([^"]+)"', now)


def test_now_offers_what_comes_after_a_fight_and_after_an_evening(game, client):
    game("add Sentry")
    assert offers(client, game) == ["fight", "rest"]
    game("fight", "ok", "fight end")
    assert offers(client, game) == ["fight", "rest", "remove enemies"]
    game("remove enemies")
    assert offers(client, game) == ["rest", "session end"]
    game("session end")
    assert offers(client, game) == ["session start", "rest"]


def test_someone_new_can_still_be_kept_after_a_question(game, client):
    game("deal person", "ask Is she armed?")
    assert 'data-do="keep"' in live(client, game)
    game("keep", "ask Is she honest?")
    assert 'data-do="keep"' not in live(client, game)


def test_a_card_is_not_said_to_join_a_pool_that_is_full(game):
    game(*["award"] * 10, "add Sentry", "fight Tack=ks")
    assert re.fullmatch(r"Tack Calls It: \S+, but the pool is full\.", game("ok")[0])


def test_no_two_elements_of_the_gm_screen_share_an_id(game, client):
    game(*FIGHT, "attack Tack Sentry")
    ids = re.findall(r' id="([^"]+)"', client.get(game.url("")).text)
    assert len(ids) == len(set(ids)) > 30
