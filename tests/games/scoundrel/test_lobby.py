import pytest
from django.utils import timezone

from companion.games.scoundrel import deals, forms
from companion.games.scoundrel.models import SavedGame
from companion.games.scoundrel.records import records
from companion.web import access
from tests.games.scoundrel.conftest import HOME
from tests.games.scoundrel.notation import HOPELESS_NUMBER, LOSS, UNWINNABLE, WINNABLE

pytestmark = pytest.mark.django_db


def test_a_shared_link_offers_the_deal_and_starts_nothing(client):
    page = client.get(f"{HOME}deal/77/?variant=original")
    assert 'name="number" value="77"' in page.text
    assert page.context["form"]["variant"].value() == "original"
    assert not SavedGame.objects.exists()
    assert client.get(f"{HOME}deal/0/").status_code == 404


def test_a_numbered_deal_in_a_chosen_variant(start, client):
    saved = start(number="77", variant="strongest")
    assert saved.position().left == deals.numbered(77)
    assert saved.position().variant == "strongest"
    assert client.get(HOME).context["form"]["variant"].value() == "strongest"


def test_the_deal_of_the_day_is_resumed_until_it_is_finished(start, act):
    first = start(daily="on")
    assert first.number == int(timezone.localdate().strftime("%Y%m%d"))
    assert start(daily="on") == first
    act(first, "give-up")
    assert start(daily="on") != first


def test_winnable_only_changes_what_a_shuffle_may_give(start, shuffle_gives):
    shuffle_gives(HOPELESS_NUMBER, HOPELESS_NUMBER, 1)
    assert start(variant="standard").number == HOPELESS_NUMBER
    assert start(winnable_only="on").number == 1


def test_a_form_sent_twice_starts_one_game(start):
    assert start(nonce="a") == start(nonce="a") != start(nonce="b")
    assert start(nonce="a", number="5").number == 5


def test_a_new_game_works_after_a_resumed_one(start, act, client):
    old = start()
    act(old, "9D")
    assert old.get_absolute_url() in client.get(HOME).text
    assert client.get(old.get_absolute_url()).context["table"].weapon.code == "9D"
    new = start(number="1")
    assert act(new, "flee").status_code == 200
    assert (new.moves, SavedGame.objects.get(pk=old.pk).moves) == ("flee", "9D")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"number": "0"}, "whole number from 1 to"),
        ({"number": "9" * 30}, "whole number from 1 to"),
        ({"number": "seven"}, "whole number from 1 to"),
        ({"cards": WINNABLE[3:]}, "Missing: 9♦."),
        ({"cards": "<b>hello"}, "“&lt;b&gt;hello” is not a card"),
        ({"cards": WINNABLE, "number": "3"}, "not both"),
        ({"cards": UNWINNABLE, "winnable_only": "on"}, "cannot be won"),
        ({"variant": "easy"}, "Select a valid choice"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(client, fields, message):
    response = client.post(f"{HOME}new/", {"variant": "standard"} | fields)
    assert response.status_code == 422
    assert message in response.text
    assert fields.get("cards", "").replace("<b>", "&lt;b&gt;") in response.text
    assert not SavedGame.objects.exists()


def test_winnable_only_does_not_vouch_for_a_deal_it_cannot_solve(client, monkeypatch):
    monkeypatch.setattr(forms, "REQUEST_BUDGET", 1)
    fields = {"variant": "standard", "number": "1", "winnable_only": "on"}
    assert "know whether that deal" in client.post(f"{HOME}new/", fields).text


def add(result, score, assisted=False, variant="standard"):
    fields = {"result": result, "score": score, "assisted": assisted, "variant": variant}
    SavedGame.objects.create(owner="gm", ticket=SavedGame.objects.count(), cards=WINNABLE, **fields)


def test_scores_and_streaks_are_kept_by_variant():
    for score in (5, 9, 7):
        add("won", score)
    add("won", 30, assisted=True)
    add("won", 2)
    add("lost", -40, variant="original")
    add("unfinished", None)
    standard, original, strongest = records("gm")
    assert (standard.played, standard.won, standard.unassisted, standard.best) == (5, 5, 4, 9)
    assert (standard.streak, standard.best_streak) == (1, 3)
    assert (original.played, original.won, original.best, strongest.best) == (1, 0, -40, None)


@pytest.mark.parametrize(("page", "shown"), [("1", 25), ("2", 2), ("99", 2), ("x", 25)])
def test_history_comes_in_pages(client, page, shown):
    for score in range(27):
        add("won", score)
    assert client.get(f"{HOME}history/", {"page": page}).text.count("Typed deal") == shown


def test_each_player_has_their_own_games(client, start, act, monkeypatch):
    def become(hero):
        player = access.Visitor(access.Role.PLAYER, "Quill", 1, hero)
        monkeypatch.setattr(access, "identify", lambda request: player)

    become(1)
    theirs = start()
    act(theirs, LOSS)
    url = theirs.get_absolute_url()
    for path in ("", "review/", "review/summary/", "moves/", "moves/summary/"):
        assert client.get(url + path).status_code == 200
    assert client.get(f"{HOME}how-to-play/").status_code == 200
    assert url in client.get(HOME).text

    become(2)
    assert url not in client.get(HOME).text + client.get(f"{HOME}history/").text
    assert client.get(f"{HOME}deleted-heroes/").status_code == 403
    for path in ("", "review/", "review/summary/", "moves/", "moves/summary/"):
        assert client.get(url + path).status_code == 404
    for path in ("act/", "replay/", "review/play-on/", "moves/retry/"):
        assert client.post(url + path, {"do": "undo", "version": theirs.version}).status_code == 404

    monkeypatch.setattr(access, "identify", lambda request: access.STRANGER)
    assert client.get(HOME).status_code == 403


def test_the_gm_keeps_a_deleted_heros_games_until_the_hero_is_back(client, start, act, game):
    tack, saved = game.who("Tack").pk, start()
    SavedGame.objects.update(owner=f"hero:{tack}")
    url = saved.get_absolute_url()

    def gm_has_it():
        linked = "1 game left by deleted heroes" in client.get(HOME).text
        return linked, url in client.get(f"{HOME}deleted-heroes/").text, client.get(url).status_code

    assert gm_has_it() == (False, False, 404)
    client.post(game.url(f"party/{tack}/delete/"))
    assert gm_has_it() == (True, True, 200)
    act(saved, LOSS)
    assert client.get(f"{HOME}history/").context["records"][0].played == 0
    client.post(f"{url}replay/")
    game("undo")
    assert gm_has_it() == (False, False, 404)
    owned = dict(SavedGame.objects.values_list("owner", "result"))
    assert owned == {f"hero:{tack}": "lost", "gm": "unfinished"}
