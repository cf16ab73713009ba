"""A retired hero's link opens their own sheet and history, to read."""

import pytest

from companion.models import ScarEvent
from companion.web import keys
from tests.support import FIGHT
from tests.web.phones import words


@pytest.fixture
def quill(game, phone):
    """Brought down by a hidden enemy's power, stabilized with a scar, and retired."""
    game(*FIGHT, "add Xyzzy 9 9 9 9 hidden", "power Xyzzy Plugh free, foe: attack")
    game("use Xyzzy plugh on Quill", "ok pass", "ok 9s 9d 9c 9h", "next", "ok", "ok 3s")
    game("next", "ok 6h", "ok 5h", "skip", "fight end", "scene Road", "give Quill Rope")
    player = phone("Quill")
    player.do("story 7d I held the door.")
    game("check Quill knowledge vs 2c", "ok 7d 3c 4c", "ok", "retire Quill")
    return player


def test_their_page_has_their_sheet_and_history_and_no_secret(quill):
    page = words(quill.live())
    for told in ("Quill has retired", "Level 1 Caster", "Rope", "I held the door."):
        assert told in page
    for told in ("Quill begins to Unfold", "is stabilized in hearts", "It has triggered once"):
        assert told in page
    assert "Xyzzy’s Plugh" in ScarEvent.objects.get(kind="fell").text
    seen = quill.everything() + quill.browser.get(quill.url + "sheet/").text
    assert ("Xyzzy" in seen, "Plugh" in seen) == (False, False)


def test_it_does_not_follow_the_game(game, quill):
    before = quill.live()
    game("scene The Vault", "award 9h", "clock Flood 4", "add Sentry", "fight", "hurt Tack 1s")
    assert quill.live() == before
    for page in ("display/", "shown/"):
        assert quill.browser.get(game.url(page)).status_code == 403
    assert quill.browser.get("/games/").status_code == 200


def test_it_writes_nothing(game, quill):
    game("afflict Tack slowed")
    before = game.export()
    for line in ("story 7d Mine.", "offer", "propose Tack slowed jokers", "cancel"):
        assert quill.do(line).text == "Quill has retired, so this sheet can only be read."
    for part in ("words", "numbers", "withdraw"):
        form = {"part": part, "gear": "A crown", "level": 9}
        page = quill.browser.post(quill.url + "sheet/", form, follow=True).text
        assert ("Quill has retired" in page, 'name="part"' in page) == (True, False)
    assert game.export() == before
    assert "data-send" not in quill.live()


def test_a_hero_who_comes_back_has_the_table_again(game, quill):
    game("present Quill")
    assert "At the table" in quill.live()
    assert quill.browser.get(quill.display).status_code == 200


def test_another_link_in_the_same_browser_still_opens_the_display(game, visit):
    browser = visit(game, "Tack")
    browser.get("/", {"key": keys.seat(game.pk, game.who("Quill").pk).key})
    game("retire Quill")
    assert browser.get(game.url("display/")).status_code == 200
