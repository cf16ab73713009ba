"""Powers, groups and zones on the GM screen, counted in inputs."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import serious_faults
from tests.browser.screen import Screen

TOLL = "power Bell Toll foes in a zone, far: save agility; fail: hurt 2c; pass: hurt 1c"
NO_TRICKS = [f"set {hero} tricks 0" for hero in ("Tack", "Quill", "Bastion")]


@pytest.fixture
def belfry(app, page):
    cards = 'Tack=5s Quill=9d Bastion=4h Bell=as "Scrap 1"=ah'
    app.play(
        *("rule guided-turns on", "add Bell 7 6 7 6", "add Scrap x7", TOLL, *NO_TRICKS),
        *("zones Gate, Yard, Belfry", f"fight {cards}"),
    )
    page.goto(f"{app.start().address}c/1/")
    return Screen(page)


def test_an_area_power_takes_four_keys_and_its_results_are_one_table(belfry, page):
    expect(page.locator("#acting")).to_contain_text("save with Agility")
    belfry.keys("m", "1")
    expect(page.locator("#panel")).to_contain_text("% to fail")
    assert serious_faults(page) == []
    belfry.keys("1", "Enter")
    expect(page.locator("#result tr")).to_have_count(3)
    expect(page.locator("#acting .spent")).to_have_text("Major spent")
    assert serious_faults(page) == []


def test_it_takes_three_clicks_and_what_is_forbidden_can_be_forced(belfry, page):
    page.click("#acting >> text=Toll")
    belfry.settled()
    belfry.click("Gate", "Deal all 3")
    belfry.journal_has("Bell uses Toll on Quill, Tack and Bastion.")
    page.click("#acting >> text=Toll")
    belfry.settled()
    belfry.click("Gate")
    expect(page.locator("#panel > .error")).to_contain_text("Major Action is spent")
    belfry.click("Do it anyway")
    expect(page.locator("#journal .chip").first).to_have_text("override")


def test_with_guided_turns_enter_takes_an_enemys_suggestion_and_opens_a_heros_moves(belfry, page):
    belfry.keys("Enter")
    belfry.journal_has("Bell uses Toll")
    belfry.type("ok all", "defeat all scrap", "next", "ok")
    belfry.keys("Enter")
    expect(page.locator("#panel h2")).to_have_text("Quill’s moves")


def test_seven_minions_attack_and_hurt_in_four_keys_and_one_line(belfry, page):
    belfry.type("boost all scrap attacks +3", "boost heroes armor +2")
    belfry.keys("n", "g", "Enter", "Enter")
    expect(page.locator("#result tr")).to_have_count(7)
    belfry.keys("Enter")
    expect(page.locator("#step")).to_have_count(0)
    expect(page.locator("#journal > ol > li").first).to_contain_text("Scrap ×7 attack")
    expect(page.locator(".member")).to_have_count(5)
    belfry.keys("Enter")
    belfry.now("Quill: Call It")


def test_tokens_move_by_dragging_by_two_taps_and_by_keys(belfry, page):
    def zone(name):
        return page.locator(f"[data-zone='{name}']")

    expect(page.locator(".zone.open")).to_have_count(2)
    belfry.keys("ArrowLeft")
    belfry.journal_has("Bell goes to Yard.")
    zone("Gate").get_by_text("Tack").drag_to(zone("Belfry"))
    belfry.journal_has("Tack is placed in Belfry.")
    zone("Gate").get_by_text("Quill").click()
    zone("Yard").get_by_text("Yard").click()
    belfry.journal_has("Quill is placed in Yard.")
