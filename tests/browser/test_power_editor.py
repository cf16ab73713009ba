from playwright.sync_api import expect

from companion.exchange import starters
from companion.models import Power
from tests.browser.fixtures import PHONE, serious_faults


def test_a_power_is_built_typed_and_saved(live_server, game, page, new_page):
    page.goto(live_server.url + game.url(f"party/{game.who('Tack').pk}/powers/new/"))
    line, read_back = page.get_by_label("Or type it as a line"), page.locator("#read-back")
    page.get_by_label("Name").fill("Hamstring")
    page.get_by_label("Cost").fill("s")
    page.get_by_role("button", name="Attack", exact=True).click()
    page.get_by_label("Range").select_option("Close")
    page.get_by_label("With", exact=True).select_option("Strength")
    page.get_by_role("button", name="Condition, with its save").click()
    expect(read_back).to_contain_text("Close foe with Strength. On a hit, they save or are Slowed.")
    expect(line).to_have_value("foe, close: attack strength; hit: inflict slowed")

    line.press("End")
    line.press_sequentially("; miss: boost me saves +1 for 2 rounds", delay=30)
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("2")
    page.get_by_label("Remove effect 2").click()
    expect(line).to_have_value("foe, close: attack strength; miss: boost me saves +1 for 2 rounds")
    assert serious_faults(page) == []
    line.press("Enter")
    expect(page.get_by_text("Hamstring is written down")).to_be_visible()
    power = Power.objects.get()
    assert power.rule.startswith("costs ♠, foe, close: attack strength; miss: boost me")

    phone = new_page(PHONE)
    phone.goto(live_server.url + game.url(f"party/{power.owner_id}/powers/{power.pk}/"))
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_click_survives_typing_that_overtakes_it(live_server, game, page):
    page.goto(live_server.url + game.url(f"party/{game.who('Tack').pk}/powers/new/"))
    page.route("**/powers/new/", lambda route: None, times=1)  # the click is never answered
    with page.expect_request("**/powers/new/"):
        page.get_by_role("button", name="Attack", exact=True).click()
    for cost, shown in (("s", "costs ♠"), ("h", "costs ♥")):
        page.get_by_label("Cost").fill(cost)
        expect(page.locator("#read-back")).to_contain_text(shown)
        expect(page.locator("#effects > li")).to_have_count(1)


def test_powers_are_copied_from_the_library(live_server, game, page):
    game.perform(starters.add_powers)
    page.goto(live_server.url + game.url("prep/"))
    page.get_by_role("link", name="Sentry", exact=True).click()
    page.get_by_role("link", name="From the library").click()
    page.get_by_label("Copy Feint").check()
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator("#powers")).to_contain_text("One Close foe saves with Intuition.")
