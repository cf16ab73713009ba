import pytest

from tests.browser.fixtures import serious_faults

pytestmark = pytest.mark.django_db


def test_pages_carry_a_strict_policy(client):
    policy = client.get("/games/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_missing_page_is_explained(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "There is nothing here" in response.text


def test_the_games_page_is_accessible(live_server, page):
    page.goto(live_server.url + "/games/")
    assert serious_faults(page) == []
