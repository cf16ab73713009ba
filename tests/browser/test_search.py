from playwright.sync_api import expect

from tests.browser.fixtures import serious_faults


def test_one_key_searches_from_any_page_and_enter_opens_the_place(live_server, game, page):
    game("note Émile hid the lantern.", "give Tack Lantern", *["note Later."] * 5)
    page.goto(live_server.url + game.url())
    page.keyboard.press("/")
    expect(page.locator("#line")).to_be_focused()
    page.keyboard.press("Control+k")
    page.keyboard.type("emile")
    page.keyboard.press("Enter")
    expect(page.locator(".marked")).to_contain_text("Émile hid the lantern.")
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("lantern")
    expect(page.locator("#search mark")).to_have_text(["Lantern", "Lantern", "lantern"])
    assert serious_faults(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Tack")
