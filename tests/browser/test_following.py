"""Sheets and lists keep up with the table, without disturbing whoever is using them."""

from playwright.sync_api import expect

from tests.support import FIGHT


def test_a_sheet_follows_around_the_section_being_edited(app, page):
    page.goto(app.start().url("/c/1/party/1/"))
    page.get_by_role("button", name="Edit notes").click()
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()
    page.get_by_label("Gear").press_sequentially("A brass k")
    app.play("hurt Tack 2s", "scar Tack 9h major")
    expect(page.locator(".gauge.spades")).to_contain_text("3/5")
    expect(page.locator(".sheet")).to_contain_text("9♥")
    page.keyboard.type("ey")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".facts.notes")).to_contain_text("A brass key")
    page.get_by_role("button", name="Edit health").click()
    expect(page.get_by_label("Spades")).to_have_value("5")


def test_what_is_being_written_outlasts_its_heros_deletion(app, page):
    page.goto(app.start().url("/c/1/party/1/"))
    page.get_by_role("button", name="Edit notes").click()
    page.get_by_label("Gear").fill("A brass key")
    app.request("/c/1/party/1/delete/", {})
    expect(page.locator("#toast")).to_contain_text("removed or undone")
    app.play("undo")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".facts.notes")).to_contain_text("A brass key")


def test_a_filtered_journal_follows_and_stays_filtered(app, page):
    app.play(*FIGHT, "note A brass key")
    page.goto(app.start().url("/c/1/sessions/journal/"))
    page.get_by_role("searchbox").fill("brass")
    expect(page.locator(".dated")).to_have_count(1)
    app.play("note A tin cup", "note A brass bell")
    expect(page.locator(".dated")).to_have_count(2)
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Journal")
    page.reload()
    expect(page.locator(".dated")).to_have_count(2)


def test_a_form_on_a_following_page_still_sees_a_clash(app, page, new_page):
    app.play(*FIGHT)
    app.start()
    other = new_page()
    for tab, title in ((page, "Mine"), (other, "Theirs")):
        tab.goto(app.url("/c/1/sessions/1/"))
        tab.get_by_label("Title").fill(title)
    other.get_by_role("button", name="Save").click()
    expect(other.locator(".notice")).to_contain_text("edited")
    expect(page.locator("h1")).to_contain_text("Theirs")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".invalid-feedback")).to_contain_text("Theirs")
    expect(page.get_by_label("Title")).to_have_value("Mine")
