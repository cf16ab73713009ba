"""A key, a click or a tap does what was meant, or nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.support import FIGHT


@pytest.fixture
def gm(app, page):
    page.goto(app.start().url("/c/1/"))
    return Screen(page)


def test_while_a_draw_is_due_cards_are_cards(app, gm, page):
    gm.type(*FIGHT)
    before = app.play()["characters"]
    for typed, drawn in (("3d 4h", "3♦ 4♥"), ("3h 2h", "3♥ 2♥"), ("as 9h", "A♠ 9♥")):
        gm.type("set Quill grit 2", "check Quill grit vs 2c")
        page.keyboard.type(f"{typed}\n")
        gm.journal_has(f"{drawn} against 2♣")
    page.keyboard.type("njs\n")  # the card is typed before Call It is on the screen
    gm.now("Quill’s turn")
    table = app.play()
    assert table["pool"] == ["2S", "JS"]
    assert all(table["characters"][name]["hp"] == before[name]["hp"] for name in before)


def test_a_rows_number_and_later_s_skips_and_escape_drops_what_a_key_began(app, gm, page):
    gm.type(*FIGHT, "attack Tack Sentry", "ok pass")
    gm.keys("2", "ArrowUp", "ArrowDown", "s")  # straight after the 2, it would be a spade
    gm.journal_has("Skipped: The damage to Sentry")
    expect(gm.row("Quill")).to_contain_class("chosen")
    gm.keys("d", "Escape", "/")
    page.keyboard.type("undo\n")
    gm.now("Damage to Sentry")


def test_keys_go_by_position_on_a_russian_layout(gm, page):
    def press(key, code):
        page.locator(":focus, body").last.dispatch_event("keydown", {"key": key, "code": code})

    gm.type(*FIGHT)
    press("т", "KeyN")
    gm.now("Quill: Call It")
    gm.settled()
    press("й", "KeyQ")
    press("р", "KeyH")
    expect(page.locator("#cards")).to_have_value("qh")


def test_armor_changes_the_damage_that_was_not_typed(gm, page):
    gm.type(*FIGHT, "set Sentry armor 0", "attack Tack Sentry", "ok 10h 9h 2d")
    hearts, clubs = page.locator("#step [name=hearts]"), page.locator("#step [name=clubs]")
    expect(hearts).to_have_value("2")
    clubs.fill("3")
    gm.type("set Sentry armor 9")
    expect(hearts).to_have_value("")
    gm.type("set Sentry armor 0")
    expect(hearts).to_have_value("2")
    expect(clubs).to_have_value("3")


def test_four_quick_clicks_undo_four_times(app, gm, page):
    gm.type(*(f"award {rank}h" for rank in range(2, 7)))
    page.click("#undo", click_count=4)
    gm.settled()
    assert app.play()["pool"] == ["2H"]


def test_a_tapped_card_replaces_a_refused_one(app, gm, page):
    gm.type("rule real-cards on", "award 7h", "award")
    gm.real_cards("7h")
    expect(page.locator("#step .error")).to_contain_text("7♥")
    gm.tap("AS")
    assert app.play()["pool"] == ["7H", "AS"]


def test_a_face_down_card_is_picked_by_a_click(gm, page):
    gm.type("award 2h 3s", "flip 3s")
    gm.click("Face-down 3")
    expect(page.locator("#panel :checked")).to_have_value("3S")


def test_a_stalled_request_is_told_and_holds_up_nothing(app, gm, page):
    page.evaluate("patience = 300")
    page.route("**/do/", lambda route: None, times=1)
    gm.click("Award")
    expect(page.locator("#toast")).to_contain_text("did not answer in time")
    page.evaluate("patience = 8000")
    gm.type("award 7h")
    assert app.play()["pool"] == ["7H"]


def test_the_odds_follow_the_field_and_rules_follow_the_table(app, gm, page, new_page):
    rules = new_page()
    rules.goto(app.url("/c/1/rules/odds/"))
    for typed, shown in (("4", "96%"), ("0", "54%"), ("25", "from 0 to 19")):
        rules.fill("#modifier", typed)
        expect(rules.locator("#found")).to_contain_text(shown)
    rules.goto(app.url("/c/1/rules/house/"))
    real_cards = rules.locator("[name=real_cards]")
    gm.type("rule real-cards on")
    expect(real_cards).to_be_checked()
    real_cards.uncheck()
    followed = rules.locator("[data-follow]")
    version = int(followed.get_attribute("data-version"))
    gm.type("award 7h")
    expect(followed).to_have_attribute("data-version", str(version + 1))
    expect(real_cards).not_to_be_checked()
