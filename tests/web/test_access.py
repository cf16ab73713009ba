import re

import pytest
from django.test import Client

from companion.engine.campaign import sheets
from companion.store import backups
from companion.web import keys
from tests.routes import furnish, urls
from tests.support import Game

PUBLIC = {"/", "/bundles/<str:name>"}
DISPLAY = "/c/<id:campaign_id>/display/"
SHOWN = {"/c/<id:campaign_id>/shown/", "/c/<id:campaign_id>/pictures/<slug:key>.webp"}
PHONE = {"/c/<id:campaign_id>/phone/<id:hero_id>/", "/c/<id:campaign_id>/phone/<id:hero_id>/do/"}
PHONE |= {
    f"/c/<id:campaign_id>/phone/<id:hero_id>/{page}"
    for page in ("sheet/", "level/", "story/", "story.html", "successor/")
}


def admitted(browser, routes):
    """The routes that let this browser in, by either method."""
    return {
        route
        for route, url in routes.items()
        for response in (browser.get(url), browser.put(url))
        if "This page needs a link" not in getattr(response, "content", b"").decode(errors="ignore")
    }


def test_every_route_as_every_kind_of_visitor(game, visit):
    furnish(game)
    backups.make("manual")
    routes = urls(game, games=True)
    games = {route for route in routes if route.startswith("/games/")}
    games -= {"/games/scoundrel/deleted-heroes/"}  # GM only
    before = game.export()

    # A Delve seat is guarded by its own invitation, which its own tests cover.
    anyone = admitted(Client(), routes)
    assert {route for route in anyone if not route.startswith("/games/delve/")} == PUBLIC
    assert "/games/delve/" not in anyone
    assert admitted(visit(game), routes) == {DISPLAY, *SHOWN} | anyone
    assert admitted(visit(game, "Tack"), routes) == {*PUBLIC, DISPLAY, *SHOWN} | PHONE | games
    assert admitted(visit(game, "Quill"), routes) == {*PUBLIC, DISPLAY, *SHOWN} | games
    assert admitted(visit(Game.with_party("Other"), "Tack"), routes) == PUBLIC | games
    assert admitted(visit(), routes) == set(routes)

    for browser in (Client(), visit(game), visit(game, "Quill")):
        for route in set(routes) - games - {*PUBLIC, DISPLAY, *SHOWN}:
            assert browser.post(routes[route], {"line": "next"}).status_code == 403
    assert game.export() == before


def test_a_stranger_sees_only_how_to_ask_wherever_they_come_from(game, lan):
    page = Client(REMOTE_ADDR="127.0.0.1").get("/").text
    assert "Ask your GM for your link" in page
    assert "Trial" not in page


def test_without_lan_there_is_no_login_and_the_page_says_how_to_turn_it_on(game, client):
    page = client.get(game.url("players/")).text
    assert "companion --lan" in page
    assert "key=" not in page


def test_each_hero_has_a_link_and_a_qr_code_that_lead_to_their_phone(game, visit):
    page = visit().get(game.url("players/")).text
    links = re.findall(r'value="http://127.0.0.1:8052(/\?key=[^"]+)"', page)
    assert len(set(links)) == page.count('class="qr"') == 4
    landed = Client().get(links[1], follow=True)
    assert landed.redirect_chain == [("/", 302), (game.url(f"phone/{game.who('Quill').pk}/"), 302)]
    assert landed["Referrer-Policy"] == "same-origin"


def test_a_revoked_link_stops_at_once_and_undo_does_not_bring_it_back(game, visit):
    tack = game.who("Tack").pk
    old, other, phone = visit(game, "Tack"), visit(game, "Quill"), game.url(f"phone/{tack}/")
    game("award")
    visit().post(game.url(f"players/{tack}/revoke/"))
    game("undo")
    assert old.get(phone).status_code == 403
    assert visit(game, "Tack").get(phone).status_code == 200
    assert other.get(game.url("display/")).status_code == 200


@pytest.mark.parametrize(
    "forge", [lambda k: k[:-1], lambda k: k + "0", lambda k: "", lambda k: "é"]
)
def test_a_wrong_key_lets_nobody_in(game, lan, forge):
    for key in (keys.gm_key(), keys.seat(game.pk, game.who("Tack").pk).key):
        assert "no longer good" in Client().get("/", {"key": forge(key)}, follow=True).text


def test_one_heros_key_cannot_be_turned_into_anothers(game):
    tack, quill = game.who("Tack").pk, game.who("Quill").pk
    assert keys.seat_of(keys.seat(game.pk, tack).key.replace(f"-{tack}-", f"-{quill}-")) is None


def test_keys_are_in_no_export_page_or_log(game, visit, settings):
    gm, player = visit(), visit(game, "Tack")
    secrets = [keys.gm_key(), keys.seat(game.pk, game.who("Tack").pk).key]
    gm.get("/", {"key": secrets[0]}, headers={"Host": "wrong.example"})  # which is logged
    seen = game.export() + (settings.DATA_DIR / "companion.log").read_text()
    seen += gm.get(game.url()).text + player.get("/", follow=True).text
    assert not [key for key in secrets if key in seen]


def test_a_retired_heros_link_is_listed_and_can_be_revoked(game, visit):
    tack, gm = game.who("Tack").pk, visit()
    player = visit(game, "Tack")
    game("retire Tack")
    revoke = game.url(f"players/{tack}/revoke/")
    assert revoke in gm.get(game.url("players/")).text
    gm.post(revoke)
    assert player.get(game.url("display/")).status_code == 403


def test_two_heroes_share_a_browser_and_are_revoked_apart(game, visit):
    tack, quill, bastion = (game.who(name).pk for name in ("Tack", "Quill", "Bastion"))
    browser = visit(game, "Tack")
    landed = browser.get("/", {"key": keys.seat(game.pk, quill).key}, follow=True)
    assert landed.redirect_chain[-1][0] == game.url(f"phone/{quill}/")
    assert f'href="{game.url(f"phone/{tack}/")}">Tack' in landed.text

    def statuses():
        return [browser.get(game.url(f"phone/{pk}/")).status_code for pk in (tack, quill, bastion)]

    assert statuses() == [200, 200, 403]
    visit().post(game.url(f"players/{quill}/revoke/"))
    assert statuses() == [200, 403, 403]


def test_a_link_that_an_undo_ends_comes_back_with_the_redo(game, visit):
    game.perform(lambda table: sheets.create_hero(table, {"name": "Wren"}, (2, 2, 2, 2)))
    browser, phone = visit(game, "Wren"), game.url(f"phone/{game.who('Wren').pk}/")
    game("undo")
    assert "data-retry" in browser.get(phone).text
    game("redo")
    assert browser.get(phone).status_code == 200
