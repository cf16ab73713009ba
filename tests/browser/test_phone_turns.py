"""Players take their own turns, and the GM only presses Enter."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import SMALL_PHONE, serious_faults
from tests.browser.screen import Screen

TV = {"viewport": {"width": 1920, "height": 1080}}
SMALLER_THAN = """least => [...document.querySelectorAll("main *")]
    .filter((each) => [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
    .filter((each) => each.checkVisibility() && !each.matches(".visually-hidden, .pc-back"))
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < least)
    .map((each) => `${each.className} ${each.textContent}`)"""


@pytest.fixture
def room(app, page, new_page):
    app.play(
        *("absent Bastion", "add Bell 7 6 7 6", "add Scrap x5", "zones Gate, Yard, Belfry"),
        "power Quill Cheer minor, costs red, 2 allies: boost saves upper for the fight",
        *("set Tack reach close", "set Tack tricks 0", "set Quill tricks 0", "award 2h"),
        *(f"set {hero} hearts sheet 12.5" for hero in ("Tack", "Quill")),
        "rest",
        "fight Tack=as Quill=9d",
    )
    page.goto(app.start("--lan", "--host", "127.0.0.1").address)
    page.goto(app.url("/c/1/players/"))
    screens = new_page(TV), new_page(SMALL_PHONE), new_page(SMALL_PHONE)
    for screen, name in zip(screens, ("Table display", "Tack", "Quill"), strict=True):
        screen.goto(page.get_by_label(f"{name}’s link").input_value())
    page.goto(app.url("/c/1/"))
    return Screen(page), screens[0], Screen(screens[1]), Screen(screens[2])


def accept(gm, what):
    expect(gm.page.locator(".proposal")).to_contain_text(what)
    gm.keys("Enter")


def attack(gm, phone, target):
    phone.page.click("summary:has-text('Attack')")
    phone.click(target)
    accept(gm, f"attack {target}")
    phone.now(f"attacks {target}")
    phone.click("Deal")
    expect(gm.page.locator("#result")).to_contain_text(target)
    if gm.page.locator("#step").count():
        gm.keys("Enter")
    phone.click("End my turn")
    accept(gm, "end the turn")


def test_two_phones_and_the_display_play_a_round_in_three_zones(room):
    gm, display, tack, quill = room
    tack.click("Deal", "Go to Belfry")
    accept(gm, "go to Belfry")
    expect(tack.page.locator("#zones > div").last).to_contain_text("Tack")
    attack(gm, tack, "Bell")

    quill.click("Deal")
    quill.page.click("summary:has-text('Cheer')")
    for name in ("Tack", "Quill"):
        quill.page.click(f".offer[open] label:has-text('{name}')")
    assert serious_faults(quill.page) == []
    assert quill.page.evaluate(SMALLER_THAN, 12) == []
    quill.click("Use it")
    accept(gm, "use Cheer on Quill and Tack")
    expect(tack.page.locator("#me")).to_contain_text("Cheer for the fight")
    attack(gm, quill, "Bell")

    gm.type("boost heroes armor +9", "attack all scrap heroes", "ok all")
    expect(display.locator("#result tr")).to_have_count(5)
    while "Round 1" in gm.page.inner_text("#status"):
        gm.keys("Enter")
    for screen in (display, tack.page, quill.page):
        expect(screen.locator("#live")).to_contain_text("Tack: Call It")
        expect(screen.locator("#zones > div").last).to_contain_text("Scrap ×5")
        expect(screen.locator("#zones > div").last).to_contain_text("Tack")
        expect(screen.locator(".shared-pool .pc")).to_have_count(
            gm.page.locator(".held button").count()
        )


def test_twelve_characters_are_read_from_across_the_room(app, new_page):
    app.ok("import", "-", stdin="name,s,d,c,h\nAda,4,4,4,4\nBo,4,4,4,12.5")
    enemies = (
        f"add {name} 3 3 3 3" for name in ("Bell", "Ogre", "Wasp", "Imp", "Moth", "Rat", "Eel")
    )
    app.play(*enemies, "zones Gate, Yard, Wall", "clock Flood 6", "fight", "hurt Ada 4s")
    app.play("afflict Bo,Imp slowed", "boost Tack armor +1 once", "inflict Tack charmed by Bell")
    display = new_page(TV)
    display.goto(app.start().url("/c/1/display/"))
    assert_readable(display)
    assert serious_faults(display) == []

    app.play("rule enemy-hp exact", "boost heroes saves -1 through their turn", "hurt Bell 1s")
    expect(display.locator(".enemy .gauges")).to_have_count(7)
    assert_readable(display)


def assert_readable(display):
    assert display.evaluate(SMALLER_THAN, 24) == []
    assert display.eval_on_selector(".order", "each => each.scrollHeight <= each.clientHeight + 1")
