import re

import pytest

from tests.routes import furnish

PAGES = [
    *("party/", "party/{hero}/", "party/{hero}/scars/", "prep/"),
    *("scars/", "scars/marking/", "scars/memorial/"),
    *("sessions/", "sessions/1/", "sessions/journal/"),
    *("rules/", "rules/house/", "rules/sheet/", "rules/odds/", "players/", "settings/"),
]


def version_of(response):
    return re.search(r'data-version="(\d+)"', response.text)[1]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_sent_again_only_after_a_change(client, game, path, django_assert_num_queries):
    url = furnish(game).url(path.format(hero=game.who("Tack").pk))
    seen = version_of(client.get(url))
    with django_assert_num_queries(1):
        assert client.get(url, {"version": seen}).status_code == 204
    game("hurt Tack 1s")
    assert int(version_of(client.get(url, {"version": seen}))) == int(seen) + 1


def test_the_version_is_not_taken_for_a_filter(client, game):
    assert "Nothing matches" not in client.get(game.url("scars/"), {"version": "old"}).text


def test_a_poll_leaves_another_tabs_notice_alone(client, game):
    client.post(game.url("do/"), {"line": "level Tack", "back": game.url("party/")})
    client.get(game.url("prep/"), {"version": "old"})
    assert "Tack reaches level 2" in client.get(game.url("party/")).text


def test_a_page_that_shows_a_forms_errors_does_not_follow(client, game):
    reply = client.post(game.url(f"party/{game.who('Tack').pk}/scars/"), {"card": "1x"})
    assert reply.status_code == 422
    assert "data-follow" not in reply.text
