import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from companion.web.routes.lazy import LazyView
from companion.web.views.bundles import BUNDLES
from tests.browser.fixtures import serious_faults
from tests.routes import patterns

pytestmark = pytest.mark.django_db


def test_pages_carry_a_strict_policy(client):
    policy = client.get("/games/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_every_route_names_a_view_that_exists():
    lazy = [view for _, view in patterns() if isinstance(view, LazyView)]
    assert lazy
    assert all(callable(view.load()) for view in lazy)


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_has_its_files_in_order_and_is_not_sent_twice(client, name):
    reply = client.get(f"/bundles/{name}")
    files = [Path(finders.find(path)).read_bytes() for path in BUNDLES[name]]
    parts = [part for file in files for part in re.split(rb'"/static/[^"]+\.svg"', file)]
    places = list(map(reply.content.index, parts))
    assert b'.svg")' not in reply.content
    assert places == sorted(places)
    assert "no-store" not in reply["Cache-Control"]
    again = client.get(f"/bundles/{name}", headers={"If-None-Match": reply["ETag"]})
    assert again.status_code == 304


def test_a_missing_page_is_explained(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "There is nothing here" in response.text


def test_the_games_page_is_accessible(live_server, page):
    page.goto(live_server.url + "/games/")
    assert serious_faults(page) == []
