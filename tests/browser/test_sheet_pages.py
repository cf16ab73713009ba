"""A sheet in a real browser: what is being typed, what is printed, and a player's own."""

from playwright.sync_api import expect

from tests.browser.fixtures import PHONE, serious_faults


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def test_unsaved_text_outlasts_levelling_up_and_leaving_and_is_never_printed(app, page):
    page.goto(app.start().url("/c/1/party/1/"))
    press(page, "Edit notes")
    page.get_by_label("GM’s notes").fill("A secret")
    press(page, "Level up")
    page.get_by_label("An attribute").select_option("strength")
    page.locator("#levels").get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Brute 4")).to_be_visible()
    press(page, "Absent tonight")
    expect(page.get_by_role("button", name="Back to the table")).to_be_visible()
    expect(page.get_by_label("GM’s notes")).to_have_value("A secret")

    page.emulate_media(media="print")
    expect(page.get_by_label("GM’s notes")).to_be_hidden()
    expect(page.get_by_role("heading", name="Gear and notes")).to_be_visible()
    page.emulate_media(media="screen")
    press(page, "Save")
    expect(page.locator("#notes:not(.editing)")).to_contain_text("A secret")
    page.reload()
    expect(page.locator(".editing")).to_have_count(0)


def test_a_player_proposes_a_number_and_the_gm_accepts(app, page, new_page):
    page.goto(app.start().url("/c/1/party/1/"))
    phone = new_page(PHONE)
    phone.goto(app.url("/c/1/phone/1/sheet/"))
    phone.get_by_label("Gear").fill("A brass key")
    phone.get_by_text("Propose a change").click()
    phone.get_by_label("Strength").fill("4")
    assert serious_faults(phone) == []
    press(phone, "Send to the GM")
    expect(phone.get_by_text("Waiting for the GM")).to_be_visible()
    press(phone, "Save")
    expect(page.locator(".facts.notes")).to_contain_text("A brass key")
    press(page, "Accept")
    expect(page.get_by_role("button", name="Strength 4", exact=True)).to_be_visible()
