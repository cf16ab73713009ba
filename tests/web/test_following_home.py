import re

import pytest

from companion.store import backups, campaigns

CHANGES = [
    ("/", lambda game: campaigns.create("Another"), "Another"),
    ("/", lambda game: campaigns.archive(game.table.campaign, True), "Archived"),
    ("/backups/", lambda game: backups.make("manual"), "Asked for"),
]


@pytest.mark.parametrize(("url", "change", "shown"), CHANGES)
def test_home_and_backups_are_sent_again_only_after_a_change(client, game, url, change, shown):
    page = client.get(url).text
    seen = {"version": re.search(r'data-version="(\d+)"', page)[1]}
    assert shown not in page
    assert client.get(url, seen).status_code == 204
    change(game)
    assert shown in client.get(url, seen).text


@pytest.mark.parametrize("url", ["/", "/backups/"])
def test_their_polls_leave_another_tabs_notice_alone(client, game, url):
    client.post("/backups/")
    client.get(url, {"version": "old"})
    assert "The backup is made" in client.get("/backups/").text
