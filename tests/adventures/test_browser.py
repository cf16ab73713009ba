"""Writing and running an adventure, in Chromium."""

import re

from playwright.sync_api import expect

from tests.adventures.support import MILL, bring, picture
from tests.adventures.test_example import with_the_adventure
from tests.browser.fixtures import PHONE, serious_faults
from tests.browser.screen import Screen

PASTE = """(text, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  text.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_writing_with_the_buttons_and_losing_nothing(app, page):
    address = app.start().url("/c/1/adventures/new/")
    page.goto(address)
    page.locator("#text").fill("# Night Market")
    page.get_by_role("button", name="Scene").click()
    page.keyboard.type("Stalls")
    page.keyboard.press("Control+End")
    page.get_by_role("button", name="Secret").click()
    page.keyboard.type("Ask [[Nobody]].")
    page.keyboard.press("Control+End")
    page.get_by_label("Insert a check").select_option(label="Sway")
    page.locator("#text").evaluate(PASTE, list(picture()))
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 60)
    expect(page.locator(".problems")).to_have_text(re.compile(r"^\s*Line 6 No heading"))
    assert serious_faults(page) == []
    written = page.locator("#text").input_value()
    assert written.startswith(
        "# Night Market\n\n## Stalls\n\n> [!secret]\n> Ask [[Nobody]].\n\n`check heroes sway`\n\n!["
    )

    tab = page.context.new_page()
    page.close()
    tab.goto(address)
    tab.get_by_role("button", name="Bring it back").click()
    tab.keyboard.press("Control+s")
    expect(tab.get_by_text("Saved.")).to_be_visible()
    assert app.ok("export", "--adventure", "Night") == written
    assert tab.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft'))") == []


def test_reading_on_a_phone(app, new_page):
    app.call("import", "-", stdin=MILL)
    page = new_page(PHONE)
    page.goto(app.start().url("/c/1/adventures/1/"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("link", name="someone").click()
    expect(page.locator("#peek")).to_contain_text("white with flour")
    page.locator("#peek").get_by_role("link", name="The Wheel").click()
    expect(page.locator("#peek")).to_contain_text("clock Flood")
    assert serious_faults(page) == []


def test_a_scene_at_the_table(app, page):
    app.call("import", "-", stdin=MILL)
    page.goto(app.start().url("/c/1/"))
    panel = page.locator("#script")
    panel.get_by_role("button", name="Begin").click()
    panel.get_by_role("button", name="Show").click()
    expect(panel.get_by_role("button", name="Take down")).to_be_visible()
    assert serious_faults(page) == []

    panel.get_by_role("button", name="The Wheel", exact=True).click()
    expect(panel.get_by_role("heading", name="The Wheel")).to_be_visible()
    assert app.play()["scene"] == "The Weir"
    panel.get_by_role("button", name="Play this scene").click()
    expect(panel.get_by_role("button", name="Play this scene")).to_be_hidden()
    panel.get_by_role("button", name="clock Flood").click()
    expect(panel.locator(".cue.used")).to_have_count(1)
    assert app.play("undo")["clocks"] == {}
    expect(panel.locator(".cue.used")).to_have_count(0)


def test_a_recap_that_was_left_unsaved_is_offered_back_until_it_is_saved(live_server, game, page):
    game("note Rain.")
    address = live_server.url + game.url("sessions/1/edit/")
    offer, text = page.get_by_role("button", name="Bring it back"), page.get_by_label("The recap")
    page.goto(address)
    text.fill("It rained.\n")
    page.goto(address + "?players")
    expect(offer).to_have_count(0)
    game("note Thunder.")
    page.goto(address)
    offer.click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".told p")).to_have_text(["It rained.", re.compile("Thunder.")])
    page.goto(address)
    expect(offer).to_have_count(0)


def test_halves_are_whole_in_the_party_strip(live_server, game, page):
    bring(game)
    game("scene The Weir", "add Pal 3½ 3 3 12 ally", "hurt Tack 1½s", "hurt Pal 1½c")
    page.goto(live_server.url + game.url())
    expect(page.locator(".stage-script .gauge")).to_have_count(16)
    for width in (1366, 1024):
        page.set_viewport_size({"width": width, "height": 768})
        spill = "all => all.map((gauge) => gauge.scrollWidth - gauge.clientWidth)"
        assert set(page.eval_on_selector_all(".gauge", spill)) == {0}


def test_the_included_fights_keep_their_lessons_in_view_and_leave_nothing(live_server, page):
    game, screen, text = with_the_adventure(), Screen(page), page.locator("#script")

    def press(name):
        text.get_by_role("button", name=name).click()
        screen.settled()

    page.goto(live_server.url + game.url())
    screen.type("scene Behind the Encyclopaedia")
    press("The silverfish swarm")
    expect(text.get_by_text("The app deals and applies the damage")).to_be_in_viewport()
    assert page.locator("#script :focus").count() == 0  # Enter must not bring a second swarm.
    screen.type("defeat Old Tinsel")
    press("The swarm scatters")
    expect(text.get_by_text("In her nest")).to_be_in_viewport()
    assert game.table.others == []

    press("Next scene")
    press("The Queen will not be left")
    expect(text.get_by_text("She charms the strongest hero")).to_be_in_viewport()
    press("Dawn breaks")
    press("unclock Dawn")
    assert (game.state["clocks"], game.table.others) == ({}, [])


def test_a_paragraph_or_selected_words_are_shown_without_what_is_the_gms(live_server, game, page):
    bring(game, "## Gate\nA wet [[Gate|arch]].[^1] %%Hidden%%\n\n> [!note]+ Hidden\n\nHens.")
    game("scene Gate")
    page.goto(live_server.url + game.url())
    text, screen = page.locator("#script .script"), Screen(page)
    text.get_by_text("Hens.").hover()
    text.get_by_role("button", name="Show this paragraph").click()
    screen.settled()
    assert game.state["shown"] == "Hens."
    text.select_text()
    page.get_by_role("button", name="Show these words").click()
    screen.settled()
    assert game.state["shown"] == "A wet arch.\n\nHens."
    text.locator("small").select_text()
    expect(page.get_by_role("button", name="Show these words")).to_have_count(0)


def test_off_script_from_the_keyboard(live_server, game, page):
    bring(game, "## Gate\n|d6|Sky|\n|-|-|\n|1-6|Rain|")
    game("scene Gate")
    page.goto(live_server.url + game.url())
    asked, dialog = page.locator("#asked"), page.locator("#panel")
    expect(asked).to_have_count(0)
    page.keyboard.type("iy")
    expect(asked).to_contain_text("Yes or no?")
    page.keyboard.press("i")
    expect(dialog.get_by_role("button", name="Gate")).to_be_visible()
    assert serious_faults(page) == []
    dialog.get_by_role("button", name="Gate").click()
    expect(asked).to_contain_text("Rain")
    page.keyboard.type("ip")
    expect(asked).to_contain_text("Wants")
    name = asked.locator(".title").inner_text()
    assert serious_faults(page) == []
    asked.get_by_role("button", name="Keep").click()
    page.locator("#journal").get_by_role("link", name=name).click()
    page.get_by_label("A line to add").fill("Owes us a boat.")
    page.keyboard.press("Enter")
    expect(page.locator("#peek .added")).to_contain_text("Owes us a boat.")
    assert serious_faults(page) == []
