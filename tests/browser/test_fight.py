from playwright.sync_api import expect

from tests.browser.screen import Screen

SUITS = ("Spades", "Diamonds", "Clubs", "Hearts")


def fill_sheet(within, name, hp):
    within.get_by_label("Name").fill(name)
    for suit in SUITS:
        within.get_by_label(suit).first.fill(hp)


def knock_down(gm, name):
    gm.open(name, ".gauge.spades")
    for field in gm.page.locator("#panel .amounts input").all():
        field.fill("9")
    gm.click("Apply")
    expect(gm.row(name)).to_contain_text("Unfolding")


def test_a_whole_fight_from_an_empty_data_folder(empty, page):
    page.goto(empty.start().address)
    page.get_by_label("Campaign name").fill("First night")
    page.get_by_label("We play with real cards").check()
    page.get_by_label("Play at the quick pace").uncheck()
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_role("link", name="Add a hero").click()
    for name in ("Ada", "Bo", "Cy"):
        fill_sheet(page, name, "9")
        page.get_by_role("button", name="Save and add another").click()
        expect(page.get_by_role("status")).to_contain_text(f"{name} joins")
    page.get_by_role("link", name="Done").click()

    gm = Screen(page)
    page.evaluate("window.sameDocument = true")
    gm.click("Add enemies")
    fill_sheet(page.locator(".improvise"), "Ogre", "4")
    gm.click("Add to the table", "Start the fight")
    for card in ("ks", "7d", "4h"):
        gm.real_cards(card)
    gm.tap("10C")
    gm.now("Ada: Call It")
    gm.real_cards("10c")
    expect(page.locator("#now .error")).to_contain_text("already a Target Card")
    expect(page.locator("#cards")).to_have_value("10c")
    gm.real_cards("9h")

    # An attack, with its damage edited.
    gm.click("Attack Ogre")
    expect(page.locator("#now .chance")).to_contain_text("53%")
    gm.tap("JD")
    expect(page.locator("#now [name=diamonds]")).to_have_value("2")
    page.fill("#now [name=diamonds]", "1,5")
    gm.click("Apply")
    expect(gm.row("Ogre").locator(".gauge.diamonds")).to_contain_text("2½/4")

    # A condition in three inputs, paid off on the hero's own turn.
    gm.open("Bo")
    page.select_option("#source", label="from Ogre")
    gm.click("Slowed")
    gm.real_cards("3s")
    gm.click("Keep it for later", "Next turn")
    gm.real_cards("9s")
    gm.click("Pay 9♥ 9♠")
    gm.journal_has("Bo breaks free of Slowed")

    # A rescue with a Power Card, across a restart.
    knock_down(gm, "Cy")
    gm.click("Next turn")
    gm.now("Cy is Unfolding: turn 1 of 4")
    gm.click("Lay the card")
    gm.real_cards("2h")
    gm.click("Next turn")
    gm.real_cards("5h")
    empty.stop()
    expect(page.locator("#offline")).to_be_visible()
    empty.start(port=empty.port)
    expect(page.locator("#offline")).to_be_hidden()
    gm.now("Bo’s Medicine for Cy")
    gm.real_cards("6c")
    gm.click("Spend 2♥ for Bo")
    gm.journal_has("Cy is stabilized in hearts")

    # A complete Unfolding, with the app dealing where the cards do not matter.
    gm.click("Real cards")
    knock_down(gm, "Ada")
    for turn in range(1, 5):
        while "Ada is Unfolding" not in page.inner_text("#now h2"):
            if page.locator("#skip").count():
                gm.click("Skip")
            else:
                gm.keys("Enter")
        gm.now(f"turn {turn} of 4")
        if turn < 4:
            gm.click("Lay the card", "Deal", "Next turn")
            gm.real_cards("2s")
            gm.real_cards("2d")
            if page.get_by_role("button", name="Keep the cards").count():
                gm.click("Keep the cards")
    gm.tap("2S", "3S", "4D", "5C")
    gm.journal_has("Ada is Unfolded, for good")
    gm.click("Undo")
    gm.now("turn 4 of 4")
    gm.click("Redo")
    assert page.evaluate("window.sameDocument")

    gm.open("Ada")
    page.locator("#panel").get_by_role("link", name="Scars").click()
    expect(page.locator("#scar-KS")).to_contain_text("Fatal Scar")
    expect(page.locator("#scar-KS")).to_contain_text("brought Ada down")
