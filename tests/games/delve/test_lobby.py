"""Starting games, and whose they are."""

import pytest

from companion.errors import Refused
from companion.games.delve.models import Match
from companion.web.access import STRANGER, Role, Visitor
from tests.games.delve.matches import HOME, fresh, press, saved, url
from tests.games.delve.table import table

pytestmark = pytest.mark.django_db


@pytest.fixture
def become(monkeypatch):
    return lambda who: monkeypatch.setattr("companion.web.access.identify", lambda request: who)


def test_a_form_sent_twice_starts_one_game(client):
    form = {"mode": "hard", "ticket": client.get(HOME).context["form"]["ticket"].value()}
    first, second = (client.post(HOME, form).url for _ in range(2))
    match = Match.objects.get()
    assert first == second == url(match)
    assert match.names == ["You", "Computer"]
    assert url(match) in client.get(HOME).text


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"mode": "chess"}, "Select a valid choice"),
        ({"mode": "easy", "dungeon": "moon"}, "Select a valid choice"),
        ({"mode": "devices"}, "start it again with: companion --lan"),
        ({"mode": "laptop", "friend": "ADA"}, "different names"),
        ({"mode": "laptop", "friend": "x" * 25}, "at most 24"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(client, form, reason):
    response = client.post(HOME, form | {"name": "Ada"})
    assert response.status_code == 422
    assert reason in response.text
    assert 'value="Ada"' in response.text
    assert not Match.objects.exists()


def test_names_stay_text(client):
    page = client.post(HOME, {"mode": "laptop", "name": "<i>Ada"}, follow=True).text
    for shown in (page, client.get(HOME).text):
        assert "&lt;i&gt;Ada" in shown
        assert "<i>Ada" not in shown


def test_a_bad_card_file_is_explained_and_saved_games_go_on(client, monkeypatch):
    def broken(dungeon):
        raise Refused("Card “Newt”, field “kind”")

    for module in ("actions", "views.lobby"):
        monkeypatch.setattr(f"companion.games.delve.{module}.cards_of", broken)
    assert "Card “Newt”" in client.post(HOME, {"mode": "easy"}).text
    assert "Card “Newt”" in client.get(HOME + "cards/").text
    assert press(client, saved(table()), "walk:1", "Torch").status_code == 200


def test_deleting(client):
    match = saved(table())
    assert client.get(f"{HOME}{match.pk}/delete/").status_code == 405
    for _ in range(2):
        assert client.post(f"{HOME}{match.pk}/delete/").url == HOME
    assert not Match.objects.exists()


def test_older_games_are_a_page_away(client):
    oldest, *_ = (saved(table()) for _ in range(11))
    assert url(oldest) not in client.get(HOME + "?page=x").text
    assert url(oldest) in client.get(HOME + "?page=2").text


def test_one_owner_never_sees_or_moves_anothers_game(client, become):
    theirs = saved(table())
    become(Visitor(Role.PLAYER, "Quill", 1, 7))
    assert client.post(HOME, {"mode": "easy"}, follow=True).status_code == 200
    assert Match.objects.exclude(pk=theirs.pk).get().owner == "hero:7"
    assert url(theirs) not in client.get(HOME).text
    for side in ("host", "guest", "other"):
        assert client.get(url(theirs, side=side)).status_code == 404
        assert client.get(url(theirs, "follow/", side)).status_code == 404
        assert client.post(url(theirs, "rematch/", side)).status_code == 404
        assert press(client, theirs, "concede", side=side).status_code == 404
    client.post(f"{HOME}{theirs.pk}/delete/")
    assert fresh(theirs).version == 1


def test_a_stranger_has_no_lobby(client, become):
    become(STRANGER)
    assert client.get(HOME).status_code == 403


def test_an_absurd_game_number_is_not_found(client):
    for tail in ("host/", "join/"):
        assert client.get(f"{HOME}{'9' * 30}/{tail}").status_code == 404


def test_the_gm_keeps_a_deleted_heros_games_until_the_hero_is_back(client, game):
    tack = game.who("Tack").pk
    match = saved(table(), owner=f"hero:{tack}")

    def gm_has_it():
        return url(match) in client.get(HOME).text, client.get(url(match)).status_code

    assert gm_has_it() == (False, 404)
    client.post(f"{HOME}{match.pk}/delete/")
    client.post(game.url(f"party/{tack}/delete/"))
    assert gm_has_it() == (True, 200)
    assert "Left by a deleted hero" in client.get(HOME).text
    assert press(client, match, "walk:1", "Torch").status_code == 200
    game("undo")
    assert gm_has_it() == (False, 404)
    assert fresh(match).owner == f"hero:{tack}"
    game("redo")
    client.post(f"{HOME}{match.pk}/delete/")
    assert not Match.objects.exists()
