import re

import pytest
from playwright.sync_api import expect

from companion.exchange import starters
from companion.forecast import recent
from companion.forecast.runs import Run
from companion.models import Encounter
from tests.browser.fixtures import PHONE, serious_faults


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("companion.web.views.forecast.FIGHTS", 12)


def test_an_encounter_is_built_beside_its_forecast(live_server, game, page, new_page):
    game.perform(starters.add_enemies)
    page.goto(live_server.url + game.url("prep/encounters/new/"))
    forecast = page.locator("#forecast")
    expect(forecast).to_contain_text("Add an enemy")
    page.locator("[name=name]").fill("Wasps")
    page.get_by_label("Search the bestiary").fill("sting slowed")
    expect(page.locator(".stat-block")).to_have_count(1)
    page.get_by_label("Add Paper Wasp").click()
    page.get_by_label("One more Paper Wasp").click()
    expect(page.get_by_label("How many of Paper Wasp")).to_have_value("2")
    page.get_by_label("Zones").fill("Sill, Nest, Rafters")
    page.get_by_label("Where Paper Wasp starts").select_option("Nest")
    expect(forecast).to_contain_text("12 fights, ±", timeout=90_000)

    page.get_by_role("button", name="Easy").click()
    use = page.get_by_role("button", name="Use this").first
    expect(use).to_be_in_viewport(timeout=120_000)
    assert serious_faults(page) == []
    wasps = re.search(r"(\d+) ×", use.get_attribute("aria-label"))[1]
    use.click()
    expect(page.get_by_label("How many of Paper Wasp")).to_have_value(wasps)
    expect(forecast).not_to_contain_text("Use this")
    page.get_by_role("button", name="Read one fight").click()
    expect(page.locator(".sample")).to_contain_text("Paper Wasp 1’s turn.")

    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text(f"{wasps} × Paper Wasp")).to_be_visible()
    saved = Encounter.objects.get()
    assert (saved.zones, saved.lines.get().zone) == (["Sill", "Nest", "Rafters"], 1)

    phone = new_page(PHONE)
    phone.goto(live_server.url + game.url(f"prep/encounters/{saved.pk}/"))
    expect(phone.get_by_label("Where Paper Wasp starts")).to_have_value("1")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_tables_forecast_stops_when_its_dialog_closes(live_server, game, page, monkeypatch):
    monkeypatch.setattr("companion.web.views.forecast.FIGHTS", 100_000)
    monkeypatch.setattr("companion.forecast.figures._FEWEST", 100_000)
    game("add Sentry x2", "fight")
    page.goto(live_server.url + game.url())
    page.evaluate("url => openPanel(url)", game.url("forecast/"))
    expect(page.locator("#panel")).to_contain_text("so far", timeout=90_000)
    expect(page.locator("#panel")).to_contain_text("from this moment of round 1")
    run = recent.find(game.pk, page.input_value("#panel [name=run]"), Run)
    assert run.running
    page.keyboard.press("Escape")
    assert run.wait(60)
    assert run.stopped


def test_a_fight_now_takes_three_inputs(live_server, game, page):
    game.perform(starters.add_enemies)
    page.goto(live_server.url + game.url())
    page.get_by_role("button", name="Add enemies").first.click()
    page.get_by_role("button", name="A fight, now").click()
    expect(page.locator("#quarrel-drop")).to_be_focused()
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Start the fight")).to_be_visible()
    expect(page.locator("#panel")).to_be_hidden()


def test_a_late_reply_brings_back_no_offers_for_an_earlier_line_up(live_server, game, page):
    page.goto(live_server.url + game.url("prep/encounters/new/"))
    page.get_by_label("Add Scrap").click()
    expect(page.locator("#forecast-verdict")).to_be_visible()
    held = []
    page.route(
        "**/*",
        lambda route: (
            held.append((route, route.fetch()))
            if "poll=1" in (route.request.post_data or "")
            else route.continue_()
        ),
    )
    page.get_by_role("button", name="Deadly").click()
    offers = page.locator("#forecast-offers").first
    expect(offers).to_contain_text("Looking for")
    for _ in range(300):
        if not held:
            page.wait_for_timeout(50)
    page.get_by_label("One more Scrap").click()
    expect(offers).to_be_empty()
    [(route, late)] = held
    with page.expect_event("requestfinished", lambda request: request == route.request):
        route.fulfill(response=late)
    page.wait_for_timeout(200)
    assert offers.inner_text() == ""
