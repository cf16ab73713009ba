from playwright.sync_api import expect

from companion.adventures import writing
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


def test_a_hit_in_a_long_note_is_unfolded_marked_and_in_view(live_server, game, page):
    filler = "Rain.\n\n" * 80
    text = f"# Night\n\n## Inn\n\n{filler}> [!secret]\n> Émile has it.\n\n{filler}"
    game.perform(lambda table: writing.save(table, None, text))
    page.goto(live_server.url + game.url("search/?q=emile"))
    page.locator("main .hits a").click()
    expect(page.locator("details[open] mark.found")).to_have_text("Émile")
    expect(page.locator("mark.found")).to_be_in_viewport()
