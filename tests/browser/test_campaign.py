from playwright.sync_api import expect

from tests.browser.screen import Screen


def test_from_building_a_hero_to_their_scars_story(app, page):
    def go(*links):
        for link in links:
            page.get_by_role("link", name=link).first.click()

    def press(button):
        page.get_by_role("button", name=button).first.click()

    page.goto(app.start().url("/c/1/party/"))
    go("Build a hero")
    for label, value in {"Name": "Ada", "Agility": "2", "Knack": "Never creases"}.items():
        page.get_by_label(label).fill(value)
    for suit in ("Spades", "Diamonds", "Clubs", "Hearts"):
        page.get_by_label(suit).fill("3")
    for choice in ("Caster", "Paper: +1 Finesse", "Ink: +1 Knowledge", "Shiny"):
        page.get_by_label(choice).check()
    press("Save")
    go("Ada")
    press("Edit notes")
    page.get_by_label("Gear").fill("A brass key")
    press("Save")
    expect(page.locator(".facts.notes")).to_contain_text("A brass key")
    press("Finesse 3")

    gm = Screen(page)
    gm.now("The scene’s Target Card")
    gm.type("9s", "9d 2c 3c", "scene The Foundry", "absent Bastion", "add Sentry")
    gm.type("fight Ada=qd Tack=3s Quill=7d Sentry=10c", "2s", "hurt Ada 3s 3d 3c 3h")
    gm.type("next", "skip", "next", "skip", "next", "next", "ok", "3h")
    go("Sessions")
    press("End the session")
    expect(page.locator(".recap")).to_contain_text("Ada begins to Unfold")
    go("Sessions")
    page.get_by_label("Title").fill("A week later")
    press("Start a session")
    gm.now("Ada’s turn")
    gm.type("next", "5h 6s", "6h")

    go("Party", "Ada", "Scar history", "Add its story")
    page.get_by_label("Story").fill("She held the furnace door.")
    press("Save")
    scar = page.locator("#scar-QD")
    for told in (
        "She held the furnace door.",
        "Session 1 · The Foundry",
        "Session 2",
        "Quill 5♥ 6♠",
    ):
        expect(scar).to_contain_text(told)
    scar.get_by_role("link", name="Session 2").first.click()
    expect(page.locator(".recap")).to_contain_text("Ada is stabilized in hearts")
    expect(page.locator(".recap")).to_contain_text("She held the furnace door.")
    assert "She held the furnace door." in page.input_value("#markdown")


def test_the_sheets_print_on_one_page(app, page):
    app.play(*(f"scar Tack {rank}s severe Held the door against the tide." for rank in range(2, 8)))
    app.start()
    for path in ("party/1/", "rules/sheet/", "scars/marking/"):
        page.goto(app.url(f"/c/1/{path}"))
        for paper in ("A4", "Letter"):
            assert page.pdf(format=paper).count(b"/Type /Page\n") == 1, (path, paper)
