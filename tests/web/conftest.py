import pytest
from django.test import Client

from companion.web import keys
from tests.web.phones import Phone


@pytest.fixture
def do(client, game):
    """Sends a command as the GM screen does."""

    def send(line, **more):
        return client.post(game.url("do/"), {"line": line, **more}, headers={"HX-Request": "true"})

    return send


@pytest.fixture
def lan(settings):
    settings.LAN, settings.LAN_ORIGIN = True, "http://127.0.0.1:8052"


@pytest.fixture
def visit(lan):
    """A browser that has opened the GM's link, a hero's, or with no hero the display's."""

    def open_link(game=None, hero=None):
        place = game.who(hero).pk if hero else keys.DISPLAY
        browser = Client()
        browser.get("/", {"key": keys.seat(game.pk, place).key if game else keys.gm_key()})
        return browser

    return open_link


@pytest.fixture
def phone(game, visit):
    """A hero's phone, by the hero's name."""
    return lambda hero: Phone(game, visit(game, hero), hero)
