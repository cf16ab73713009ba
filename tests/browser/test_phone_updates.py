"""A phone's page updates while its player is using it."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE, serious_faults
from tests.browser.screen import Screen
from tests.support import FIGHT

BROKEN_WORDS = """(zones) => {
    const texts = document.createTreeWalker(zones, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        const zone = texts.currentNode.parentElement.closest("#zones > div");
        const edge = Math.min(zone.getBoundingClientRect().right, innerWidth);
        const lines = range.getClientRects();
        if (lines.length > 1 || lines[0].right > edge) broken.push(word[0]);
    }
    return broken;
}"""


@pytest.fixture
def open_phone(app, new_page):
    def open_after(*lines, path="phone/1/"):
        app.play(*lines)
        page = new_page(PHONE)
        page.goto(app.start().url(f"/c/1/{path}"))
        return page

    return open_after


def test_choices_stay_with_their_cards_and_characters(app, open_phone):
    power = "power Tack Sweep costs red, 2 foes: attack"
    page = open_phone("award 3h 4h 5h", *FIGHT, "add Bell 3 3 3 3", "target Bell 3c", power)
    page.click("summary:has-text('Sweep')")
    page.click(".offer[open] label:has-text('Sentry')")
    page.get_by_label("Pay with").select_option(label="Pay with 5♥")
    app.play("spend 3h", "power Tack Aim minor, self: heal 1")
    app.play("add Ant 3 3 3 3", "afflict Tack slowed")
    expect(page.locator("#me")).to_contain_text("Slowed")
    Screen(page).click("Use it")
    expect(page.locator("#now")).to_contain_text("use Sweep on Sentry, paying 5♥")


def test_a_player_is_told_when_their_chosen_hand_has_gone(app, open_phone):
    page = open_phone(*FIGHT, "award 3h 4h", "power Tack Dig costs red, self: heal 1")
    page.click("summary:has-text('Dig')")
    page.get_by_label("Pay with").select_option(label="Pay with 4♥")
    app.play("spend 4h")
    expect(page.locator("#toast")).to_contain_text("no longer on offer")


def test_the_cards_ticked_for_a_hand_stay_ticked(app, open_phone):
    page = open_phone("award 9c 3s 3h 8d", "flip 3s 8d", "afflict Quill slowed")
    page.click("summary:has-text('Propose')")
    for place in (1, 2):
        page.locator(".hand label").nth(place).click()
    app.play("spend 9c")
    expect(page.locator(".hand label")).to_have_count(3)
    Screen(page).click("Propose this hand")
    expect(page.locator(".burden")).to_contain_text("Tack proposes 3♥ and a face-down 3")


def test_what_is_theirs_to_answer_is_seen_from_the_foot_of_the_page(app, open_phone):
    duck = "power Quill Duck foe, when hit: hurt 1s"
    page = open_phone(*FIGHT, "add Xyzzy 9 9 9 9 hidden", duck, path="phone/2/")
    page.click("summary:has-text('My sheet')")
    beacon = page.locator("#beacon")
    for lines, call in (
        (["attack Xyzzy Quill", "ok pass"], "Something unseen hits Quill. You can react."),
        (["skip", "next"], "Quill: Call It"),
        (["ok"], "Your turn"),
    ):
        page.locator("#lately").scroll_into_view_if_needed()
        expect(beacon).to_be_hidden()
        app.play(*lines)
        expect(beacon).to_have_text(call)
        expect(beacon).to_be_in_viewport()
        beacon.tap()
        expect(page.locator("[data-beacon]")).to_be_in_viewport()
        expect(beacon).to_be_hidden()
    assert "Xyzzy" not in page.content()


def test_the_gms_answer_is_seen_from_the_foot_of_the_sheet(app, open_phone, page):
    phone = open_phone(path="phone/1/sheet/")
    phone.click("summary")
    phone.get_by_label("Strength").fill("99")
    phone.get_by_role("button", name="Send to the GM").tap()
    expect(phone.get_by_role("alert").first).to_be_in_viewport()
    assert serious_faults(phone) == []
    phone.get_by_label("Strength").fill("4")
    phone.get_by_role("button", name="Send to the GM").tap()
    phone.get_by_label("Gear").fill("Half a thought")
    phone.locator("summary").scroll_into_view_if_needed()

    page.goto(app.url("/c/1/party/1/"))
    page.get_by_role("button", name="Accept").click()
    expect(phone.locator("#beacon")).to_contain_text("the GM accepts Strength 3 → 4")
    expect(phone.locator(".attribute").first).to_have_text("Strength 4")
    expect(phone.get_by_label("Gear")).to_have_value("Half a thought")


def test_an_open_phone_follows_its_hero_into_retirement_and_back(app, open_phone):
    page = open_phone("scar Tack ks major")
    app.play("retire Tack")
    expect(page.locator("h1")).to_have_text("Tack has retired")
    expect(page.locator(".own-scar")).to_be_visible()
    assert serious_faults(page) == []
    app.play("present Tack")
    expect(page.locator("#offer")).to_be_visible()
    Screen(page).click("Offer a Joker")
    expect(page.locator("#offer")).to_contain_text("A Joker is on offer")


def test_six_zones_keep_their_names_whole(app, open_phone, page):
    zones = "zones Gatehouse, Counterweights, Scriptorium, Battlements, Undercroft, Weathervane"
    phone = open_phone(*FIGHT, zones, "add Thimblerigger 3 3 3 3 x3")
    page.goto(app.url("/c/1/display/"))
    for screen in (phone, page):
        assert screen.eval_on_selector("#zones", BROKEN_WORDS) == []
