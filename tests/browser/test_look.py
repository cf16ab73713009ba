"""Every page passes axe in both themes, and fits its screen."""

import pytest

from companion import limits
from companion.engine.campaign import sheets
from companion.store import backups
from tests.browser.fixtures import PHONE, serious_faults
from tests.browser.screen import Screen
from tests.routes import furnish, urls

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def pages(game, client):
    furnish(game)
    game("hurt Quill 9s 9d 9c 9h", "hurt Bastion 5s", "add Scrap hidden", "tell They go on.")
    game("check Tack grit vs 2c", "ok 9h")
    backups.make("manual")
    whole = (url for url in urls(game).values() if b"<!DOCTYPE" in client.get(url).getvalue())
    return [*(url for url in whole if not url.endswith(".html")), "/nowhere/"]  # it is a download


def test_every_page_even_with_the_longest_names(live_server, game, pages, page, new_page):
    hero, enemy, scene = (letter * limits.NAME for letter in "WMQ")
    game.perform(lambda table: sheets.edit(table, table.heroes[0], {"name": hero}, {}))
    game(f"absent {hero}", f"present {hero}", f"add {enemy} 1 1 1 1", f"rename {scene}")
    phone = new_page(PHONE)
    assert len(pages) > 30
    for url in pages:
        for screen in (page, phone):
            screen.goto(live_server.url + url)
            width = screen.evaluate("document.documentElement.scrollWidth")
            assert width <= screen.viewport_size["width"], url
        assert serious_faults(page) == [], url


def test_every_dialog_and_kind_of_step(live_server, game, page):
    furnish(game)
    page.goto(live_server.url + game.url())
    gm = Screen(page)
    for opener in (".name", ".gauge", "#add", ".scene", ".held button", "text=Other cards"):
        page.locator(f"#live >> {opener}").first.click()
        gm.settled()
        assert serious_faults(page) == [], opener
        gm.keys("Escape")
    gm.keys("?")
    assert serious_faults(page) == []
    gm.keys("Escape")
    for lines in (
        ("rule real-cards on", "attack Tack Sentry"),
        ("10s 9h 3c",),
        ("ok",),
        ("award 5h", "hurt Quill 9s 9d 9c 9h", "next", "ok pass"),
        ("ok", "3s", "next", "5h"),
        ("6c",),
    ):
        gm.type(*lines)
        assert serious_faults(page) == [], lines


def test_five_heroes_five_enemies_the_pool_and_the_step_need_no_scrolling(app, page):
    app.ok("import", "-", stdin="name,s,d,c,h\nAda,4,4,4,4\nBo,4,4,4,4")
    app.play("add Ogre 3 3 3 3 x5", "zones A, B, C", "fight", "rule real-cards on")
    app.play("inflict heroes slowed by Ogre 1")
    page.goto(app.start().url("/c/1/"))
    assert page.locator(".member").count() == 10
    for part in ("html", ".characters", ".side"):
        assert page.eval_on_selector(part, "each => each.scrollHeight <= each.clientHeight"), part


def test_no_hp_value_is_clipped(live_server, game, page, new_page):
    game("set Tack spades sheet 12.5", "hurt Quill ½s ½d", "set Quill spades max 2.5", "rest Tack")
    game("rule enemy-hp exact", "add Sentry x14", "hurt Bastion 9s")
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(e => e.innerText)"
    for screen in (page, new_page(PHONE)):
        for path in ("", "display/", "party/", f"phone/{game.who('Tack').pk}/"):
            screen.goto(live_server.url + game.url(path))
            assert screen.eval_on_selector_all(".gauge", clipped) == [], path


def test_thumbs_have_room_on_a_phone(live_server, game, new_page):
    furnish(game)
    game("rule real-cards on", "inflict Tack stacked by Sentry")
    phone = new_page(PHONE)
    for path in ("", f"phone/{game.who('Tack').pk}/"):
        phone.goto(live_server.url + game.url(path))
        boxes = [each.bounding_box() for each in phone.locator("button:visible").all()]
        assert len(boxes) > 50
        assert min(min(box["width"], box["height"]) for box in boxes) >= 43.9
